import { Billing } from '../../../../components/billing/Billing.tsx';
import type { Size } from '../../../../components/ui/layout.tsx';
import { Message } from '../../../../components/ui/Message.tsx';
import { backOut } from '../../../dashboard/actions/navigate.ts';
import { actingOn, type Binding } from '../../../dashboard/state/binding.ts';
import { useUi } from '../../../dashboard/state/hooks.ts';
import type { Dash, UiState } from '../../../dashboard/state/state.ts';
import type { View } from '../../../dashboard/state/view.ts';
import type { Invoice } from '../../../model/records/invoice.ts';
import {
  billingChoice,
  billingCursor,
  billingStops,
  clientAtCursor,
  clientRows,
  hasBilling,
  invoiceAtCursor,
  invoiceRows,
} from './clients.ts';
import { askDaysToBill, askPartToBill, closeMonth, issuePreview, markSeen, stepMonth } from './closing.ts';
import { askPdf, askVoid, invoiceLines, invoiceOnShow, showInvoice, togglePaid } from './invoices.ts';
import { askClientTimesheet, askTimesheet } from './papers.ts';
import { clientInPreview, gapsInPreview, previewChoice, previewLines } from './preview.ts';
import { sheetView } from './sheets.tsx';
import { askClient, askTerms } from './terms-form.ts';

const NO_CLIENTS = {
  title: 'No client has terms yet.',
  keys: [{ key: 'a', label: 'pick a client, set its rate' }],
  paragraphs: [
    'A client is a folder or a task. Its rate, currency and budget hold for all that is in it.',
    'This view then shows what is unbilled and unpaid, and turns a month into an invoice.',
  ],
};

function Main(size: Size) {
  const props = { clients: useUi(clientRows), invoices: useUi(invoiceRows), selected: useUi(billingCursor) };
  return props.selected === undefined ? <Message {...NO_CLIENTS} {...size} /> : <Billing {...props} {...size} />;
}

const NO_CLIENT = 'No client is selected; a picks one.';

function invoiceKeys(find: (ui: UiState) => Invoice | undefined): Binding[] {
  const on = (run: (dash: Dash, invoice: Invoice) => void) =>
    actingOn(find, 'That key needs the cursor on an invoice.', run);
  const hint = (words: Partial<Record<Invoice['status'], string>>) => (ui: UiState) =>
    words[find(ui)?.status ?? 'void'];
  return [
    {
      keys: ['x'],
      help: 'mark the invoice paid, or unpaid again',
      hint: hint({ issued: 'paid', paid: 'unpaid' }),
      ...on(togglePaid),
    },
    { keys: ['w'], help: 'write the invoice or its credit note as a PDF', hint: 'pdf', ...on(askPdf) },
    {
      keys: ['d'],
      help: 'void the invoice, with a credit note',
      hint: hint({ issued: 'void', paid: 'void' }),
      ...on(askVoid),
    },
  ];
}

function enter(dash: Dash): void {
  const [invoice, client] = [invoiceAtCursor(dash.ui), clientAtCursor(dash.ui)];
  if (invoice) showInvoice(dash, invoice);
  else if (client) closeMonth(dash, client);
  else askClient(dash);
}

export const billingView: View = {
  name: 'billing',
  Main,
  isInUse: hasBilling,
  stops: billingStops,
  cursor: { get: billingCursor, set: (dash, stop) => dash.set({ cursors: { ...dash.ui.cursors, billing: stop } }) },
  status: (ui) => (billingChoice.get(ui).showsAll ? 'with paid' : ''),
  keys: [
    {
      keys: ['enter'],
      help: "close a client's month: gaps, preview, invoice, PDF; show an invoice",
      hint: (ui) => (invoiceAtCursor(ui) ? 'show' : clientAtCursor(ui) && 'bill'),
      run: enter,
    },
    ...invoiceKeys(invoiceAtCursor),
    {
      keys: ['e'],
      help: "edit the client's terms, and your details as the sender",
      hint: 'terms',
      ...actingOn(clientAtCursor, NO_CLIENT, (dash, { task }) => askTerms(dash, task)),
    },
    {
      keys: ['t'],
      help: "save the client's timesheet",
      hint: 'timesheet',
      ...actingOn(clientAtCursor, NO_CLIENT, askClientTimesheet),
    },
    { keys: ['a'], help: 'set terms on a new client, or any folder or task', hint: 'client', run: askClient },
    {
      keys: ['c'],
      help: 'show or hide paid and void invoices',
      hint: (ui) => (ui.data.state.billedUntil === 0 ? undefined : billingChoice.get(ui).showsAll ? 'unpaid' : 'all'),
      run: (dash) => billingChoice.set(dash, { showsAll: !billingChoice.get(dash.ui).showsAll }),
    },
  ],
};

const BACK: Binding = { keys: ['escape'], help: 'back to billing', hint: 'back', run: backOut };

export const previewView: View = {
  name: 'preview',
  parent: 'billing',
  ...sheetView(previewLines),
  isGone: (ui) => !clientInPreview(ui),
  gaps: gapsInPreview,
  onWrite: markSeen,
  leadingHints: 3,
  keys: [
    { keys: ['i'], help: 'issue the invoice, for good', hint: 'issue', run: issuePreview },
    { keys: ['d'], help: 'change the days to bill', hint: 'days', run: askDaysToBill },
    {
      keys: ['e'],
      help: 'edit the terms',
      hint: 'terms',
      ...actingOn(clientInPreview, NO_CLIENT, askTerms),
    },
    {
      keys: [']'],
      backKeys: ['['],
      label: '[ ]',
      help: 'previous or next month',
      ways: ['the previous month', 'the next month'],
      hint: 'month',
      run: stepMonth,
    },
    { keys: ['f'], help: 'bill one folder or task by itself', hint: 'folder', run: askPartToBill },
    {
      keys: ['t'],
      help: 'save the timesheet of these days',
      hint: 'timesheet',
      ...actingOn(clientInPreview, NO_CLIENT, (dash, task) =>
        askTimesheet(dash, task, previewChoice.get(dash.ui).range),
      ),
    },
    BACK,
  ],
};

export const invoiceView: View = {
  name: 'invoice',
  parent: 'billing',
  ...sheetView(invoiceLines),
  isGone: (ui) => !invoiceOnShow(ui),
  keys: [...invoiceKeys(invoiceOnShow), BACK],
};
