import { RECORD_WRITE } from '../../../app/transact.ts';
import { dateAt } from '../../../base/dates/calendar-date.ts';
import { parseFirstDay } from '../../../base/dates/when.ts';
import { joined } from '../../../base/text/text.ts';
import { setCursor, visit } from '../../../dashboard/actions/navigate.ts';
import { write } from '../../../dashboard/actions/write.ts';
import { form, question, yes } from '../../../dashboard/dialogs/open.ts';
import type { SheetDocument } from '../../../dashboard/screen/sheet-view.tsx';
import { selector, viewState } from '../../../dashboard/state/selector.ts';
import type { Dash, Form, Outcome, Question, Write } from '../../../dashboard/state/types.ts';
import type { Invoice } from '../../../model/records/invoice.ts';
import { formatPeriod, formatStatus } from '../invoice-words.ts';
import { findInvoice, markPaid, nextCreditNote, requireVoidable, voidInvoice } from '../model/invoices.ts';
import { formatMoney } from '../money-words.ts';
import { BLANK, billLines } from './bill-lines.ts';
import { askInvoiceFile } from './papers.ts';

// An invoice that has been issued: how it is shown, and what can be done with it.

const invoiceChoice = viewState({ number: '' });

export const invoiceOnShow = selector(
  (ui) => [ui.data.state, invoiceChoice.get(ui).number],
  (state, shown) => state.invoices().find(({ number }) => number === shown),
);

export const invoiceSheet = (invoice: Invoice): SheetDocument => ({
  heading: [
    {
      text: `${invoice.number} ${invoice.title}`,
      figure: formatMoney(invoice.total, invoice.currency),
      tone: 'strong',
    },
    { text: formatPeriod(invoice), tone: 'dim' },
  ],
  body: [
    { text: joined('; ', `Issued ${invoice.date}`, invoice.dueOn && `due ${invoice.dueOn}`, formatStatus(invoice)) },
    BLANK,
    ...billLines(invoice),
  ],
});

export const invoiceLines = selector(
  (ui) => [invoiceOnShow(ui)],
  (invoice): SheetDocument => (invoice ? invoiceSheet(invoice) : { heading: [], body: [] }),
);

export function showInvoice(dash: Dash, { number }: Invoice): void {
  invoiceChoice.set(dash, { number });
  visit(dash, 'invoice');
  setCursor(dash, undefined);
}

export function togglePaid(dash: Dash, { number, status }: Invoice): Write {
  const whereNow = dash.ui.view.name === 'money' ? '; c lists paid ones, and x there takes it back' : '';
  const words = status === 'paid' ? `${number} is unpaid again.` : `${number} is paid${whereNow}.`;
  return write(
    (draft) => markPaid(draft, number, status !== 'paid'),
    () => words,
    RECORD_WRITE,
  );
}

export function askPaidOn(dash: Dash, { number, paidOn }: Invoice): Form {
  const usual = paidOn ?? dateAt(dash.model.now);
  return form(`${number} was paid`, [{ label: 'On', value: usual }], ([typed = usual]) =>
    write(
      (draft) => markPaid(draft, number, true, parseFirstDay(typed, draft.now)),
      (paid) => `${number} was paid on ${paid.paidOn}.`,
      RECORD_WRITE,
    ),
  );
}

export function askVoid(dash: Dash, { number, title, total, currency }: Invoice): Question {
  requireVoidable(dash.model.state, number, dash.model.now);
  const voiding = write(
    (draft) => voidInvoice(draft, number),
    (invoice) => askInvoiceFile(dash, { kind: 'credit-note', invoice }, `${number} is void.`),
    RECORD_WRITE,
  );
  return question(({ state, now }) => {
    if (findInvoice(state, number).status === 'void') return undefined;
    const note = `Credit note ${nextCreditNote(state, now).number} gives ${title} back ${formatMoney(total, currency)}, and all that it had is unbilled again.`;
    return { title: `Void ${number}?`, notes: [note, 'This cannot be undone.'], choices: yes('void it', voiding) };
  });
}

export function askPdf(dash: Dash, invoice: Invoice): Outcome {
  const saving = (kind: 'invoice' | 'credit-note') => () => askInvoiceFile(dash, { kind, invoice });
  if (!invoice.creditNote) return saving('invoice')();
  const choices = [
    { key: 'c', label: `credit note ${invoice.creditNote.number}`, answer: saving('credit-note') },
    { key: 'i', label: `invoice ${invoice.number}`, answer: saving('invoice') },
  ];
  return question(() => ({ title: 'Save which?', choices }));
}
