import { HOUR, hull, intersect, lengthOf, MINUTE, type Range, subtract, union } from '../../../base/range.ts';

const LEAST_FREE = 5 * MINUTE;

/**
 * Where forgotten work is likeliest to belong: a break in the day's work, the one after `near` if there is one.
 * Without a break it is an hour next to the work, or the first hour of a working day.
 */
export function freeStretch(day: Range, work: readonly Range[], now: number, near?: Range): Range | undefined {
  const past = { start: day.start, end: Math.min(now, day.end) };
  const isToday = now < day.end;
  const usable = (ranges: readonly Range[]) =>
    ranges.flatMap((range) => intersect(range, past) ?? []).filter((range) => lengthOf(range) >= LEAST_FREE);
  const hourFrom = (start: number) => ({ start, end: start + HOUR });
  const worked = hull(work);
  if (!worked) return usable([hourFrom(isToday ? now - HOUR : day.start + 9 * HOUR)])[0];
  const breaks = usable(subtract({ start: worked.start, end: isToday ? now : worked.end }, union(work)));
  return (
    breaks.find(({ start }) => near && start >= near.end) ??
    breaks.at(-1) ??
    usable([hourFrom(worked.end), hourFrom(worked.start - HOUR)])[0]
  );
}
