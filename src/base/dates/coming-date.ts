import { addMonths, getDay, getUnixTime, lastDayOfMonth, startOfMonth } from 'date-fns';
import { getYear } from 'date-fns/getYear';
import { BadInput } from '../errors/refusal.ts';
import { weekdayNamed } from './calendar.ts';
import type { CalendarDate } from './calendar-date.ts';
import { dateAfter, dateAt, dateOf, isCalendarDate, MONTH_NAMES, noonDate, readFullDate } from './calendar-date.ts';

// Dates that lie ahead, as people type them.

const NEAR_DAYS = new Map(Object.entries({ yesterday: -1, today: 0, tomorrow: 1 }));

/** Reads "jun 12" or "12 june" as the next such date, which may be today. */
function comingDayOfYear(words: string, today: CalendarDate): CalendarDate | undefined {
  const [, name = '', day] = /^([a-z]{3,}) ?(\d\d?)$/.exec(words.replace(/^(\d\d?) ?([a-z]+)$/, '$2 $1')) ?? [];
  const month = MONTH_NAMES.findIndex((each) => name && each.startsWith(name)) + 1;
  // The 29th of February may be eight years away.
  const years = Array.from({ length: 9 }, (_, ahead) => getYear(noonDate(today)) + ahead);
  return years.map((year) => dateOf(year, month, Number(day))).find((date) => isCalendarDate(date) && date >= today);
}

/** The first such weekday from a date on, which may be that date. 0 is Sunday. */
export const weekdayFrom = (date: CalendarDate, weekday: number): CalendarDate =>
  dateAfter(date, (weekday - getDay(noonDate(date)) + 7) % 7);

const dateFrom = (date: Date) => dateAt(getUnixTime(date));

/** In a shorter month, the 31st becomes the last day. */
export const monthsAfter = (date: CalendarDate, months: number): CalendarDate =>
  dateFrom(addMonths(noonDate(date), months));

/** "next week" is its first day, and "next fri" is the Friday in that week. */
function readNext(what: string, today: CalendarDate, weekStart: number): CalendarDate | undefined {
  const nextWeek = weekdayFrom(dateAfter(today, 1), weekStart);
  if (what === 'week') return nextWeek;
  if (what === 'month') return dateFrom(startOfMonth(addMonths(noonDate(today), 1)));
  return weekdayNamed(what) < 0 ? undefined : weekdayFrom(nextWeek, weekdayNamed(what));
}

/** Undefined if the text is no date. A weekday means the coming one, which may be today. */
export function readComingDate(text: string, now: number, weekStart = 1): CalendarDate | undefined {
  const words = text.trim().toLowerCase().replace(/\s+/g, ' ');
  const today = dateAt(now);
  if (words.startsWith('next ')) return readNext(words.slice('next '.length), today, weekStart);
  if (words === 'eom') return dateFrom(lastDayOfMonth(noonDate(today)));
  const [, count, unit = ''] = /^(?:in )?(\d{1,4}) ?(d|days?|w|weeks?|months?)$/.exec(words) ?? [];
  if (unit.startsWith('m')) return monthsAfter(today, Number(count));
  const ahead = unit ? Number(count) * (unit.startsWith('w') ? 7 : 1) : NEAR_DAYS.get(words);
  if (ahead !== undefined) return dateAfter(today, ahead);
  if (weekdayNamed(words) >= 0) return weekdayFrom(today, weekdayNamed(words));
  return readFullDate(words) ?? comingDayOfYear(words, today);
}

export function parseComingDate(text: string, now: number, weekStart?: number): CalendarDate {
  const date = readComingDate(text, now, weekStart);
  if (date) return date;
  throw new BadInput(
    'bad-date',
    `"${text}" is not a date in a form that is known.`,
    'Write it like fri, "next week", "in 3 days", eom or 2026-06-12.',
  );
}
