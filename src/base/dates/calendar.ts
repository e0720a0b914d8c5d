import {
  addDays,
  addMonths,
  type Day,
  fromUnixTime,
  getUnixTime,
  startOfDay,
  startOfMonth,
  startOfWeek,
} from 'date-fns';
import type { Range } from '../range.ts';

// The local calendar, as `TZ` sets it. Plain dates follow that zone without loading Intl, which alone
// would cost a hook half as much again as starting Node.

// Where a clock change skips midnight a day starts at 01:00, so the start is found anew after every step.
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
  // One date is stepped in place: making new ones is most of what ten years of days would cost.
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

/** The weekday, 0 for Sunday, that a name of three letters or more means; else -1. */
export const weekdayNamed = (name: string): number =>
  name.length < 3 ? -1 : WEEKDAYS.findIndex((day) => day.startsWith(name.toLowerCase()));
