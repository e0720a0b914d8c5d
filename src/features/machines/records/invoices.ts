import { deepEqual } from '../../../base/equal.ts';
import { grouped } from '../../../base/grouped.ts';
import { hashOf } from '../../../base/hash.ts';
import type { Settings } from '../../../model/records/head.ts';
import type { CreditNote, Invoice } from '../../../model/records/invoice.ts';
import { withTaskIds } from '../../../model/records/invoice.ts';
import type { SharedDocument } from '../document/document.ts';
import type { MergeState } from '../document/merge-state.ts';
import { settingParts } from '../edit-times.ts';

// An invoice is stored as one value that never changes. Its payment date and its credit note have keys of their own.

export const INVOICES = 'invoices';
export const SETTINGS = 'settings';

/** If two machines both acted as the lead, a number can be used twice. The later invoice then has "~2" added to it. */
const issuedNumberOf = ({ number }: Invoice) => number.replace(/~\d+$/, '');

const keyOf = (invoice: Invoice) =>
  `${invoice.issuedAt}-${hashOf(JSON.stringify([issuedNumberOf(invoice), invoice.title, invoice.total]))}`;

/** Converts an invoice's task references between ids and uids. The document holds uids, though the type says number. */
function withTasks<A, B>(invoice: Invoice, convert: (task: A) => B, convertWork = convert): Invoice {
  const asIds = (each: (task: A) => B) => (task: number) => each(task as A) as number;
  return withTaskIds(invoice, asIds(convert), asIds(convertWork));
}

/** Converts references to other invoices. The document uses keys, because a number can come to mean another invoice. */
function withReferences(invoice: Invoice, names: ReadonlyMap<string, string>): Invoice {
  const renamed = <T extends { adjusts?: string }>(each: T): T =>
    each.adjusts === undefined ? each : { ...each, adjusts: names.get(each.adjusts) ?? each.adjusts };
  return {
    ...invoice,
    besides: invoice.besides.map((name) => names.get(name) ?? name),
    lines: invoice.lines.map(renamed),
    entries: invoice.entries.map(renamed),
  };
}

const referencesOf = ({ besides, lines }: Invoice) => [besides, lines.map(({ adjusts }) => adjusts)];

/** In order of issue. */
export function sharedInvoices(document: SharedDocument): Invoice[] {
  const entries = document.entries(INVOICES);
  const all = [...entries].flatMap(([key, value]): Invoice[] => {
    if (key.includes(' ')) return [];
    const paidOn = entries.get(`${key} paid`) as string | undefined;
    const creditNote = entries.get(`${key} void`) as CreditNote | undefined;
    return [{ ...(value as Invoice), paidOn, creditNote, status: creditNote ? 'void' : paidOn ? 'paid' : 'issued' }];
  });
  all.sort((a, b) => a.issuedAt - b.issuedAt || a.id - b.id || (keyOf(a) < keyOf(b) ? -1 : 1));
  const byNumber = grouped(all, ({ number }) => number);
  const numbered = all.map((invoice) => {
    const index = byNumber.get(invoice.number)?.indexOf(invoice);
    return index ? { ...invoice, number: `${invoice.number}~${index + 1}` } : invoice;
  });
  const numbers = new Map(numbered.map((invoice) => [keyOf(invoice), invoice.number]));
  return numbered.map((invoice) => withReferences(invoice, numbers));
}

/**
 * The numbers that the store and the document use for different invoices. With `since`, the store's changes after that
 * revision are already in the document.
 */
export function clashingNumbers({ document, draft }: MergeState, since?: number): string[] {
  if (since !== undefined) {
    const shared = new Set(sharedInvoices(document).map(({ number }) => number));
    return draft.invoices().flatMap(({ number, rev }) => (rev > since && shared.has(`${number}~2`) ? number : []));
  }
  const numbersOf = (invoice: Invoice) =>
    [invoice.number, invoice.creditNote?.number].flatMap((number) =>
      number ? [[number, keyOf(invoice)] as const] : [],
    );
  const taken = new Map(sharedInvoices(document).flatMap(numbersOf));
  return draft
    .invoices()
    .flatMap(numbersOf)
    .filter(([number, key]) => (taken.get(number) ?? key) !== key)
    .map(([number]) => number);
}

/** With `onlyAdds`, no value that the document has is changed. */
export function sendInvoices(
  { document, draft, ids }: MergeState,
  invoices: readonly Invoice[],
  onlyAdds: boolean,
): void {
  const set = (map: string, key: string, value: unknown) =>
    (onlyAdds && document.entries(map).has(key)) || document[onlyAdds ? 'set' : 'edit'](map, key, value);
  const keys = new Map((invoices.length > 0 ? draft.invoices() : []).map((each) => [each.number, keyOf(each)]));
  for (const invoice of invoices) {
    const { paidOn, creditNote, ...issued } = withReferences(invoice, keys);
    const key = keyOf(invoice);
    if (!document.entries(INVOICES).has(key))
      document.set(
        INVOICES,
        key,
        withTasks({ ...issued, number: issuedNumberOf(invoice) }, (id: number) => ids.uidOf(id)),
      );
    set(INVOICES, `${key} paid`, paidOn);
    if (creditNote) set(INVOICES, `${key} void`, creditNote);
  }
  for (const [name, value] of settingParts(draft.settings)) set(SETTINGS, name, value);
}

/** Set `hasMerged` after folders were merged, because the task ids in any invoice may then have changed. */
export function receiveInvoices({ document, draft, ids }: MergeState, hasMerged: boolean): void {
  const own = new Map(draft.invoices().map((invoice) => [invoice.number, invoice]));
  let last = draft.invoices().at(-1)?.id ?? 0;
  for (const invoice of sharedInvoices(document)) {
    const { status, paidOn, creditNote } = invoice;
    const here = own.get(invoice.number);
    if (!here || hasMerged || keyOf(here) !== keyOf(invoice) || !deepEqual(referencesOf(here), referencesOf(invoice)))
      draft.putInvoice({
        ...withTasks(
          invoice,
          (uid: string) => ids.folderIdOf(uid),
          (uid) => ids.idOf(uid),
        ),
        id: here?.id ?? ++last,
      });
    else if (!deepEqual([here.status, here.paidOn, here.creditNote], [status, paidOn, creditNote]))
      draft.putInvoice({ ...here, status, paidOn, creditNote });
  }
}

export function receiveSettings({ document, draft }: MergeState): void {
  const shared = Object.fromEntries(
    settingParts(draft.settings).map(([name]) => [name, document.entries(SETTINGS).get(name)]),
  );
  const settings: Settings = { ...draft.settings, ...shared };
  if (!deepEqual(settings, draft.settings)) draft.set({ settings });
}
