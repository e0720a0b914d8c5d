import { RECORD_WRITE } from '../../../app/transact.ts';
import { monthOf } from '../../../base/dates/calendar.ts';
import { isoDate } from '../../../base/dates/format.ts';
import { parseDays } from '../../../base/dates/span.ts';
import type { Range } from '../../../base/range.ts';
import { setCursor, show } from '../../../dashboard/actions/navigate.ts';
import { ask, byDigit, confirm, pickTask } from '../../../dashboard/dialogs/pick.ts';
import type { Dash } from '../../../dashboard/state/state.ts';
import { acceptTime, makeBillable } from '../../../model/timeline/accept.ts';
import { freshOthers } from '../../machines/membership.ts';
import { togglePause } from '../../tasks/actions/stopping.ts';
import { nextGap } from '../../time/gaps/actions.ts';
import { checkText } from '../invoice-words.ts';
import { type Preview, previewOf } from '../model/bill.ts';
import { type Check, isAboutGaps, isBlocking } from '../model/checks.ts';
import type { ClientSummary } from '../model/clients.ts';
import { monthToBill } from '../model/due.ts';
import { issueInvoice, NotReady, whyNotIssued } from '../model/invoices.ts';
import { formatMoney } from '../money-words.ts';
import { pathOf, unprintableWith } from '../pdf/save.ts';
import { billingChoice } from './clients.ts';
import { askInvoiceFile } from './papers.ts';
import { currentPreview, gapsInPreview, isAsSeen, previewChoice } from './preview.ts';
import { askTerms } from './terms-form.ts';

// Closing a month: its gaps, the preview, the invoice and its PDF.

export const markSeen = (dash: Dash): void => previewChoice.set(dash, { seen: currentPreview(dash.ui).preview });

function showPreview(dash: Dash, choice: { client?: number; range?: Range }, font?: string): void {
  previewChoice.set(dash, { ...choice, font, unprintableIn: unprintableWith(dash.context, font) });
  markSeen(dash);
  show(dash, 'preview');
  setCursor(dash, undefined);
}

export function closeMonth(dash: Dash, client: ClientSummary): void {
  const { state, now } = dash.model;
  showPreview(dash, { client: client.task.id, range: monthToBill(state, client, now) });
  dash.set({ shownGaps: [] });
  if (gapsInPreview(dash.ui).length > 0) nextGap(dash);
}

export function stepMonth(dash: Dash, by: 1 | -1): void {
  const range = monthOf(previewChoice.get(dash.ui).range.start, by);
  if (range.start <= dash.ui.now) showPreview(dash, { range });
  else dash.say('That month has not come yet.');
}

export function askDaysToBill(dash: Dash): void {
  const { range } = previewChoice.get(dash.ui);
  const [first, last] = [isoDate(range.start), isoDate(range.end - 1)];
  const fields = [
    { label: 'From', value: first },
    { label: 'To', value: last },
  ];
  ask(dash, 'Days to bill', fields, ([from = first, to = last]) =>
    showPreview(dash, { range: parseDays(from, to, dash.model.now) }),
  );
}

/** For a client whose folders differ in currency or tax, or are billed apart. */
export function askPartToBill(dash: Dash): void {
  pickTask(dash, {
    title: 'Bill only',
    withClosed: true,
    accepts: () => true,
    first: previewChoice.get(dash.ui).client,
    run: ({ task }) => showPreview(dash, { client: task.id }),
  });
}

function offerCure(dash: Dash, check: Check, client: number): void {
  const notes = [`${checkText(check)}.`];
  if (check.kind === 'unprintable') {
    const field = { label: 'Font', value: billingChoice.get(dash.ui).font, placeholder: 'a .ttf or .otf file' };
    const use = ([typed = field.value ?? '']: (string | undefined)[]) => {
      const font = pathOf(dash.context, typed.trim());
      unprintableWith(dash.context, font)('');
      billingChoice.set(dash, { font });
      showPreview(dash, {}, font);
    };
    ask(dash, 'Not ready to issue', [field], use, notes[0]);
    return;
  }
  if (check.kind === 'other-address') {
    confirm(dash, 'Not ready to issue', notes, 'pick one client', () => askPartToBill(dash));
    return;
  }
  if (check.kind !== 'clock') {
    confirm(dash, 'Not ready to issue', notes, 'set the terms', () => askTerms(dash, dash.model.state.task(client)));
    return;
  }
  const nodes = check.tasks.flatMap(({ id }) => dash.model.tree.byId.get(id) ?? []);
  const choices = byDigit(nodes, (node) => ({ label: `pause ${node.task.title}`, run: () => togglePause(dash, node) }));
  dash.open({ kind: 'menu', title: 'Not ready to issue', notes, choices });
}

function lookAgain(dash: Dash): void {
  markSeen(dash);
  setCursor(dash, undefined);
  dash.say('It has just changed, so nothing was issued. Look again; i issues it.');
}

function issue(dash: Dash, seen: Preview, isForced: boolean): void {
  const { client, range, font, unprintableIn } = previewChoice.get(dash.ui);
  const issuing = { others: freshOthers(dash.context), font, unprintableIn, isForced };
  const invoice = dash.write(
    (draft) =>
      isAsSeen(previewOf(draft, client, range, draft.now, issuing), seen) &&
      issueInvoice(draft, client, range, issuing),
    RECORD_WRITE,
  );
  if (!invoice) {
    dash.set({ sharing: dash.ui.sharing && { ...dash.ui.sharing, others: issuing.others } });
    lookAgain(dash);
    return;
  }
  show(dash, 'billing');
  setCursor(dash, undefined);
  const issued = `Issued ${invoice.number} for ${formatMoney(invoice.total, invoice.currency)}.`;
  dash.afterKey(() => askInvoiceFile(dash, { kind: 'invoice', invoice }, issued));
}

/** Issues what is on the screen, or offers the cure for what stands in the way. */
export function issuePreview(dash: Dash): void {
  const { preview, refusal } = currentPreview(dash.ui);
  if (!preview) throw refusal;
  if (!isAsSeen(preview, previewChoice.get(dash.ui).seen)) {
    lookAgain(dash);
    return;
  }
  const whyNot = whyNotIssued(preview, true);
  if (whyNot instanceof NotReady && isBlocking(whyNot.check)) {
    offerCure(dash, whyNot.check, preview.bill.task);
    return;
  }
  if (whyNot && !(whyNot instanceof NotReady)) throw whyNot;
  const doubts = preview.checks.filter((check) => isBlocking(check) || check.kind === 'not-billable');
  if (doubts.length === 0) {
    issue(dash, preview, false);
    return;
  }
  const cure = (change: typeof acceptTime) => () => {
    dash.write((draft) => change(draft, draft.task(preview.bill.task), previewChoice.get(dash.ui).range));
    markSeen(dash);
  };
  dash.open({
    kind: 'menu',
    title: doubts.every(isAboutGaps) ? 'Settle the gaps first?' : 'Issue it as it is?',
    notes: doubts.map((check) => `${checkText(check)}.`),
    choices: [
      ...(doubts.some(isAboutGaps) ? [{ key: 'g', label: 'settle the gaps', run: () => nextGap(dash) }] : []),
      ...(doubts.some(({ kind }) => kind === 'by-agent')
        ? [{ key: 'a', label: "accept the agent's time", run: cure(acceptTime) }]
        : []),
      ...(doubts.some(({ kind }) => kind === 'not-billable')
        ? [{ key: 'b', label: 'bill that time too', run: cure(makeBillable) }]
        : []),
      ...(whyNot ? [] : [{ key: 'I', label: 'issue it as it is', run: () => issue(dash, preview, true) }]),
    ],
  });
}
