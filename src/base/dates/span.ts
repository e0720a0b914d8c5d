import { BadInput } from '../errors/refusal.ts';
import { DAY, type Range } from '../range.ts';
import { dayOf, monthOf, weekOf } from './calendar.ts';
import { parseDay } from './when.ts';

export const SPANS: Record<string, (now: number, weekStart: number) => Range> = {
  today: (now) => dayOf(now),
  yesterday: (now) => dayOf(now, -1),
  week: (now, weekStart) => weekOf(now, weekStart),
  'last-week': (now, weekStart) => weekOf(now, weekStart, -1),
  month: (now) => monthOf(now),
  'last-month': (now) => monthOf(now, -1),
};

/** From one date to another, both included. */
export function parseDays(from: string, to: string, now: number): Range {
  const range = { start: parseDay(from, now).start, end: parseDay(to, now).end };
  if (range.end <= range.start)
    throw new BadInput('bad-range', `The last date, ${to}, is before the first, ${from}.`, 'Swap them.');
  if (range.end - range.start > 36_600 * DAY)
    throw new BadInput('bad-range', 'That is more than 100 years.', 'Check the years.');
  return range;
}
