import { differenceInCalendarMonths } from 'date-fns';
import { BadInput } from '../errors/refusal.ts';
import { WEEKDAYS, weekdayNamed } from './calendar.ts';
import type { CalendarDate } from './calendar-date.ts';
import { dateAfter, daysBetween, noonDate } from './calendar-date.ts';
import { monthsAfter, weekdayFrom } from './coming-date.ts';

// How often something repeats: "day", "2 weeks", "month", "year", or a weekday such as "fri".

const STEP = /^(?:([1-9]\d{0,2}) ?)?(day|week|month|year)s?$/;
const ADVERBS = new Map(Object.entries({ daily: 'day', weekly: 'week', monthly: 'month', yearly: 'year' }));

/** The one spelling that is stored, or undefined if the text is no such rule. */
export function readRepeat(text: string): string | undefined {
  const words = text.trim().toLowerCase().replace(/\s+/g, ' ');
  const [, count = '1', unit] = STEP.exec(ADVERBS.get(words) ?? words) ?? [];
  if (unit) return count === '1' ? unit : `${count} ${unit}s`;
  return WEEKDAYS[weekdayNamed(words)]?.slice(0, 3);
}

export function parseRepeat(text: string): string {
  const rule = readRepeat(text);
  if (rule) return rule;
  throw new BadInput('usage', `"${text}" does not say how often.`, 'Write it like day, week, month, "2 weeks" or fri.');
}

/** The first date after `after` of the series that begins at `start`. Each is counted from the start, so the 31st comes back. */
export function repeatAfter(rule: string, start: CalendarDate, after: CalendarDate): CalendarDate {
  const [, count = '1', unit] = STEP.exec(rule) ?? [];
  if (!unit) return weekdayFrom(dateAfter(after, 1), weekdayNamed(rule));
  const isInMonths = unit === 'month' || unit === 'year';
  const step = Number(count) * (unit === 'year' ? 12 : unit === 'week' ? 7 : 1);
  const passed = isInMonths ? differenceInCalendarMonths(noonDate(after), noonDate(start)) : daysBetween(start, after);
  const nth = (index: number) => (isInMonths ? monthsAfter : dateAfter)(start, index * step);
  const last = Math.floor(passed / step);
  return nth(last) > after ? nth(last) : nth(last + 1);
}
