import { BadInput } from '../errors/refusal.ts';
import { weekdayNamed } from './calendar.ts';

// Dates with no time and no zone.

/** Such as "2026-06-10". It means the same day in every zone, and sorts correctly as text. */
export type CalendarDate = string;

const DAY_MS = 86_400_000;

const twoDigits = (value: number) => String(value).padStart(2, '0');
const written = (year: number, month: number, day: number) => `${year}-${twoDigits(month)}-${twoDigits(day)}`;

/** The local date at an instant. */
export function dateAt(at: number): CalendarDate {
  const date = new Date(at * 1000);
  return written(date.getFullYear(), date.getMonth() + 1, date.getDate());
}

/** The local time of day at an instant, such as "09:30". */
export function timeAt(at: number): string {
  const date = new Date(at * 1000);
  return `${twoDigits(date.getHours())}:${twoDigits(date.getMinutes())}`;
}

export function dateAfter(date: CalendarDate, days: number): CalendarDate {
  const later = new Date(Date.parse(date) + days * DAY_MS);
  return written(later.getUTCFullYear(), later.getUTCMonth() + 1, later.getUTCDate());
}

export const daysBetween = (from: CalendarDate, to: CalendarDate): number =>
  (Date.parse(to) - Date.parse(from)) / DAY_MS;

/** 0 is Sunday. */
export const weekdayOf = (date: CalendarDate): number => new Date(date).getUTCDay();

/** Local noon on a date, for functions that take an instant. */
export const noonOf = (date: CalendarDate): number => new Date(`${date}T12:00`).getTime() / 1000;

export const isCalendarDate = (value: unknown): value is CalendarDate =>
  typeof value === 'string' && /^(19[7-9]|[2-9]\d\d)\d-\d\d-\d\d$/.test(value) && dateAfter(value, 0) === value;

const NEAR_DAYS = new Map(Object.entries({ yesterday: -1, today: 0, tomorrow: 1 }));
export const MONTH_NAMES =
  'january february march april may june july august september october november december'.split(' ');

/** Reads "jun 12" or "12 june" as the next such date, which may be today. */
function comingDayOfYear(words: string, today: CalendarDate): CalendarDate | undefined {
  const [, name = '', day] = /^([a-z]{3,}) ?(\d\d?)$/.exec(words.replace(/^(\d\d?) ?([a-z]+)$/, '$2 $1')) ?? [];
  const month = MONTH_NAMES.findIndex((each) => name && each.startsWith(name)) + 1;
  // The 29th of February may be eight years away.
  const years = Array.from({ length: 9 }, (_, ahead) => Number(today.slice(0, 4)) + ahead);
  return years.map((year) => written(year, month, Number(day))).find((date) => isCalendarDate(date) && date >= today);
}

/** Reads a typed date in the future. A weekday means the next one, which may be today. Undefined if it is no date. */
export function readComingDate(text: string, now: number): CalendarDate | undefined {
  const words = text.trim().toLowerCase().replace(/\s+/g, ' ');
  const today = dateAt(now);
  const weekday = weekdayNamed(words);
  const [, count, unit] = /^(?:in )?(\d{1,4}) ?(d|days?|w|weeks?)$/.exec(words) ?? [];
  const ahead = unit ? Number(count) * (unit.startsWith('w') ? 7 : 1) : NEAR_DAYS.get(words);
  if (ahead !== undefined) return dateAfter(today, ahead);
  if (weekday >= 0) return dateAfter(today, (weekday - weekdayOf(today) + 7) % 7);
  const [year, month = 0, day = 0] = /^(\d{4})[-/](\d\d?)[-/](\d\d?)$/.exec(words)?.slice(1).map(Number) ?? [];
  return year === undefined ? comingDayOfYear(words, today) : [written(year, month, day)].find(isCalendarDate);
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
