import { format } from 'date-fns/format';
import { fromUnixTime } from 'date-fns/fromUnixTime';
import { isSameDay } from 'date-fns/isSameDay';
import { isSameMonth } from 'date-fns/isSameMonth';
import { isSameYear } from 'date-fns/isSameYear';
import { lengthOf, type Range } from '../range.ts';
import { dayOf } from './calendar.ts';
import { type CalendarDate, dateAt, daysBetween, noonOf, timeAt } from './calendar-date.ts';
import { formatDuration } from './duration.ts';

const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];
export const isoInstant = (at: number): string => fromUnixTime(at).toISOString();
export const isoRange = (range: Range): { start: string; end: string } => ({
  start: isoInstant(range.start),
  end: isoInstant(range.end),
});

/** The local date, as 2026-06-10. */
export const isoDate = dateAt;

export const formatTime = timeAt;

export const formatWeekday = (at: number): string => format(fromUnixTime(at), 'EEE');
export const formatMonth = (at: number): string => format(fromUnixTime(at), 'MMM');

const yearOf = (at: number) => fromUnixTime(at).getFullYear();
const otherYear = (at: number, now: number) => (yearOf(at) === yearOf(now) ? '' : ` ${yearOf(at)}`);

/** Such as "Jun 10". Hooks print this, and date-fns's `format` would add 20 kB to their bundle. */
const monthAndDay = (at: number) => `${MONTHS[fromUnixTime(at).getMonth()]} ${fromUnixTime(at).getDate()}`;

/** Such as "Wed Jun 10". */
export const formatDay = (at: number, now: number): string =>
  format(fromUnixTime(at), 'EEE MMM d') + otherYear(at, now);

/** Such as "Wed Jun 10 09:30". */
export const formatMoment = (at: number, now: number): string => `${formatDay(at, now)} ${formatTime(at)}`;

/** The days that a range touches: "Dec 25", "Dec 1–25", "Nov 30–Dec 4", "Dec 2025–Jan 2026". */
export function formatDates({ start, end }: Range, now: number): string {
  const lastSecond = Math.max(start, end - 1);
  const [first, last] = [fromUnixTime(start), fromUnixTime(lastSecond)];
  if (!isSameYear(first, last)) return `${format(first, 'MMM yyyy')}–${format(last, 'MMM yyyy')}`;
  const until = isSameDay(first, last) ? '' : `–${isSameMonth(first, last) ? last.getDate() : monthAndDay(lastSecond)}`;
  return monthAndDay(start) + until + otherYear(start, now);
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
