import { addDays } from 'date-fns/addDays';
import { differenceInCalendarDays } from 'date-fns/differenceInCalendarDays';
import { getUnixTime } from 'date-fns/getUnixTime';

// Dates with no time and no zone.

/** Such as "2026-06-10". It means the same day in every zone, and sorts correctly as text. */
export type CalendarDate = string;

const twoDigits = (value: number) => String(value).padStart(2, '0');
export const dateOf = (year: number, month: number, day: number) => `${year}-${twoDigits(month)}-${twoDigits(day)}`;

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

export const noonDate = (date: CalendarDate) => new Date(`${date}T12:00`);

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

export const MONTH_NAMES =
  'january february march april may june july august september october november december'.split(' ');

/** Reads 2026-12-31, 2026/12/31 or 31.12.2026. With slashes and the year last, the order would be a guess. */
export function readFullDate(text: string): CalendarDate | undefined {
  const yearFirst = text.replace(/^(\d\d?)\.(\d\d?)\.(\d{4})$/, '$3-$2-$1');
  const [year = 0, month = 0, day = 0] = /^(\d{4})[-/](\d\d?)[-/](\d\d?)$/.exec(yearFirst)?.slice(1).map(Number) ?? [];
  return [dateOf(year, month, day)].find(isCalendarDate);
}
