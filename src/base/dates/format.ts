import { fromUnixTime } from 'date-fns';
import { lengthOf, type Range } from '../range.ts';
import { dayOf } from './calendar.ts';
import { type CalendarDate, dateAt, daysBetween, noonOf, timeAt } from './calendar-date.ts';
import { formatDuration } from './duration.ts';

const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];
const DAYS = ['Sun', 'Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat'];

export const isoInstant = (at: number): string => fromUnixTime(at).toISOString();
export const isoRange = (range: Range): { start: string; end: string } => ({
  start: isoInstant(range.start),
  end: isoInstant(range.end),
});

/** The local date, as 2026-06-10. */
export const isoDate = dateAt;

export const formatTime = timeAt;

export const formatWeekday = (at: number): string => DAYS[fromUnixTime(at).getDay()] as string;
export const formatMonth = (at: number): string => MONTHS[fromUnixTime(at).getMonth()] as string;

const yearOf = (at: number) => fromUnixTime(at).getFullYear();
const dateOf = (at: number) => fromUnixTime(at).getDate();
const monthAndDay = (at: number) => `${formatMonth(at)} ${dateOf(at)}`;
const otherYear = (at: number, now: number) => (yearOf(at) === yearOf(now) ? '' : ` ${yearOf(at)}`);

/** Such as "Wed Jun 10". */
export const formatDay = (at: number, now: number): string =>
  `${formatWeekday(at)} ${monthAndDay(at)}${otherYear(at, now)}`;

/** Such as "Wed Jun 10 09:30". */
export const formatMoment = (at: number, now: number): string => `${formatDay(at, now)} ${formatTime(at)}`;

/** The days that a range touches: "Dec 25", "Dec 1–25", "Nov 30–Dec 4", "Dec 2025–Jan 2026". */
export function formatDates(range: Range, now: number): string {
  const first = range.start;
  const last = Math.max(first, range.end - 1);
  if (yearOf(first) !== yearOf(last))
    return `${formatMonth(first)} ${yearOf(first)}–${formatMonth(last)} ${yearOf(last)}`;
  const sameMonth = formatMonth(first) === formatMonth(last);
  const rest = !sameMonth ? `–${monthAndDay(last)}` : dateOf(first) === dateOf(last) ? '' : `–${dateOf(last)}`;
  return monthAndDay(first) + rest + otherYear(first, now);
}

/** A range's times, with their days unless it lies within today: "09:30–13:00", "Jun 9 18:00–Jun 10 09:00". */
export function formatTimes(range: Range, now: number, dash = '–'): string {
  const day = dayOf(range.start);
  const dated = (at: number) => `${monthAndDay(at)}${otherYear(at, now)} ${formatTime(at)}`;
  if (range.end > day.end) return dated(range.start) + dash + dated(range.end);
  const isToday = now >= day.start && now < day.end;
  return (
    (isToday ? formatTime(range.start) : dated(range.start)) +
    dash +
    (range.end === day.end ? '24:00' : formatTime(range.end))
  );
}

/** Such as "09:30–13:00 (3h 30m)". */
export const formatStretch = (range: Range, now: number): string =>
  `${formatTimes(range, now)} (${formatDuration(lengthOf(range))})`;

/** "today", "tomorrow", "yesterday", a weekday within the coming week, else "Jun 19". */
export function formatNearDate(date: CalendarDate, now: number): string {
  const ahead = daysBetween(dateAt(now), date);
  const at = noonOf(date);
  const near = ['yesterday', 'today', 'tomorrow'][ahead + 1];
  return near ?? (ahead > 0 && ahead < 7 ? formatWeekday(at) : formatDates({ start: at, end: at }, now));
}
