import { dayOf, monthOf } from '../../../base/dates/calendar.ts';
import type { CalendarDate } from '../../../base/dates/calendar-date.ts';
import { noonOf } from '../../../base/dates/calendar-date.ts';
import type { Range } from '../../../base/range.ts';
import type { Invoice } from '../../../model/records/invoice.ts';
import type { State } from '../../../model/state/state.ts';
import type { ClientSummary, Money } from './clients.ts';
import { chargesDue, sumsByCurrency } from './clients.ts';
import { Coverage } from './coverage.ts';
import { unbilledBefore } from './unbilled.ts';

/** Whether a client has an adjustment, or unbilled time or charges in a month that is over. */
export const isDue = ({ since, hasAdjustments }: ClientSummary, now: number): boolean =>
  hasAdjustments || (since ?? now) < monthOf(now).start;

/**
 * The month that a client's next invoice is most likely for: the last finished one with unbilled time or charges.
 * Failing that it is this month, unless there is only an adjustment or today's time.
 */
export function monthToBill(state: State, client: ClientSummary, now: number): Range {
  const coverage = new Coverage(state, now);
  const { start } = monthOf(now);
  const charged = chargesDue(coverage, client.task.id).map(({ date }) => noonOf(date));
  const worked = unbilledBefore(coverage, client.task.id, start).map(({ last }) => last);
  const earlier = [...worked, ...charged.filter((at) => at < start)];
  if (earlier.length > 0) return monthOf(Math.max(...earlier));
  const hasThisMonth = charged.length > 0 || (!client.hasAdjustments && (client.since ?? now) < dayOf(now).start);
  return monthOf(now, hasThisMonth ? 0 : -1);
}

export const isOverdue = ({ status, dueOn }: Invoice, today: CalendarDate): boolean =>
  status === 'issued' && dueOn !== undefined && dueOn < today;

/** In each currency. `due` and `late` are the unpaid invoices with tax; no invoice is in both. */
export function moneyTotals(
  clients: readonly ClientSummary[],
  state: State,
  today: CalendarDate,
): Record<'unbilled' | 'due' | 'late', Money[]> {
  // A client's summary already has the clients inside it.
  const ids = new Set(clients.map(({ task }) => task.id));
  const outermost = clients.filter(({ task }) => !state.ancestors(task).some(({ id }) => ids.has(id)));
  const unpaid = (areLate: boolean) =>
    state
      .invoices()
      .filter((invoice) => invoice.status === 'issued' && isOverdue(invoice, today) === areLate)
      .map(({ currency, total }) => ({ currency, amount: total }));
  return {
    unbilled: sumsByCurrency(outermost.flatMap(({ unbilled }) => unbilled)),
    due: sumsByCurrency(unpaid(false)),
    late: sumsByCurrency(unpaid(true)),
  };
}
