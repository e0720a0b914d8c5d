import { INVOICE_STATUSES, type Invoice, isSameInvoice, withTaskIds } from '../../../model/records/invoice.ts';
import { type Task, workIdOf } from '../../../model/records/task.ts';
import type { Draft } from '../../../model/state/draft.ts';
import type { LeftOut } from '../reading.ts';

/** Returns a function that rewrites an invoice with this store's task ids. `ids` maps exported ids to those here. */
function withLocalIds(
  draft: Draft,
  tasks: readonly Task[],
  ids: Map<number | null, number>,
): (invoice: Invoice) => Invoice {
  const idOf = (theirs: number): number => {
    // A task that the other store has removed gets an id that counts as removed here too.
    if (!ids.has(theirs)) {
      ids.set(theirs, draft.nextId('task'));
      draft.remove(ids.get(theirs) as number);
    }
    return ids.get(theirs) as number;
  };
  const works = new Map(tasks.map((task) => [workIdOf(task), workIdOf(draft.task(idOf(task.id)))]));
  return (invoice) => withTaskIds(invoice, idOf, (work) => works.get(work) ?? idOf(-work));
}

/**
 * Adds the new invoices, and returns how many there were. An invoice that is here already only advances, from issued to
 * paid or void. Without `ids`, the exported task ids are valid here.
 */
export function applyInvoices(
  draft: Draft,
  { invoices, tasks }: { readonly invoices: readonly Invoice[]; readonly tasks: readonly Task[] },
  ids: Map<number | null, number> | undefined,
  leftOut: LeftOut,
): number {
  const localised = ids && invoices.length > 0 ? withLocalIds(draft, tasks, ids) : (invoice: Invoice) => invoice;
  const here = new Map(draft.invoices().map((own) => [own.number, own]));
  const credits = new Map(draft.invoices().map((own) => [own.creditNote?.number, own.number]));
  const stageOf = ({ status }: Invoice) => INVOICE_STATUSES.indexOf(status);
  const refused = new Set<string>();
  const reasonToRefuse = (theirs: Invoice, own: Invoice | undefined) => {
    if (own && !isSameInvoice(own, theirs)) return 'another has that number here; its time counts as unbilled';
    const credit = theirs.creditNote?.number;
    if (credit && (credits.get(credit) ?? theirs.number) !== theirs.number)
      return `another credit note is ${credit} here${own ? '; void it here too' : ''}`;
    const named = [...theirs.besides, ...theirs.lines.flatMap(({ adjusts }) => adjusts ?? [])];
    const missing = named.find((number) => refused.has(number));
    return missing && `it follows on from ${missing}; its time counts as unbilled`;
  };
  let id = draft.invoices().at(-1)?.id ?? 0;
  for (const theirs of invoices) {
    const own = here.get(theirs.number);
    const reason = reasonToRefuse(theirs, own);
    if (reason) {
      leftOut.add(`invoice ${theirs.number}, since ${reason}`);
      if (!own || !isSameInvoice(own, theirs)) refused.add(theirs.number);
    } else if (!own) draft.putInvoice({ ...localised(theirs), id: ++id });
    else {
      // Undoing an import removes its tasks but keeps its invoices. Link them again when the tasks come back.
      const hasLostTask = !draft.find(own.task) && tasks.some((task) => task.id === theirs.task);
      const { status, paidOn, creditNote } = stageOf(theirs) > stageOf(own) ? theirs : own;
      if (hasLostTask || status !== own.status)
        draft.putInvoice({ ...(hasLostTask ? localised(theirs) : own), id: own.id, status, paidOn, creditNote });
    }
  }
  return draft.invoices().length - here.size;
}
