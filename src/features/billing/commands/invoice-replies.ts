import type { CalendarDate } from '../../../base/dates/calendar-date.ts';
import { dateAt } from '../../../base/dates/calendar-date.ts';
import { Refusal } from '../../../base/errors/refusal.ts';
import { joined } from '../../../base/text/text.ts';
import type { Reply } from '../../../cli/command.ts';
import { tableLines } from '../../../cli/table.ts';
import type { StoreView } from '../../../cli/view.ts';
import type { Bill, Invoice, InvoiceLine } from '../../../model/records/invoice.ts';
import type { Decimal } from '../../../model/records/terms.ts';
import {
  checkText,
  credited,
  formatPeriod,
  formatStatus,
  formatTax,
  labelOf,
  lineNote,
  missingText,
  notesOf,
  printedTexts,
  tailText,
} from '../invoice-words.ts';
import type { Preview } from '../model/bill.ts';
import { chargeId } from '../model/charges.ts';
import { type Check, isBlocking, isFault } from '../model/checks.ts';
import { isOverdue } from '../model/due.ts';
import type { Missing } from '../model/electronic.ts';
import { isElectronic, missingForElectronic } from '../model/electronic.ts';
import { dueOnOf, findInvoice, NotReady } from '../model/invoices.ts';
import { formatDecimal, formatMoney } from '../money-words.ts';

// What the invoice commands answer, as text and as JSON.

function lineJson({ folders: _, hours, rate, charge, ...line }: InvoiceLine) {
  return {
    ...line,
    hours: hours === undefined ? null : Number(hours),
    rate: rate ?? null,
    charge: charge && chargeId(charge),
  };
}

function billJson(bill: Bill) {
  const {
    task,
    title,
    from,
    to,
    zone,
    currency,
    net,
    taxRate,
    taxGround,
    tax,
    total,
    sender,
    address,
    note,
    reference,
  } = bill;
  const lines = bill.lines.map(lineJson);
  return {
    ...{ task, title, from, to, zone, currency: currency || null, lines },
    ...{ net, taxRate, taxGround, tax, total, sender, address, note, reference },
    electronic: isElectronic(bill),
  };
}

export function invoiceJson(invoice: Invoice, now: number) {
  const { number, status, date, dueOn = null, paidOn, creditNote } = invoice;
  const note = creditNote && { ...creditNote, credits: number, total: credited(invoice).total };
  const overdue = isOverdue(invoice, dateAt(now));
  return { number, status, date, dueOn, overdue, ...billJson(invoice), paidOn, creditNote: note };
}

function billLines(bill: Bill): string[] {
  if (bill.lines.length === 0) return ['Nothing to bill.'];
  const figure = (value: Decimal | undefined) => (value === undefined ? '' : formatDecimal(value));
  const sum = (amount: Decimal | undefined, label: string) => ['', '', figure(amount), label];
  const hasOtherRate = (line: InvoiceLine) =>
    bill.lines.some(
      (other) => other.task === line.task && Number(other.rate) > 0 && other.rate !== line.rate && !other.adjusts,
    );
  const noteOn = (line: InvoiceLine) => {
    const note = lineNote(line) || (hasOtherRate(line) && formatPeriod(line));
    return note && `(${note})`;
  };
  return tableLines([
    ['hours', 'rate', 'amount', 'task'],
    ...bill.lines.map((line) => [
      ...[line.hours, line.rate, line.amount].map(figure),
      joined(' ', String(line.task), labelOf(line), noteOn(line)),
    ]),
    sum(bill.net, 'net'),
    bill.taxGround
      ? sum(undefined, `no tax: ${formatTax(bill.taxGround)}`)
      : sum(bill.tax, `tax ${formatTax(bill.taxRate)}`),
    sum(bill.total, `total, ${bill.currency}`),
  ]);
}

export const subjectOf = (bill: Bill) => `${bill.title}, ${formatPeriod(bill)}`;

export const shown = (invoice: Invoice, now: number, lead: string, ...after: string[]): Reply => ({
  json: () => invoiceJson(invoice, now),
  lines: () => [lead, ...billLines(invoice), ...after],
});

export function show({ state, now }: StoreView, number: string): Reply {
  const { kind, invoice } = paperOf(findInvoice(state, number), number);
  const { creditNote } = invoice;
  if (kind === 'invoice')
    return shown(
      invoice,
      now,
      `Invoice ${invoice.number} of ${invoice.date}: ${subjectOf(invoice)} (${formatStatus(invoice, dateAt(now))})`,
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

function commandsToSet(missing: readonly Missing[], task: number): string | undefined {
  const commands: Partial<Record<Missing, string>> = {
    'own-country': 'todo config set country CODE',
    'own-id': 'todo config set vat-id ID',
    'own-vat-id': 'todo config set vat-id ID',
    country: `todo terms set ${task} --country CODE`,
    'vat-id': `todo terms set ${task} --vat-id ID`,
  };
  return joined('; ', ...missing.map((name) => commands[name])) || undefined;
}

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
    'no-ground': `todo terms set ${task} --note TEXT`,
    'other-charges': `todo charge ls ${task}`,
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
  const notes = notesOf(bill).map((entry) => [
    `${entry.date} ${labelOf(entry)}`,
    entry.description.replaceAll('\n', ', '),
  ]);
  return [...printedTexts(bill), ...notes].map((parts) => parts.join(': '));
}

export function previewReply({ bill, checks, tailSeconds }: Preview, date: CalendarDate): Reply {
  const dueOn = dueOnOf(bill, date);
  const missing = missingForElectronic(bill);
  const remarks = [
    `${tailText(tailSeconds)}, the time after a last message`,
    ...(missing.length > 0 ? [joined('. See: ', missingText(missing), commandsToSet(missing, bill.task))] : []),
  ];
  return {
    json: () => ({
      number: null,
      status: 'preview',
      dueOn: dueOn ?? null,
      overdue: false,
      ...billJson(bill),
      missingForElectronic: missing,
      tailSeconds,
      notes: notesOf(bill).map((entry) => ({ date: entry.date, task: entry.task, text: entry.description })),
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
      ...(dueOn ? [`Due: ${dueOn}`] : []),
      ...(bill.lines.length > 0 ? remarks.map((text) => `- ${text}`) : []),
      ...checks.map((check) => `${isBlocking(check) ? '!' : '-'} ${checkLine(check, bill)}`),
    ],
  };
}

export function list({ state, now }: StoreView): Reply {
  const invoices = state.invoices();
  const row = (each: Invoice) => [
    each.number,
    each.date,
    formatMoney(each.total, each.currency),
    `${subjectOf(each)} (${formatStatus(each, dateAt(now))})`,
  ];
  return {
    json: () => invoices.map((each) => invoiceJson(each, now)),
    lines: () =>
      invoices.length > 0
        ? tableLines(invoices.map(row))
        : ['No invoices yet. See what one would be: todo invoice preview --task ID'],
  };
}
