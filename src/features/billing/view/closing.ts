import { RECORD_WRITE } from '../../../app/transact.ts';
import { monthOf } from '../../../base/dates/calendar.ts';
import { isoDate } from '../../../base/dates/format.ts';
import { parseDays } from '../../../base/dates/span.ts';
import { parseFirstDay } from '../../../base/dates/when.ts';
import type { Range } from '../../../base/range.ts';
import { setCursor, show } from '../../../dashboard/actions/navigate.ts';
import { write } from '../../../dashboard/actions/write.ts';
import { byDigit, form, pickTask, question, yes } from '../../../dashboard/dialogs/open.ts';
import type { Choice, Dash, Form, Outcome, Picker, QuestionContent, Write } from '../../../dashboard/state/types.ts';
import type { Invoice } from '../../../model/records/invoice.ts';
import { optionalText } from '../../../model/records/limits.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { acceptTime, makeBillable } from '../../../model/timeline/accept.ts';
import { freshOthers } from '../../machines/membership.ts';
import { sharing } from '../../machines/view.ts';
import { togglePause } from '../../tasks/actions/stopping.ts';
import { goThrough } from '../../time/gaps/question.ts';
import { checkText } from '../invoice-words.ts';
import { type Preview, previewOf } from '../model/bill.ts';
import { type Check, isAboutGaps, isBlocking } from '../model/checks.ts';
import type { ClientSummary } from '../model/clients.ts';
import { monthToBill } from '../model/due.ts';
import type { Issuing } from '../model/invoices.ts';
import { issueInvoice, NotReady, nextInvoice, whyNotIssued } from '../model/invoices.ts';
import { formatMoney } from '../money-words.ts';
import { pathOf, unprintableWith } from '../pdf/save.ts';
import { billingChoice } from './clients.ts';
import { askInvoiceFile } from './papers.ts';
import { currentPreview, gapsInPreview, isAsSeen, previewChoice } from './preview.ts';
import { askOwnDetails, askTerms } from './terms-form.ts';

// Closing a month: its gaps, the preview, the invoice and its PDF.

export const markSeen = (dash: Dash): void => previewChoice.set(dash, { seen: currentPreview(dash.ui).preview });

function showPreview(
  dash: Dash,
  choice: { client?: number; range?: Range } & Pick<Issuing, 'date' | 'reference'>,
  font?: string,
): void {
  previewChoice.set(dash, { ...choice, font, unprintableIn: unprintableWith(dash.context, font) });
  markSeen(dash);
  show(dash, 'preview');
  setCursor(dash, undefined);
}

export function closeMonth(dash: Dash, client: ClientSummary): Outcome {
  const { state, now } = dash.model;
  showPreview(dash, {
    client: client.task.id,
    range: monthToBill(state, client, now),
    date: undefined,
    reference: undefined,
  });
  return goThrough(dash, gapsInPreview);
}

export function stepMonth(dash: Dash, by: 1 | -1): Outcome {
  const range = monthOf(previewChoice.get(dash.ui).range.start, by);
  return range.start <= dash.ui.now ? showPreview(dash, { range }) : 'That month has not come yet.';
}

export function askDaysToBill(dash: Dash): Form {
  const { range } = previewChoice.get(dash.ui);
  const [first, last] = [isoDate(range.start), isoDate(range.end - 1)];
  const fields = [
    { label: 'From', value: first },
    { label: 'To', value: last },
  ];
  return form('Days to bill', fields, ([from = first, to = last]) =>
    showPreview(dash, { range: parseDays(from, to, dash.model.now) }),
  );
}

export function askDateAndReference(dash: Dash): Form {
  const { date, reference, font } = previewChoice.get(dash.ui);
  const fields = [
    { label: 'Date', value: date, placeholder: 'today' },
    { label: 'Reference', value: reference, placeholder: "the client's own" },
  ];
  return form('This invoice', fields, ([typedDate = date ?? '', typed = reference ?? '']) => {
    const { state, now } = dash.model;
    const asked = typedDate.trim() ? nextInvoice(state, now, parseFirstDay(typedDate, now)).date : undefined;
    showPreview(dash, { date: asked, reference: optionalText('reference', typed) }, font);
  });
}

/** For a client whose folders differ in currency or tax, or are billed apart. */
export function askPartToBill(dash: Dash): Picker {
  return pickTask(dash, {
    title: 'Bill only',
    withClosed: true,
    accepts: () => true,
    first: previewChoice.get(dash.ui).client,
    run: ({ task }) => showPreview(dash, { client: task.id }),
  });
}

function fontForm(dash: Dash, note: string): Form {
  const field = { label: 'Font', value: billingChoice.get(dash.ui).font, placeholder: 'a .ttf or .otf file' };
  const use = ([typed = field.value ?? '']: (string | undefined)[]) => {
    const font = pathOf(dash.context, typed.trim());
    // This throws for a file that is no font.
    unprintableWith(dash.context, font)('');
    billingChoice.set(dash, { font });
    showPreview(dash, {}, font);
  };
  return form('Not ready to issue', [field], use, { note });
}

/** The ways to fix a check that blocks an invoice and cannot be overruled. */
function fixesFor(dash: Dash, check: Check, client: number): Choice[] {
  const { state, tree } = dash.model;
  if (check.kind === 'unprintable') return yes('name a font', () => fontForm(dash, `${checkText(check)}.`));
  if (check.kind === 'other-address') return yes('pick one client', () => askPartToBill(dash));
  if (check.kind === 'no-sender') return yes('set your details', () => askOwnDetails(dash));
  if (check.kind !== 'clock') return yes('set the terms', () => askTerms(dash, state.task(client)));
  const nodes = check.tasks.flatMap(({ id }) => tree.byId.get(id) ?? []);
  return byDigit(nodes, (node) => ({ label: `pause ${node.task.title}`, answer: () => togglePause(dash, node) }));
}

function lookAgain(dash: Dash): string {
  markSeen(dash);
  setCursor(dash, undefined);
  return 'It has just changed, so nothing was issued. Look again; i issues it.';
}

/** It first exchanges with the other machines, and issues only if the preview is then still the one that was `seen`. */
function issue(dash: Dash, seen: Preview, isForced: boolean): Write {
  const { client, range, font, unprintableIn, date, reference } = previewChoice.get(dash.ui);
  const issuing = { others: freshOthers(dash.context), font, unprintableIn, date, reference, isForced };
  const change = (draft: Draft) =>
    isAsSeen(previewOf(draft, client, range, draft.now, issuing), seen) && issueInvoice(draft, client, range, issuing);
  const after = (invoice: Invoice | false) => {
    const { shared } = sharing.get(dash.ui);
    if (shared) sharing.set(dash, { shared: { ...shared, others: issuing.others } });
    if (!invoice) return lookAgain(dash);
    show(dash, 'money');
    setCursor(dash, undefined);
    return askInvoiceFile(
      dash,
      { kind: 'invoice', invoice },
      `Issued ${invoice.number} for ${formatMoney(invoice.total, invoice.currency)}.`,
    );
  };
  return write(change, after, RECORD_WRITE);
}

/** What must be settled or judged before a preview is issued. Undefined if there is nothing. */
function warningsAbout(dash: Dash, preview: Preview): QuestionContent | undefined {
  const whyNot = whyNotIssued(preview, true);
  const { task } = preview.bill;
  if (whyNot instanceof NotReady && isBlocking(whyNot.check))
    return {
      title: 'Not ready to issue',
      notes: [`${checkText(whyNot.check)}.`],
      choices: fixesFor(dash, whyNot.check, task),
    };
  const warnings = preview.checks.filter((check) => isBlocking(check) || check.kind === 'not-billable');
  if (warnings.length === 0) return undefined;
  const has = (kind: Check['kind']) => warnings.some((check) => check.kind === kind);
  const fix = (change: typeof acceptTime) =>
    write((draft) => change(draft, draft.task(task), previewChoice.get(dash.ui).range));
  const choices: (Choice | false)[] = [
    warnings.some(isAboutGaps) && { key: 'g', label: 'settle the gaps', answer: () => goThrough(dash, gapsInPreview) },
    has('by-agent') && { key: 'a', label: "accept the agent's time", answer: fix(acceptTime) },
    has('not-billable') && { key: 'b', label: 'bill that time too', answer: fix(makeBillable) },
    !whyNot && { key: 'I', label: 'issue it as it is', answer: () => issue(dash, preview, true) },
  ];
  return {
    title: warnings.every(isAboutGaps) ? 'Settle the gaps first?' : 'Issue it as it is?',
    notes: warnings.map((check) => `${checkText(check)}.`),
    choices: choices.filter((choice) => choice !== false),
  };
}

/** Issues what is on the screen, or asks about what stands in the way. */
export function issuePreview(dash: Dash): Outcome {
  const { preview, refusal } = currentPreview(dash.ui);
  if (!preview) throw refusal;
  if (!isAsSeen(preview, previewChoice.get(dash.ui).seen)) return lookAgain(dash);
  const whyNot = whyNotIssued(preview, true);
  if (whyNot && !(whyNot instanceof NotReady)) throw whyNot;
  if (!warningsAbout(dash, preview)) return issue(dash, preview, false);
  return question(() => {
    const fresh = currentPreview(dash.ui).preview;
    return fresh && isAsSeen(fresh, preview) ? warningsAbout(dash, fresh) : undefined;
  });
}
