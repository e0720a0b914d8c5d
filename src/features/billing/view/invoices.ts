import type { SheetLine } from '../../../../components/ui/Sheet.tsx';
import { RECORD_WRITE } from '../../../app/transact.ts';
import { setCursor, show } from '../../../dashboard/actions/navigate.ts';
import { confirm } from '../../../dashboard/dialogs/pick.ts';
import { selector } from '../../../dashboard/state/selector.ts';
import type { Dash } from '../../../dashboard/state/state.ts';
import { viewState } from '../../../dashboard/state/view.ts';
import type { Invoice } from '../../../model/records/invoice.ts';
import { LOCAL } from '../../../model/records/session.ts';
import { Draft } from '../../../model/state/draft.ts';
import { formatPeriod, formatStatus } from '../invoice-words.ts';
import { markPaid, voidInvoice } from '../model/invoices.ts';
import { formatMoney } from '../money-words.ts';
import { askInvoiceFile } from './papers.ts';
import { BLANK, billLines } from './sheets.tsx';

// An invoice that has been issued: how it is shown, and what can be done with it.

const invoiceChoice = viewState('invoice', { number: '' });

export const invoiceOnShow = selector(
  (ui) => [ui.data.state, invoiceChoice.get(ui).number],
  (state, shown) => state.invoices().find(({ number }) => number === shown),
);

export const invoiceLines = selector(
  (ui) => [invoiceOnShow(ui)],
  (invoice): { heading: SheetLine[]; body: SheetLine[] } =>
    invoice
      ? {
          heading: [
            {
              text: `${invoice.number} ${invoice.title}`,
              figure: formatMoney(invoice.total, invoice.currency),
              tone: 'strong',
            },
            { text: formatPeriod(invoice), tone: 'dim' },
          ],
          body: [
            { text: `Issued ${invoice.date}; ${formatStatus(invoice)}`, tone: 'accent' },
            BLANK,
            ...billLines(invoice),
          ],
        }
      : { heading: [], body: [] },
);

export function showInvoice(dash: Dash, { number }: Invoice): void {
  invoiceChoice.set(dash, { number });
  show(dash, 'invoice');
  setCursor(dash, undefined);
}

export function togglePaid(dash: Dash, { number, status }: Invoice): void {
  dash.write((draft) => markPaid(draft, number, status !== 'paid'), RECORD_WRITE);
  const whereNow = dash.ui.view.name === 'billing' ? '; c lists paid ones, and x there takes it back' : '';
  dash.say(status === 'paid' ? `${number} is unpaid again.` : `${number} is paid${whereNow}.`);
}

export function askVoid(dash: Dash, { number, title, total, currency }: Invoice): void {
  const { state, now } = dash.model;
  // One that cannot be voided is refused before the question.
  const { creditNote } = voidInvoice(new Draft(state, now, LOCAL), number);
  const notes = [
    `Credit note ${creditNote?.number} gives ${title} back ${formatMoney(total, currency)}, and the time is unbilled again.`,
    'This cannot be undone.',
  ];
  confirm(dash, `Void ${number}?`, notes, 'void it', () => {
    const invoice = dash.write((draft) => voidInvoice(draft, number), RECORD_WRITE);
    dash.afterKey(() => askInvoiceFile(dash, { kind: 'credit-note', invoice }, `${number} is void.`));
  });
}

export function askPdf(dash: Dash, invoice: Invoice): void {
  const saving = (kind: 'invoice' | 'credit-note') => () => askInvoiceFile(dash, { kind, invoice });
  if (!invoice.creditNote) saving('invoice')();
  else
    dash.open({
      kind: 'menu',
      title: 'Save which?',
      choices: [
        { key: 'c', label: `credit note ${invoice.creditNote.number}`, run: saving('credit-note') },
        { key: 'i', label: `invoice ${invoice.number}`, run: saving('invoice') },
      ],
    });
}
