import { addDays } from 'date-fns/addDays';
import { differenceInCalendarDays } from 'date-fns/differenceInCalendarDays';
import { getDay } from 'date-fns/getDay';
import { getUnixTime } from 'date-fns/getUnixTime';
import { getYear } from 'date-fns/getYear';
import { BadInput } from '../errors/refusal.ts';
import { weekdayNamed } from './calendar.ts';

// Dates with no time and no zone.

/** Such as "2026-06-10". It means the same day in every zone, and sorts correctly as text. */
export type CalendarDate = string;

const twoDigits = (value: number) => String(value).padStart(2, '0');
const dateOf = (year: number, month: number, day: number) => `${year}-${twoDigits(month)}-${twoDigits(day)}`;

/** The local date at an instant. */
export function dateAt(at: number): CalendarDate {
  const date = new Date(at * 1000);
  return dateOf(date.getFullYear(), date.getMonth() + 1, date.getDate());
}

/** The local time of day at an instant, such as "09:30". */
export function timeAt(at: number): string {
  const date = new Date(at * 1000);
  return `${twoDigits(date.getHours())}:${twoDigits(date.getMinutes())}`;
}

const noonDate = (date: CalendarDate) => new Date(`${date}T12:00`);

export const dateAfter = (date: CalendarDate, days: number): CalendarDate =>
  dateAt(getUnixTime(addDays(noonDate(date), days)));

export const daysBetween = (from: CalendarDate, to: CalendarDate): number =>
  differenceInCalendarDays(noonDate(to), noonDate(from));

/** Local noon on a date, for functions that take an instant. */
export const noonOf = (date: CalendarDate): number => getUnixTime(noonDate(date));

/** Checks in UTC, so that a date which one time zone has skipped is still valid there. */
export const isCalendarDate = (value: unknown): value is CalendarDate =>
  typeof value === 'string' &&
  /^(19[7-9]|[2-9]\d\d)\d-\d\d-\d\d$/.test(value) &&
  new Date(value).getUTCDate() === Number(value.slice(8));

const NEAR_DAYS = new Map(Object.entries({ yesterday: -1, today: 0, tomorrow: 1 }));
export const MONTH_NAMES =
  'january february march april may june july august september october november december'.split(' ');

/** Reads "jun 12" or "12 june" as the next such date, which may be today. */
function comingDayOfYear(words: string, today: CalendarDate): CalendarDate | undefined {
  const [, name = '', day] = /^([a-z]{3,}) ?(\d\d?)$/.exec(words.replace(/^(\d\d?) ?([a-z]+)$/, '$2 $1')) ?? [];
  const month = MONTH_NAMES.findIndex((each) => name && each.startsWith(name)) + 1;
  // The 29th of February may be eight years away.
  const years = Array.from({ length: 9 }, (_, ahead) => getYear(noonDate(today)) + ahead);
  return years.map((year) => dateOf(year, month, Number(day))).find((date) => isCalendarDate(date) && date >= today);
}

/** Reads a typed date in the future. A weekday means the next one, which may be today. Undefined if it is no date. */
export function readComingDate(text: string, now: number): CalendarDate | undefined {
  const words = text.trim().toLowerCase().replace(/\s+/g, ' ');
  const today = dateAt(now);
  const weekday = weekdayNamed(words);
  const [, count, unit] = /^(?:in )?(\d{1,4}) ?(d|days?|w|weeks?)$/.exec(words) ?? [];
  const ahead = unit ? Number(count) * (unit.startsWith('w') ? 7 : 1) : NEAR_DAYS.get(words);
  if (ahead !== undefined) return dateAfter(today, ahead);
  if (weekday >= 0) return dateAfter(today, (weekday - getDay(noonDate(today)) + 7) % 7);
  const [year, month = 0, day = 0] = /^(\d{4})[-/](\d\d?)[-/](\d\d?)$/.exec(words)?.slice(1).map(Number) ?? [];
  return year === undefined ? comingDayOfYear(words, today) : [dateOf(year, month, day)].find(isCalendarDate);
}

export function parseComingDate(text: string, now: number): CalendarDate {
  const date = readComingDate(text, now);
  if (date) return date;
  throw new BadInput(
    'bad-date',
    `"${text}" is not a date in a form that is known.`,
    'Write it like tomorrow, fri, "in 3 days" or 2026-06-12.',
  );
}
