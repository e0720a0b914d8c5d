import { format } from 'date-fns/format';
import { fromUnixTime } from 'date-fns/fromUnixTime';
import { getDay } from 'date-fns/getDay';
import { getUnixTime } from 'date-fns/getUnixTime';
import { parseISO } from 'date-fns/parseISO';
import { BadInput } from '../errors/refusal.ts';
import { DAY, type Range } from '../range.ts';
import { dayOf, weekdayNamed } from './calendar.ts';
import type { CalendarDate } from './calendar-date.ts';
import { noonOf, readFullDate } from './calendar-date.ts';
import { readComingDate } from './coming-date.ts';
import { readDuration } from './duration.ts';
import { isoDate } from './format.ts';

const TIME_EXAMPLES = 'Write it like 9:30, 2pm, "yesterday 14:00", "mon 9am", "45m ago" or "2026-06-10 14:00".';
const DATE_EXAMPLES = 'Write it like 2026-06-10, today, yesterday or mon.';

const tidy = (text: string) => text.trim().toLowerCase().replace(/\s+/g, ' ');

/** Reads a time of day as seconds after midnight. A bare "9" is rejected, because it could be am or pm. */
export function readTimeOfDay(words: string): number | undefined {
  if (words === 'noon') return 12 * 3600;
  const match = /^(\d{1,2})(?:[:.]([0-5]\d)(?::([0-5]\d)(?:[.,]\d+)?)?)? ?(?:([ap])\.?m?\.?)?$/.exec(words);
  if (!match) return undefined;
  const [, hourText, minutes, seconds = 0, half] = match;
  const hour = Number(hourText);
  const rest = Number(minutes ?? 0) * 60 + Number(seconds);
  if (half) return hour >= 1 && hour <= 12 ? ((hour % 12) + (half === 'p' ? 12 : 0)) * 3600 + rest : undefined;
  return minutes !== undefined && hour * 3600 + rest <= DAY ? hour * 3600 + rest : undefined;
}

/** Minutes after midnight. */
export function parseTimeOfDay(text: string): number {
  const seconds = readTimeOfDay(tidy(text));
  if (seconds === undefined)
    throw new BadInput('bad-time', `"${text}" is not a time of day.`, 'Write it like 15:00 or 3pm.');
  return Math.floor(seconds / 60) % (24 * 60);
}

function readDay(words: string, now: number): Range | undefined {
  if (words === 'today') return dayOf(now);
  if (words === 'yesterday') return dayOf(now, -1);
  const weekday = weekdayNamed(words);
  if (weekday >= 0) return dayOf(now, -((getDay(fromUnixTime(now)) - weekday + 7) % 7));
  const date = readFullDate(words);
  return date === undefined ? undefined : dayOf(noonOf(date));
}

const offsetAt = (at: number) => -Math.round(fromUnixTime(at).getTimezoneOffset() * 60);

/**
 * The instants at which the wall clock shows this time on this day. Around a clock change there may be none, or two.
 */
function instantsOf(day: Range, timeOfDay: number): number[] {
  if (timeOfDay === DAY) return [day.end];
  const wall = Math.floor((day.start + offsetAt(day.start)) / DAY) * DAY + timeOfDay;
  const offsets = new Set([offsetAt(day.start - 1), offsetAt(day.end)]);
  return [...offsets].map((offset) => wall - offset).filter((at) => at + offsetAt(at) === wall);
}

/** The local offset from UTC at an instant, such as "+02:00". */
export const offsetText = (at: number): string => format(fromUnixTime(at), 'xxx');

function onlyInstant(text: string, day: Range, timeOfDay: number): number {
  const [first, second] = instantsOf(day, timeOfDay);
  if (first === undefined) {
    throw new BadInput(
      'no-such-time',
      `There is no such time as "${text}": the clocks went forward over it.`,
      'Pick a time before or after the change.',
    );
  }
  // East of Greenwich, 1970 began before the earliest instant that the store can hold.
  if (first < 0) throw new BadInput('bad-time', `"${text}" is before 1970 in UTC.`, 'Check the year.');
  if (second === undefined) return first;
  const withOffset = (at: number) => format(fromUnixTime(at), "yyyy-MM-dd'T'HH:mmxxx");
  throw new BadInput(
    'ambiguous-time',
    `There are two such times as "${text}": the clocks went back over it.`,
    `Give an offset: ${withOffset(first)} or ${withOffset(second)}`,
  );
}

/** Reads an ISO instant, which must have a UTC offset. */
export function readInstant(text: string): number | undefined {
  // A fast path, since exports have these by the hundred thousand. It stops at day 28, which every month has.
  const plain = /^(2\d{3})-?(0[1-9]|1[0-2])-?(0[1-9]|1\d|2[0-8])T([01]\d|2[0-3]):?([0-5]\d):?([0-5]\d)Z$/.exec(text);
  if (plain) {
    const part = (index: number) => Number(plain[index]);
    return Date.UTC(part(1), part(2) - 1, part(3), part(4), part(5), part(6)) / 1000;
  }
  const iso = text
    .trim()
    .toUpperCase()
    .replace(/ (?=[+-]\d|Z$)/, '');
  if (!/^\d{4}-?\d\d-?\d\d[T ]\d\d:?\d\d(:?\d\d([.,]\d+)?)?(Z|[+-]([01]\d|2[0-3])(:?[0-5]\d)?)$/.test(iso))
    return undefined;
  const at = getUnixTime(parseISO(iso));
  return at >= 0 ? at : undefined;
}

/** Parses a moment as people type it. A time with no day is on the same day as `near`. */
export function parseWhen(text: string, now: number, near = now): number {
  const words = tidy(text);
  if (words === 'now') return now;
  const ago = words.endsWith(' ago') ? readDuration(words.slice(0, -4)) : undefined;
  if (ago !== undefined && ago <= now) return now - ago;
  const instant = readInstant(text);
  if (instant !== undefined) return instant;

  const bare = readTimeOfDay(words);
  if (bare !== undefined) return onlyInstant(text, dayOf(near), bare);
  const [, dayWords = '', timeWords = ''] = /^([a-z]+(?= |,)|[\d/-]+)(?:,? (?:at )?|t)(.+)$/.exec(words) ?? [];
  const day = readDay(dayWords, now);
  const timeOfDay = readTimeOfDay(timeWords);
  if (day && timeOfDay !== undefined) return onlyInstant(text, day, timeOfDay);

  let cause = 'is not a date and time that exists';
  if (/^([a-z]+ |[\d-]+ )?\d{1,2}$/.test(words)) cause = 'is ambiguous: it needs minutes, or am or pm';
  else if (/^\d{1,2}[/.-]\d{1,2}[/.-]\d/.test(words)) cause = 'is ambiguous: the day or the month could come first';
  else if (readDay(words, now)) cause = 'names a day but no time';
  throw new BadInput('bad-time', `"${text}" ${cause}.`, TIME_EXAMPLES);
}

/** Like `parseWhen`, but a time with no day is the first such time from `after` on. */
export function parseWhenAfter(text: string, now: number, after: number): number {
  const timeOfDay = readTimeOfDay(tidy(text));
  if (timeOfDay === undefined) return parseWhen(text, now);
  // Choose the day first, so that a clock change earlier on the day of `after` does not cause a refusal.
  const hasPassed =
    timeOfDay < (after + offsetAt(after)) % DAY && instantsOf(dayOf(after), timeOfDay).every((at) => at < after);
  return onlyInstant(text, dayOf(after, hasPassed ? 1 : 0), timeOfDay);
}

/** Parses the time to backdate to. A bare duration means that long ago. */
export function parseSince(text: string, now: number): number {
  const ago = /[hms]/i.test(text) ? readDuration(text) : undefined;
  return ago === undefined ? parseWhen(text, now) : now - ago;
}

/** Parses the end of a hold: a duration from now, or the next such time of day. */
export function parseHoldEnd(text: string, now: number): number {
  const seconds = /[hms]/i.test(text) ? readDuration(text) : undefined;
  return seconds === undefined ? parseWhenAfter(text.replace(/^\s*until /i, ''), now, now) : now + seconds;
}

/** A whole local day. */
export function parseDay(text: string, now: number): Range {
  const day = readDay(tidy(text), now);
  if (!day) throw new BadInput('bad-date', `"${text}" is not a date that exists.`, DATE_EXAMPLES);
  return day;
}

/** Parses a start date, which may be past or future. A weekday means the most recent one. */
export function parseFirstDay(text: string, now: number): CalendarDate {
  const isPast = readDay(tidy(text), now) !== undefined;
  return (isPast ? undefined : readComingDate(text, now)) ?? isoDate(parseDay(text, now).start);
}

/** In a period that crosses midnight, a bare time takes the nearer day: for 23:00 to 01:00, "0:15" is on the second. */
function parseStart(text: string, period: Range, now: number): number {
  const midnight = dayOf(period.start).end;
  const earlierBy = period.start - dayOf(period.start).start - (readTimeOfDay(tidy(text)) ?? DAY);
  return parseWhen(text, now, period.end > midnight && earlierBy > DAY / 2 ? midnight : period.start);
}

/** Parses a period's new ends. An end that is not given stays, and a time with no day is on the period's day. */
export function parseEnds(from: string | undefined, to: string | undefined, period: Range, now: number): Range {
  const start = from === undefined ? period.start : parseStart(from, period, now);
  if (to === undefined) return { start, end: period.end };
  if (period.end <= dayOf(period.start).end) return { start, end: parseWhen(to, now, start) };
  return { start, end: parseWhenAfter(to, now, start) };
}
