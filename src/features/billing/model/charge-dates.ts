import { addMonths, fromUnixTime, getUnixTime } from 'date-fns';
import { type CalendarDate, dateAt, noonOf } from '../../../base/dates/calendar-date.ts';
import type { Charge } from '../../../model/records/terms.ts';
import type { State } from '../../../model/state/state.ts';

// The days on which a charge falls, and which of them an invoice has.

/** Such as "2026-06". */
export const monthOfDate = (date: CalendarDate): string => date.slice(0, 7);

/** Up to and including `last`. A monthly charge on a day that a month lacks falls on that month's last. */
export function datesOf({ date, monthly, keptDates }: Charge, last: CalendarDate): CalendarDate[] {
  if (!monthly || keptDates) return (keptDates ?? [date]).filter((each) => each <= last);
  const dates: CalendarDate[] = [];
  for (let next = date; next <= last; next = dateAt(getUnixTime(addMonths(fromUnixTime(noonOf(date)), dates.length))))
    dates.push(next);
  return dates;
}

/** A monthly charge that has not been ended. */
export const isRecurring = ({ monthly, keptDates }: Charge): boolean => monthly === true && !keptDates;

/** The charge's days that a live invoice has, each with that invoice's number. */
export const billedDatesOf = (state: State, { uid }: Charge): Map<CalendarDate, string> =>
  new Map(
    state
      .invoices()
      .filter(({ status }) => status !== 'void')
      .flatMap(({ lines, number }) =>
        lines.filter(({ charge, adjusts }) => charge === uid && !adjusts).map(({ from }) => [from, number] as const),
      ),
  );

/** Whether any of it is still to be billed, now or later. */
export function isPending(state: State, charge: Charge): boolean {
  const billed = billedDatesOf(state, charge);
  return isRecurring(charge) || (charge.keptDates ?? [charge.date]).some((date) => !billed.has(date));
}
