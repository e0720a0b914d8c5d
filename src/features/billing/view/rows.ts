import type { BriefFacts } from '../../../../components/shell/Footer.tsx';
import type { Span } from '../../../../components/ui/Line.tsx';
import { dim, span } from '../../../../components/ui/Line.tsx';
import { MARKS } from '../../../../components/ui/marks.tsx';
import type { RuleRow, ThingRow } from '../../../../components/ui/rows.tsx';
import { firstThatFits } from '../../../../components/ui/text-width.ts';
import type { CalendarDate } from '../../../base/dates/calendar-date.ts';
import { dateAt, daysBetween } from '../../../base/dates/calendar-date.ts';
import { formatDates } from '../../../base/dates/format.ts';
import { joined, plural } from '../../../base/text/text.ts';
import type { UiState } from '../../../dashboard/state/types.ts';
import type { Invoice } from '../../../model/records/invoice.ts';
import { lineage } from '../../../model/tasks/tree.ts';
import { formatPeriod, formatSigned, formatStatus } from '../invoice-words.ts';
import type { ClientSummary, Money } from '../model/clients.ts';
import { isDue, isOverdue } from '../model/due.ts';
import { isPositive } from '../model/money.ts';
import { formatDecimal, formatMoney } from '../money-words.ts';
import { formatBudget, formatShare } from '../terms-words.ts';
import { BUDGET_TONES, budgets } from './budgets.ts';
import { clientKey, invoiceKey, listedInvoices, moneyTotalsOf, summariesOf } from './clients.ts';

// The rows of the Money tab, and what is said of the one under the cursor.

const sinceText = ({ since }: ClientSummary, now: number) =>
  since === undefined ? '' : `since ${formatDates({ start: since, end: since }, now)}`;

/** From this width a row has its hours and dates too. */
const ROOMY = 60;
const AMOUNT_WIDTH = 14;

const formatSums = (sums: readonly Money[]) =>
  sums.map(({ amount, currency }) => formatMoney(amount, currency)).join(' + ');

function clientRow(client: ClientSummary, now: number, isRoomy: boolean): ThingRow {
  const { task, unbilled, unbilledSeconds, hasAdjustments, fixedPerHour } = client;
  const amount = formatSums(unbilled);
  const perHour = fixedPerHour ? `${formatDecimal(fixedPerHour.amount)}/h` : '';
  const hours = unbilledSeconds === 0 && !hasAdjustments ? perHour : formatSigned(unbilledSeconds);
  return {
    mark: span(' '),
    name: span(task.title),
    figures: [
      dim(isRoomy ? sinceText(client, now) : ''),
      dim(hours.padStart(isRoomy ? 9 : 0)),
      span(amount.padStart(AMOUNT_WIDTH), isDue(client, now) ? 'warn' : 'plain'),
    ],
  };
}

function standingOf(invoice: Invoice, today: CalendarDate): Span {
  const { status, date, dueOn, paidOn, creditNote } = invoice;
  if (status === 'void') return dim(`void, ${creditNote?.number}`);
  if (status === 'paid') return dim(`paid ${paidOn}`);
  if (!isPositive(invoice.total)) return dim(formatStatus(invoice));
  if (dueOn && isOverdue(invoice, today)) return span(`${plural(daysBetween(dueOn, today), 'day')} late`, 'error');
  if (dueOn) return dim(dueOn === today ? 'due today' : `due in ${plural(daysBetween(today, dueOn), 'day')}`);
  return dim(date < today ? `unpaid for ${plural(daysBetween(date, today), 'day')}` : 'issued today');
}

/** With no room for both, an invoice that is late or void says so in place of its amount. */
export function invoiceRow(invoice: Invoice, today: CalendarDate, isRoomy: boolean): ThingRow {
  const tone = invoice.status === 'issued' ? 'plain' : 'dim';
  const [standing, total] = [standingOf(invoice, today), formatMoney(invoice.total, invoice.currency)];
  return {
    mark: span(MARKS.invoice.text, isOverdue(invoice, today) ? 'error' : 'dim'),
    name: span(`${invoice.number} ${invoice.title}`, tone),
    figures: isRoomy
      ? [standing, span(total.padStart(AMOUNT_WIDTH), tone)]
      : [isOverdue(invoice, today) || invoice.status === 'void' ? standing : span(total, tone)],
  };
}

export function moneyRows(ui: UiState, width: number): { key?: string; row: ThingRow | RuleRow }[] {
  const [today, isRoomy] = [dateAt(ui.now), width >= ROOMY];
  // Totals stand in the section's rule, or if they do not fit there, in rows at its end.
  const section = (rule: string, rows: { key: string; row: ThingRow }[], totals: readonly Money[] = []) => {
    if (rows.length === 0) return [];
    const aside = formatSums(totals);
    if (rule.length + aside.length + 8 <= width) return [{ row: { rule, aside } }, ...rows];
    const totalRow = (total: Money) => ({ mark: span(' '), name: dim('in all'), figures: [dim(formatSums([total]))] });
    return [{ row: { rule } }, ...rows, ...totals.map((total) => ({ row: totalRow(total) }))];
  };
  const invoices = (isListed: (invoice: Invoice) => boolean) =>
    listedInvoices(ui)
      .filter(isListed)
      .map((invoice) => ({ key: invoiceKey(invoice), row: invoiceRow(invoice, today, isRoomy) }));
  const { unbilled, late, due } = moneyTotalsOf(ui);
  const clients = summariesOf(ui).map((client) => ({
    key: clientKey(client),
    row: clientRow(client, ui.now, isRoomy),
  }));
  return [
    ...section('unbilled', clients, unbilled),
    ...section(
      'late',
      invoices((each) => isOverdue(each, today)),
      late,
    ),
    ...section(
      'due',
      invoices((each) => each.status === 'issued' && !isOverdue(each, today)),
      due,
    ),
    ...section(
      'paid and void',
      invoices(({ status }) => status !== 'issued'),
    ),
  ];
}

export const invoiceSummary = (invoice: Invoice, today: CalendarDate): BriefFacts => [
  [span(formatMoney(invoice.total, invoice.currency)), standingOf(invoice, today)],
  [dim(formatPeriod(invoice))],
];

export function clientSummary(ui: UiState, client: ClientSummary): BriefFacts {
  const { task, since, hasAdjustments, unpaid, fixedPerHour } = client;
  const inside = budgets
    .get(ui)
    .uses.flatMap(([id]) => ui.data.tree.byId.get(id) ?? [])
    .filter((node) => lineage(node).some((each) => each.task.id === task.id));
  return [
    [
      dim(
        since === undefined && !hasAdjustments
          ? 'nothing unbilled'
          : joined(' ', 'unbilled', sinceText(client, ui.now)),
      ),
      span(hasAdjustments ? 'billed time has changed' : '', 'warn'),
      dim(unpaid.length > 0 ? plural(unpaid.length, 'unpaid invoice') : ''),
    ],
    [
      ...(fixedPerHour ? [span(`fixed price: ${formatSums([fixedPerHour])} an hour`)] : []),
      ...inside.flatMap((node) => {
        const use = budgets.get(ui).uses.find(([id]) => id === node.task.id)?.[1];
        if (!use) return [];
        const name = node.task.id === task.id ? 'budget' : node.task.title;
        const text = firstThatFits(
          ui.columns - 2,
          `${name}: ${formatBudget(use)}`,
          `${name}: ${formatShare(use.share)} used`,
        );
        return span(text, BUDGET_TONES[use.level]);
      }),
    ],
  ];
}
