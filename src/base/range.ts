/** Half-open: it includes `start` but not `end`. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

export const MINUTE = 60;
export const HOUR = 3600;
/** Use this only for ages. Calendar days vary in length: see dates/calendar.ts. */
export const DAY = 86400;

export const ALL_TIME: Range = { start: 0, end: Infinity };

export const lengthOf = (range: Range): number => range.end - range.start;

export function sumOf(ranges: readonly Range[]): number {
  let seconds = 0;
  for (const range of ranges) seconds += range.end - range.start;
  return seconds;
}

export const byStart = (a: Range, b: Range): number => a.start - b.start;

export const overlaps = (a: Range, b: Range): boolean => a.start < b.end && b.start < a.end;

export function intersect(a: Range, b: Range): Range | null {
  const start = Math.max(a.start, b.start);
  const end = Math.min(a.end, b.end);
  return start < end ? { start, end } : null;
}

/** Whether the ranges are sorted, with none empty and none overlapping. */
export const isDisjoint = (ranges: readonly Range[]): boolean =>
  ranges.every(({ start, end }, index) => start < end && (index === 0 || start >= (ranges[index - 1] as Range).end));

/** The range from the first start to the last end; null if that is empty. */
export function hull(ranges: readonly Range[]): Range | null {
  let start = Infinity;
  let end = -Infinity;
  for (const range of ranges) {
    if (range.start < start) start = range.start;
    if (range.end > end) end = range.end;
  }
  return start < end ? { start, end } : null;
}

/** Merges ranges into sorted ones that neither overlap nor touch. */
export function union(ranges: readonly Range[]): Range[] {
  const merged: { start: number; end: number }[] = [];
  for (const { start, end } of ranges.toSorted(byStart)) {
    const last = merged[merged.length - 1];
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else if (start < end) merged.push({ start, end });
  }
  return merged;
}

/** The index of the first member of a sorted, disjoint list that ends after `at`. */
export function firstEndingAfter(sorted: readonly Range[], at: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] as Range).end <= at) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The members of a sorted, disjoint list that overlap `range`. */
export function touching<T extends Range>(sorted: readonly T[], range: Range): T[] {
  const found: T[] = [];
  let index = firstEndingAfter(sorted, range.start);
  for (let next = sorted[index]; next && next.start < range.end; next = sorted[++index]) found.push(next);
  return found;
}

/** The parts of a sorted, disjoint list that lie inside `range`. */
export const clip = (sorted: readonly Range[], range: Range): Range[] =>
  touching(sorted, range).flatMap((each) => intersect(each, range) ?? []);

/** What is left of `range` outside the sorted, disjoint `holes`. */
export function subtract(range: Range, holes: readonly Range[]): Range[] {
  const left: Range[] = [];
  let start = range.start;
  for (const hole of touching(holes, range)) {
    if (hole.start > start) left.push({ start, end: hole.start });
    start = hole.end;
  }
  if (start < range.end) left.push({ start, end: range.end });
  return left;
}

/** What is left of several ranges outside the sorted, disjoint `holes`. */
export const without = (ranges: readonly Range[], holes: readonly Range[]): Range[] =>
  ranges.flatMap((range) => subtract(range, holes));

/** The member of a sorted, disjoint list that holds an instant. */
export function holding<T extends Range>(sorted: readonly T[], at: number): T | undefined {
  const found = sorted[firstEndingAfter(sorted, at)];
  return found && found.start <= at ? found : undefined;
}

export const widened = ({ start, end }: Range, margin: number): Range => ({ start: start - margin, end: end + margin });
