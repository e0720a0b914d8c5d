import { freshOthers, otherMachines, requireLead } from '../../app/membership.ts';
import { RECORD_WRITE } from '../../app/transact.ts';
import { type Preview, previewOf } from '../../core/billing/bill.ts';
import { type Check, isBlocking, isFault } from '../../core/billing/checks.ts';
import { findInvoice, issueInvoice, markPaid, NotReady, voidInvoice } from '../../core/billing/invoices.ts';
import type { Bill, Invoice, InvoiceLine } from '../../core/billing-model.ts';
import { Refusal } from '../../core/refusal.ts';
import { parseTaskId } from '../../format/id.ts';
import {
  adjustmentNote,
  checkText,
  credited,
  formatPeriod,
  formatStatus,
  labelOf,
  notesOf,
} from '../../format/invoice.ts';
import { formatDecimal, formatMoney } from '../../format/money.ts';
import { joined } from '../../format/text.ts';
import { pathOf, savePdf, unprintableWith } from '../../pdf/save.ts';
import { examples, type Group, type Reply, type View } from '../command.ts';
import { type AskedDays, daysOf, withDayOptions } from '../days.ts';
import { tableLines } from '../table.ts';
import { FONT_OPTION } from './timesheet.ts';

interface Asked extends AskedDays {
  readonly task: string;
  readonly force?: true;
  readonly font?: string;
}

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

function invoiceJson(invoice: Invoice) {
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

const subjectOf = (bill: Bill) => `${bill.title}, ${formatPeriod(bill)}`;

const shown = (invoice: Invoice, lead: string, ...after: string[]): Reply => ({
  json: () => invoiceJson(invoice),
  lines: () => [lead, ...billLines(invoice), ...after],
});

function show({ state }: View, number: string): Reply {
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

const paperOf = (invoice: Invoice, number: string) =>
  ({
    invoice,
    kind: invoice.creditNote?.number.toLowerCase() === number.trim().toLowerCase() ? 'credit-note' : 'invoice',
  }) as const;

function commandFor({ kind }: Check, task: number): string | undefined {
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
    'by-agent': `todo time accept --task ${task}`,
    unheard: 'todo-sync run, on each machine',
  };
  return commands[kind];
}

function worded(error: unknown, client: number): unknown {
  if (!(error instanceof NotReady)) return error;
  const { check } = error;
  const passing = isFault(check) ? '' : '; or issue it all the same: --force';
  return new Refusal('not-ready', `${checkText(check)}.`, `See: ${commandFor(check, client)}${passing}`);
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

function previewReply({ bill, checks }: Preview): Reply {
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
      })),
    }),
    lines: () => [
      `Preview: ${subjectOf(bill)}`,
      ...billLines(bill),
      ...wordLines(bill),
      ...checks.map(
        (check) =>
          `${isBlocking(check) ? '!' : '-'} ${joined('. See: ', checkText(check), commandFor(check, bill.task))}`,
      ),
    ],
  };
}

function list({ state }: View): Reply {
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

export const invoiceGroup: Group = (program, cli) => {
  const invoice = program
    .command('invoice')
    .description('preview, issue and keep track of invoices')
    .addHelpText(
      'after',
      examples(
        'todo invoice preview last-month --task 1',
        'todo invoice issue last-month --task 1',
        'todo invoice pdf 2026-001 acme.pdf',
      ),
    );
  const forDays = (name: string, description: string) =>
    withDayOptions(
      invoice
        .command(`${name} [range]`)
        .description(`${description}; last-month by default`)
        .requiredOption('--task <id>', "the client's folder")
        .option(...FONT_OPTION),
    );
  const fontOf = ({ font }: Asked) => (font === undefined ? font : pathOf(cli.host, font));
  const subject = (view: View, span: string | undefined, asked: Asked) =>
    [parseTaskId(view.state, asked.task), daysOf(view, span, asked, 'last-month')] as const;

  forDays('preview', 'the invoice as it would be, and what could make it wrong').action(
    (span: string | undefined, asked: Asked) =>
      cli.read((view) =>
        previewReply(
          previewOf(view.state, ...subject(view, span, asked), view.now, {
            others: otherMachines(cli.context),
            unprintableIn: unprintableWith(cli.host, fontOf(asked)),
          }),
        ),
      ),
  );
  forDays('issue', 'give the unbilled time a number, for good')
    .option('--force', 'pass over open gaps, unheard machines and time that an agent entered')
    .action((span: string | undefined, asked: Asked) => {
      const font = fontOf(asked);
      const surroundings = { others: freshOthers(cli.context), unprintableIn: unprintableWith(cli.host, font) };
      requireLead(cli.context);
      cli.write((view) => {
        const [client, range] = subject(view, span, asked);
        try {
          const issued = issueInvoice(view.state, client, range, { ...surroundings, font, isForced: asked.force });
          return shown(
            issued,
            `Issued ${issued.number}: ${subjectOf(issued)}`,
            `Save it: todo invoice pdf ${issued.number} FILE`,
          );
        } catch (error) {
          throw worded(error, client);
        }
      }, RECORD_WRITE);
    });
  invoice
    .command('ls')
    .alias('list')
    .description('every invoice')
    .action(() => cli.read(list));
  invoice
    .command('show <number>')
    .description('one invoice or credit note')
    .action((number: string) => cli.read((view) => show(view, number)));
  invoice
    .command('pdf <number> <file>')
    .description('write an invoice with its timesheet, or a credit note')
    .option(...FONT_OPTION)
    .action(async (number: string, name: string, { font }: { font?: string }) => {
      const paper = paperOf(
        cli.context.store.read((state) => findInvoice(state, number)),
        number,
      );
      const file = await savePdf(cli.host, paper, name, font);
      const isVoid = paper.kind === 'invoice' && paper.invoice.status === 'void';
      cli.reply({
        json: () => ({ number, file }),
        lines: () => [`Wrote ${file}.`],
        warnings: isVoid ? [`That invoice is ${formatStatus(paper.invoice)}.`] : [],
      });
    });
  invoice
    .command('paid <number>')
    .description('note that it has been paid')
    .option('--not', 'it has not been, after all')
    .action((number: string, { not }: { not?: true }) =>
      cli.write(({ state }) => {
        const paid = markPaid(state, number, !not);
        return {
          json: () => invoiceJson(paid),
          lines: () => [`Invoice ${paid.number}, ${formatMoney(paid.total, paid.currency)}: ${formatStatus(paid)}.`],
        };
      }, RECORD_WRITE),
    );
  invoice
    .command('void <number>')
    .description('cancel it with a credit note, and free its time')
    .action((number: string) =>
      cli.write(({ state }) => {
        const voided = voidInvoice(state, number);
        const note = voided.creditNote?.number;
        return {
          json: () => invoiceJson(voided),
          lines: () => [
            `Invoice ${voided.number} is void, and its time is unbilled again.`,
            ...(voided.paidOn ? [`It was paid on ${voided.paidOn}: refund that, or set it against the next.`] : []),
            `Save its credit note: todo invoice pdf ${note} FILE`,
          ],
        };
      }, RECORD_WRITE),
    );
};
