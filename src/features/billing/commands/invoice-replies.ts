import { Refusal } from '../../../base/errors/refusal.ts';
import { joined } from '../../../base/text/text.ts';
import type { Reply } from '../../../cli/command.ts';
import { tableLines } from '../../../cli/table.ts';
import type { StoreView } from '../../../cli/view.ts';
import type { Bill, Invoice, InvoiceLine } from '../../../model/records/invoice.ts';
import { adjustmentNote, checkText, credited, formatPeriod, formatStatus, labelOf, notesOf } from '../invoice-words.ts';
import type { Preview } from '../model/bill.ts';
import { type Check, isBlocking, isFault } from '../model/checks.ts';
import { findInvoice, NotReady } from '../model/invoices.ts';
import { formatDecimal, formatMoney } from '../money-words.ts';

// What the invoice commands answer, as text and as JSON.

const billJson = ({
  task,
  title,
  from,
  to,
  zone,
  currency,
  lines,
  net,
  taxRate,
  tax,
  total,
  sender,
  address,
  note,
}: Bill) => ({
  task,
  title,
  from,
  to,
  zone,
  currency: currency || null,
  lines: lines.map(({ folders: _, hours, ...line }) => ({ ...line, hours: Number(hours) })),
  net,
  taxRate,
  tax,
  total,
  sender,
  address,
  note,
});

export function invoiceJson(invoice: Invoice) {
  const { number, status, date, paidOn, creditNote } = invoice;
  const note = creditNote && { ...creditNote, credits: number, total: credited(invoice).total };
  return { number, status, date, ...billJson(invoice), paidOn, creditNote: note };
}

function billLines(bill: Bill): string[] {
  if (bill.lines.length === 0) return ['Nothing to bill.'];
  const sum = (amount: string, label: string) => ['', '', formatDecimal(amount), label];
  const hasOtherRate = (line: InvoiceLine) =>
    bill.lines.some(({ task, rate, adjusts }) => task === line.task && rate !== line.rate && !adjusts);
  const noteOn = (line: InvoiceLine) => {
    const note = adjustmentNote(line) || (hasOtherRate(line) && formatPeriod(line));
    return note && `(${note})`;
  };
  return tableLines([
    ['hours', 'rate', 'amount', 'task'],
    ...bill.lines.map((line) => [
      ...[line.hours, line.rate, line.amount].map(formatDecimal),
      joined(' ', String(line.task), labelOf(line), noteOn(line)),
    ]),
    sum(bill.net, 'net'),
    sum(bill.tax, `tax ${bill.taxRate}%`),
    sum(bill.total, `total, ${bill.currency}`),
  ]);
}

export const subjectOf = (bill: Bill) => `${bill.title}, ${formatPeriod(bill)}`;

export const shown = (invoice: Invoice, lead: string, ...after: string[]): Reply => ({
  json: () => invoiceJson(invoice),
  lines: () => [lead, ...billLines(invoice), ...after],
});

export function show({ state }: StoreView, number: string): Reply {
  const { kind, invoice } = paperOf(findInvoice(state, number), number);
  const { creditNote } = invoice;
  if (kind === 'invoice')
    return shown(
      invoice,
      `Invoice ${invoice.number} of ${invoice.date}: ${subjectOf(invoice)} (${formatStatus(invoice)})`,
    );
  return {
    json: () => ({ ...creditNote, status: 'credit-note', credits: invoice.number, ...billJson(credited(invoice)) }),
    lines: () => [
      `Credit note ${creditNote?.number} of ${creditNote?.date}, for invoice ${invoice.number}: ${subjectOf(invoice)}`,
      ...billLines(credited(invoice)),
    ],
  };
}

export const paperOf = (invoice: Invoice, number: string) =>
  ({
    invoice,
    kind: invoice.creditNote?.number.toLowerCase() === number.trim().toLowerCase() ? 'credit-note' : 'invoice',
  }) as const;

function commandFor({ kind }: Check, { task, from, to }: Bill): string | undefined {
  const days = `--task ${task} --from ${from} --to ${to}`;
  const commands: Partial<Record<Check['kind'], string>> = {
    gaps: 'todo gap ls',
    unassigned: 'todo gap ls --unassigned',
    clock: 'todo task pause ID',
    'no-rate': `todo terms set ${task} --rate 95`,
    'no-currency': `todo terms set ${task} --currency EUR`,
    'no-sender': 'todo config set sender TEXT',
    'no-address': `todo terms set ${task} --address TEXT`,
    'no-tax': `todo terms set ${task} --tax 0`,
    'other-address': 'todo invoice preview --task ID, for each client',
    unprintable: '--font FILE, or change the text',
    'by-agent': `todo time accept ${days}`,
    'not-billable': `todo time billable ${days}`,
    disputed: 'todo-sync conflicts',
    unheard: 'todo-sync run, on each machine',
  };
  return commands[kind];
}

export const checkLine = (check: Check, bill: Bill): string =>
  joined('. See: ', checkText(check), commandFor(check, bill));

export function worded(error: unknown): unknown {
  if (!(error instanceof NotReady)) return error;
  const { check, bill } = error;
  const passing = isFault(check) || !isBlocking(check) ? '' : '; or issue it all the same: --force';
  return new Refusal('not-ready', `${checkText(check)}.`, `See: ${commandFor(check, bill)}${passing}`);
}

/** With the lines, these are all the words that the client will read. */
function wordLines(bill: Bill): string[] {
  const printed = (label: string, text?: string) => (text ? [`${label}: ${text.replaceAll('\n', ', ')}`] : []);
  return [
    ...printed('To', bill.address),
    ...printed('From', bill.sender),
    ...printed('Note', bill.note),
    ...notesOf(bill).flatMap((entry) => printed(`${entry.date} ${labelOf(entry)}`, entry.description)),
  ];
}

export function previewReply({ bill, checks }: Preview): Reply {
  return {
    json: () => ({
      number: null,
      status: 'preview',
      ...billJson(bill),
      notes: notesOf(bill).map(({ date, task, description }) => ({ date, task, text: description })),
      checks: checks.map((check) => ({
        kind: check.kind,
        blocks: isBlocking(check),
        seconds: check.seconds,
        machines: 'machines' in check ? check.machines : undefined,
        message: checkText(check),
        remedy: commandFor(check, bill),
      })),
    }),
    lines: () => [
      `Preview: ${subjectOf(bill)}`,
      ...billLines(bill),
      ...wordLines(bill),
      ...checks.map((check) => `${isBlocking(check) ? '!' : '-'} ${checkLine(check, bill)}`),
    ],
  };
}

export function list({ state }: StoreView): Reply {
  const invoices = state.invoices();
  const row = (each: Invoice) => [
    each.number,
    each.date,
    formatMoney(each.total, each.currency),
    `${subjectOf(each)} (${formatStatus(each)})`,
  ];
  return {
    json: () => invoices.map(invoiceJson),
    lines: () =>
      invoices.length > 0
        ? tableLines(invoices.map(row))
        : ['No invoices yet. See what one would be: todo invoice preview --task ID'],
  };
}
