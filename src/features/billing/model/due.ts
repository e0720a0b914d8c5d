import { dayOf, monthOf } from '../../../base/dates/calendar.ts';
import type { CalendarDate } from '../../../base/dates/calendar-date.ts';
import type { Range } from '../../../base/range.ts';
import type { Invoice } from '../../../model/records/invoice.ts';
import type { State } from '../../../model/state/state.ts';
import type { ClientSummary } from './clients.ts';
import { Ledger } from './ledger.ts';
import { unbilledBefore } from './unbilled.ts';

/** It has unbilled time in a month that is over, or an adjustment. */
export const isDue = ({ since, hasAdjustments }: ClientSummary, now: number): boolean =>
  hasAdjustments || (since ?? now) < monthOf(now).start;

/**
 * The month that a client's next invoice is likeliest to be for: the last that is over and has unbilled time. Failing
 * that, an adjustment goes alone, and with none, it is this month so far.
 */
export function monthToBill(state: State, client: ClientSummary, now: number): Range {
  const owed = unbilledBefore(new Ledger(state, now), client.task.id, monthOf(now).start).at(-1);
  if (owed) return monthOf(owed.last);
  return monthOf(now, !client.hasAdjustments && (client.since ?? now) < dayOf(now).start ? 0 : -1);
}

export const isOverdue = ({ status, dueOn }: Invoice, today: CalendarDate): boolean =>
  status === 'issued' && dueOn !== undefined && dueOn < today;
