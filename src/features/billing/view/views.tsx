import type { Size } from '../../../../components/ui/layout.tsx';
import { Message } from '../../../../components/ui/Message.tsx';
import type { ThingRow } from '../../../../components/ui/rows.tsx';
import { RowList } from '../../../../components/ui/rows.tsx';
import type { SheetLine } from '../../../../components/ui/Sheet.tsx';
import { Sheet, sheetRows } from '../../../../components/ui/Sheet.tsx';
import type { CalendarDate } from '../../../base/dates/calendar-date.ts';
import { dateAt } from '../../../base/dates/calendar-date.ts';
import { actingOn } from '../../../dashboard/actions/binding.ts';
import { backOut } from '../../../dashboard/actions/navigate.ts';
import { sheetView } from '../../../dashboard/screen/sheet-view.tsx';
import { useUi } from '../../../dashboard/state/hooks.ts';
import { selector } from '../../../dashboard/state/selector.ts';
import type { Alert, Binding, Dash, DashboardFeature, Outcome, UiState, View } from '../../../dashboard/state/types.ts';
import type { Invoice } from '../../../model/records/invoice.ts';
import type { Task } from '../../../model/records/task.ts';
import { sharing } from '../../machines/view.ts';
import { billedLookup } from '../model/coverage.ts';
import { isOverdue, monthToBill } from '../model/due.ts';
import { BudgetMeter, budgetFacts } from './budgets.ts';
import { askCharges } from './charges.ts';
import {
  billingChoice,
  billingCursor,
  billingNow,
  billingStops,
  clientAtCursor,
  hasBilling,
  invoiceAtCursor,
  invoiceKey,
} from './clients.ts';
import {
  askDateAndReference,
  askDaysToBill,
  askPartToBill,
  closeMonth,
  issuePreview,
  markSeen,
  stepMonth,
} from './closing.ts';
import {
  askPaidOn,
  askPdf,
  askVoid,
  invoiceLines,
  invoiceOnShow,
  invoiceSheet,
  showInvoice,
  togglePaid,
} from './invoices.ts';
import { askClientTimesheet, askTimesheet } from './papers.ts';
import { clientInPreview, gapsInPreview, previewChoice, previewLines, previewSheet, tryPreview } from './preview.ts';
import { clientSummary, invoiceRow, invoiceSummary, moneyRows } from './rows.ts';
import { askClient, askOwnDetails, askTerms } from './terms-form.ts';

const NO_CLIENTS = {
  title: 'No client has terms yet.',
  keys: [{ key: 'a', label: 'pick a client, set its rate' }],
  paragraphs: [
    'A client is a folder or a task. Its rate, currency and budget hold for all that is in it.',
    'This tab then shows what is unbilled and unpaid, and turns a month into an invoice.',
  ],
};

function Main(size: Size) {
  const ui = useUi((state) => state);
  const rows = moneyRows(ui, size.width);
  if (rows.length === 0) return <Message {...NO_CLIENTS} {...size} />;
  return (
    <RowList
      keys={rows.map(({ key }) => key)}
      selected={billingCursor(ui)}
      rowAt={(index) => rows[index]?.row as ThingRow}
      {...size}
    />
  );
}

/** The invoice under the cursor, or what the client's next one would be. */
const sheetBeside = selector(
  (ui) => [invoiceAtCursor(ui), clientAtCursor(ui), ui.data.state, billingNow(ui), sharing.get(ui).shared?.others],
  (invoice, client, state, now, others): SheetLine[] => {
    const range = client && monthToBill(state, client, now);
    const preview = () =>
      client &&
      range &&
      previewSheet(tryPreview(state, client.task.id, range, now, others), range, client.task.title, dateAt(now));
    const { heading = [], body = [] } = (invoice ? invoiceSheet(invoice) : preview()) ?? {};
    return [...heading, ...body];
  },
);

const Side = (size: Size) => <Sheet rows={sheetRows(useUi(sheetBeside), size.width)} {...size} />;

const NO_CLIENT = 'No client is selected; a picks one.';

function invoiceKeys(find: (ui: UiState) => Invoice | undefined): Binding[] {
  const on = (run: (dash: Dash, invoice: Invoice) => Outcome) =>
    actingOn(find, 'That key needs the cursor on an invoice.', run);
  const hint = (words: Partial<Record<Invoice['status'], string>>) => (ui: UiState) =>
    words[find(ui)?.status ?? 'void'];
  return [
    {
      keys: ['x'],
      help: 'mark the invoice paid; or unpaid again',
      hint: hint({ issued: 'paid', paid: 'unpaid' }),
      ...on(togglePaid),
    },
    { keys: ['X'], help: 'mark it paid on another day', ...on(askPaidOn) },
    { keys: ['w'], help: 'write the invoice as a PDF; or its credit note', hint: 'pdf', ...on(askPdf) },
    {
      keys: ['d'],
      help: 'void the invoice; with a credit note',
      words: 'cancel',
      hint: hint({ issued: 'void', paid: 'void' }),
      ...on(askVoid),
    },
  ];
}

/** `dateOf` is the date that a new charge is offered. */
function clientKeys(find: (ui: UiState) => Task | undefined, dateOf: (ui: UiState) => CalendarDate): Binding[] {
  const on = (run: (dash: Dash, client: Task) => Outcome) => actingOn(find, NO_CLIENT, run);
  return [
    {
      keys: ['e'],
      help: "edit the client's terms",
      words: 'rate price currency tax due address country',
      hint: 'terms',
      ...on((dash, client) => askTerms(dash, client)),
    },
    {
      keys: ['+'],
      help: 'add or remove a charge; a fixed price, a retainer, an expense or a discount',
      hint: 'charge',
      ...on((dash, client) => askCharges(dash, client, dateOf(dash.ui))),
    },
    {
      keys: ['E'],
      help: 'edit the rare terms too',
      words: 'rounding tail included budget vat language paper',
      ...on((dash, client) => askTerms(dash, client, true)),
    },
    { keys: ['m'], help: 'edit your own details', words: 'sender vat iban number', run: askOwnDetails },
  ];
}

/** The last of the previewed days that has come. */
const lastDayInPreview = (ui: UiState) => dateAt(Math.min(previewChoice.get(ui).range.end - 1, ui.now));

function enter(dash: Dash): Outcome {
  const [invoice, client] = [invoiceAtCursor(dash.ui), clientAtCursor(dash.ui)];
  return invoice ? showInvoice(dash, invoice) : client ? closeMonth(dash, client) : askClient(dash);
}

const moneyView: View = {
  name: 'money',
  Main,
  Side,
  summary(ui) {
    const [invoice, client] = [invoiceAtCursor(ui), clientAtCursor(ui)];
    return invoice ? invoiceSummary(invoice, dateAt(ui.now)) : client && clientSummary(ui, client);
  },
  isInUse: hasBilling,
  stops: billingStops,
  cursor: { get: billingCursor, set: (dash, stop) => dash.set({ cursors: { ...dash.ui.cursors, money: stop } }) },
  hasSections: (ui) => billingStops(ui).length > 0,
  keys: [
    {
      keys: ['enter'],
      help: "bill the client's month: gaps, preview, invoice, PDF; or show an invoice",
      words: 'billing',
      hint: (ui) => (invoiceAtCursor(ui) ? 'show' : clientAtCursor(ui) && 'bill'),
      run: enter,
    },
    ...invoiceKeys(invoiceAtCursor),
    ...clientKeys(
      (ui) => clientAtCursor(ui)?.task,
      (ui) => dateAt(ui.now),
    ),
    {
      keys: ['t'],
      help: "save the client's timesheet",
      hint: 'timesheet',
      ...actingOn(clientAtCursor, NO_CLIENT, askClientTimesheet),
    },
    {
      keys: ['a'],
      help: 'set terms on a new client; or on any folder or task',
      words: 'rate price',
      hint: 'client',
      run: askClient,
    },
    {
      keys: ['c'],
      help: 'show or hide settled invoices',
      hint: (ui) => (ui.data.state.billedUntil === 0 ? undefined : billingChoice.get(ui).showsAll ? 'unpaid' : 'all'),
      run: (dash) => billingChoice.set(dash, { showsAll: !billingChoice.get(dash.ui).showsAll }),
    },
  ],
};

const BACK: Binding = { keys: ['escape'], help: 'back to Money', hint: 'back', run: backOut };

const previewView: View = {
  name: 'preview',
  parent: 'money',
  ...sheetView(previewLines),
  isGone: (ui) => !clientInPreview(ui),
  gaps: gapsInPreview,
  onWrite: markSeen,
  leadingHints: 3,
  keys: [
    { keys: ['i'], help: 'issue the invoice, for good', hint: 'issue', run: issuePreview },
    { keys: ['d'], help: 'change the days to bill', hint: 'days', run: askDaysToBill },
    ...clientKeys(clientInPreview, lastDayInPreview),
    { keys: ['r'], help: 'set its date and reference', hint: 'date', run: askDateAndReference },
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

const invoiceView: View = {
  name: 'invoice',
  parent: 'money',
  ...sheetView(invoiceLines),
  isGone: (ui) => !invoiceOnShow(ui),
  keys: [...invoiceKeys(invoiceOnShow), BACK],
};

const lateInvoices = selector(
  (ui) => [ui.data.state, dateAt(ui.now)],
  (state, today): Alert[] =>
    (state.billedUntil > 0 ? state.invoices() : [])
      .filter((invoice) => isOverdue(invoice, today))
      .map((invoice) => ({
        ...invoiceRow(invoice, today, false),
        key: invoiceKey(invoice),
        urgency: 'gap',
        summary: invoiceSummary(invoice, today),
        hint: 'show',
        open: (dash) => showInvoice(dash, invoice),
      })),
);

export const billingFeature: DashboardFeature = {
  views: [moneyView, previewView, invoiceView],
  needs: lateInvoices,
  factsOf: budgetFacts,
  invoicesIn({ state, now }) {
    const invoiceAt = billedLookup(state, now);
    return (task, at) => invoiceAt(task, at)?.number;
  },
  background(dash) {
    const meter = new BudgetMeter(dash);
    return { onChange: () => meter.update() };
  },
};
