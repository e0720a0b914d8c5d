import { RECORD_WRITE } from '../../../app/transact.ts';
import { dayOf } from '../../../base/dates/calendar.ts';
import { noonOf } from '../../../base/dates/calendar-date.ts';
import { parseFirstDay } from '../../../base/dates/when.ts';
import { BadInput } from '../../../base/errors/refusal.ts';
import type { Range } from '../../../base/range.ts';
import { hull } from '../../../base/range.ts';
import { joined } from '../../../base/text/text.ts';
import type { Group } from '../../../cli/command.ts';
import { type AskedDays, daysOf, withDayOptions } from '../../../cli/days.ts';
import { HELP_HEADINGS } from '../../../cli/declare.ts';
import type { StoreView } from '../../../cli/view.ts';
import { parseTaskId } from '../../../format/id.ts';
import { freshOthers, otherMachines, requireLead } from '../../machines/membership.ts';
import { formatStatus } from '../invoice-words.ts';
import { previewOf } from '../model/bill.ts';
import { chargesDue } from '../model/clients.ts';
import { Coverage } from '../model/coverage.ts';
import { findInvoice, issueInvoice, markPaid, nextInvoice, voidInvoice } from '../model/invoices.ts';
import { formatMoney } from '../money-words.ts';
import { pathOf, savePdf, unprintableWith } from '../pdf/save.ts';
import {
  checkLine,
  invoiceJson,
  list,
  paperOf,
  previewReply,
  show,
  shown,
  subjectOf,
  worded,
} from './invoice-replies.ts';
import { FONT_OPTION } from './timesheet.ts';

interface Asked extends AskedDays {
  readonly task: string;
  readonly force?: true;
  readonly font?: string;
  readonly date?: string;
  readonly reference?: string;
}

const typedDate = (text: string | undefined, now: number) =>
  text === undefined ? undefined : parseFirstDay(text, now);

/** A range with an open end reaches as far as there is time. This widens it to the client's charges. */
function daysToBill(view: StoreView, client: number, span: string | undefined, asked: Asked): Range {
  const range = daysOf(view, span, asked, 'last-month');
  const isAll = span?.toLowerCase() === 'all';
  if (!isAll && (asked.from !== undefined || asked.to === undefined)) return range;
  const charged = chargesDue(new Coverage(view.state, view.now), client).map(({ date }) => dayOf(noonOf(date)));
  const { start, end } = hull([range, ...charged]) as Range;
  return { start, end: isAll ? end : range.end };
}

export const invoiceGroup: Group = (program, cli) => {
  const invoice = program
    .command('invoice')
    .helpGroup(HELP_HEADINGS.billing)
    .completes({ number: ({ state }) => state.invoices().map(({ number, title }) => [number, title]) })
    .description('preview, issue and keep track of invoices')
    .examples(
      'todo invoice preview last-month --task 1',
      'todo invoice issue last-month --task 1',
      'todo invoice pdf 2026-001 acme.pdf',
    );
  const forDays = (name: string, description: string) =>
    withDayOptions(
      invoice
        .command(`${name} [range]`)
        .description(`${description}; last-month by default`)
        .requiredOption('--task <id>', "the client's folder")
        .option('--date <date>', "the invoice's date; today by default")
        .option('--reference <text>', "the client's own, such as the number of an order")
        .option(...FONT_OPTION),
    );
  const fontOf = ({ font }: Asked) => (font === undefined ? font : pathOf(cli.host, font));
  const subject = (view: StoreView, span: string | undefined, asked: Asked) => {
    const client = parseTaskId(view.state, asked.task);
    return [client, daysToBill(view, client, span, asked)] as const;
  };

  forDays('preview', 'the invoice as it would be, and what could make it wrong').action(
    (span: string | undefined, asked: Asked) =>
      cli.read((view) =>
        previewReply(
          previewOf(view.state, ...subject(view, span, asked), view.now, {
            others: otherMachines(cli.context),
            unprintableIn: unprintableWith(cli.host, fontOf(asked)),
            reference: asked.reference,
          }),
          nextInvoice(view.state, view.now, typedDate(asked.date, view.now)).date,
        ),
      ),
  );
  forDays('issue', 'give the unbilled time and charges a number, for good')
    .option('--force', 'pass over open gaps, unheard machines, terms in conflict and time that an agent entered')
    .action((span: string | undefined, asked: Asked) => {
      const font = fontOf(asked);
      const surroundings = { others: freshOthers(cli.context), unprintableIn: unprintableWith(cli.host, font) };
      requireLead(cli.context);
      cli.write((view) => {
        const [client, range] = subject(view, span, asked);
        try {
          const marked = previewOf(view.state, client, range, view.now).checks.filter(
            ({ kind }) => kind === 'not-billable',
          );
          const issued = issueInvoice(view.state, client, range, {
            ...surroundings,
            font,
            isForced: asked.force,
            date: typedDate(asked.date, view.now),
            reference: asked.reference,
          });
          return {
            ...shown(
              issued,
              view.now,
              joined('; ', `Issued ${issued.number}: ${subjectOf(issued)}`, issued.dueOn && `due ${issued.dueOn}`),
              `Save it: todo invoice pdf ${issued.number} FILE`,
            ),
            warnings: marked.map((check) => `${checkLine(check, issued)} --force`),
          };
        } catch (error) {
          throw worded(error);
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
    .option('--on <date>', 'the day of payment; today by default')
    .option('--not', 'it has not been, after all')
    .action((number: string, { not, on }: { not?: true; on?: string }) =>
      cli.write(({ state, now }) => {
        if (not && on !== undefined) throw new BadInput('usage', 'It takes --on or --not, not both.', 'Leave one out.');
        const paid = markPaid(state, number, !not, typedDate(on, now));
        return {
          json: () => invoiceJson(paid, now),
          lines: () => [`Invoice ${paid.number}, ${formatMoney(paid.total, paid.currency)}: ${formatStatus(paid)}.`],
        };
      }, RECORD_WRITE),
    );
  invoice
    .command('void <number>')
    .description('cancel it with a credit note, and free its time and charges')
    .action((number: string) =>
      cli.write(({ state, now }) => {
        const voided = voidInvoice(state, number);
        const note = voided.creditNote?.number;
        return {
          json: () => invoiceJson(voided, now),
          lines: () => [
            `Invoice ${voided.number} is void, and ${voided.lines.some(({ charge }) => charge) ? 'all that it had' : 'its time'} is unbilled again.`,
            ...(voided.paidOn ? [`It was paid on ${voided.paidOn}: refund that, or set it against the next.`] : []),
            `Save its credit note: todo invoice pdf ${note} FILE`,
          ],
        };
      }, RECORD_WRITE),
    );
};
