import type { Day } from 'date-fns';
import { addDays } from 'date-fns/addDays';
import { addMonths } from 'date-fns/addMonths';
import { fromUnixTime } from 'date-fns/fromUnixTime';
import { getUnixTime } from 'date-fns/getUnixTime';
import { startOfDay } from 'date-fns/startOfDay';
import { startOfMonth } from 'date-fns/startOfMonth';
import { startOfWeek } from 'date-fns/startOfWeek';
import type { Range } from '../range.ts';

// The local calendar, as `TZ` sets it. `Date` follows that zone without Intl, whose loading alone would add half of
// Node's start-up time to a hook.

// Where a clock change skips midnight, a day starts at 01:00, so both ends are normalised again.
const between = (start: Date, end: Date): Range => ({
  start: getUnixTime(startOfDay(start)),
  end: getUnixTime(startOfDay(end)),
});

/** The day that holds `at`, or the one `offset` days from it. */
export function dayOf(at: number, offset = 0): Range {
  const day = addDays(startOfDay(fromUnixTime(at)), offset);
  return between(day, addDays(day, 1));
}

export function weekOf(at: number, weekStart: number, offset = 0): Range {
  const first = addDays(startOfWeek(fromUnixTime(at), { weekStartsOn: weekStart as Day }), 7 * offset);
  return between(first, addDays(first, 7));
}

export function monthOf(at: number, offset = 0): Range {
  const first = addMonths(startOfMonth(fromUnixTime(at)), offset);
  return between(first, addMonths(first, 1));
}

/** From the start of a range's first day to the end of its last. */
export const wholeDays = ({ start, end }: Range): Range => ({ start: dayOf(start).start, end: dayOf(end - 1).end });

/** Every whole day that the range touches. */
export function daysIn(range: Range): Range[] {
  const days: Range[] = [];
  // Reuse one Date, because creating new ones would be most of the cost of ten years of days.
  const date = startOfDay(fromUnixTime(range.start));
  for (let start = getUnixTime(date); start < range.end; ) {
    date.setHours(24, 0, 0, 0);
    const end = Math.floor(date.getTime() / 1000);
    days.push({ start, end });
    start = end;
  }
  return days;
}

export const WEEKDAYS = ['sunday', 'monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday'];

/** The weekday that a name of three or more letters means, with 0 for Sunday; -1 if there is none. */
export const weekdayNamed = (name: string): number =>
  name.length < 3 ? -1 : WEEKDAYS.findIndex((day) => day.startsWith(name.toLowerCase()));
