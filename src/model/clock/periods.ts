import { hull, isDisjoint, type Range, sumOf, touching } from '../../base/range.ts';
import type { Task } from '../records/task.ts';
import type { Period } from '../records/time.ts';

// A long task has only its latest periods in `task.periods`, so that it costs no more in its tenth year than in its
// first. These functions read the earlier ones when they are needed. None of them includes time that is on a clock.

type Periods = Pick<Task, 'periods' | 'earlierPeriods'>;

/** Spread this into a task to remove all its periods. */
export const NO_PERIODS: Periods = { periods: [], earlierPeriods: undefined };

/** Spread this into another task to give it all of this one's periods, without reading them. */
export const periodsOf = ({ periods, earlierPeriods }: Task): Periods => ({ periods, earlierPeriods });

export interface ClosedTime extends Range {
  readonly seconds: number;
}

/** The sum of a task's periods, from the first start to the last end. With no periods, it starts at Infinity. */
export const closedTimeOf = ({ earlierPeriods, periods }: Task): ClosedTime => ({
  seconds: (earlierPeriods?.seconds() ?? 0) + sumOf(periods),
  start: (earlierPeriods ?? periods[0])?.start ?? Infinity,
  end: (periods.at(-1) ?? earlierPeriods)?.end ?? -Infinity,
});

/** From the first start to the last end; null if it has no periods. This is cheaper than `closedTimeOf`. */
export const rangeOfPeriods = ({ earlierPeriods, periods }: Task): Range | null =>
  hull([earlierPeriods, periods[0], periods.at(-1)].filter((each) => each !== undefined));

/** The end of its last period; 0 if it has none. */
export const lastEndOf = ({ earlierPeriods, periods }: Task): number => (periods.at(-1) ?? earlierPeriods)?.end ?? 0;

export const hasPeriods = ({ earlierPeriods, periods }: Task): boolean =>
  earlierPeriods !== undefined || periods.length > 0;

/** Whether its periods are in order, with none empty and none overlapping. */
export const hasDisjointPeriods = ({ earlierPeriods, periods }: Task): boolean =>
  isDisjoint(earlierPeriods ? [earlierPeriods, ...periods] : periods);

/** Its periods that overlap a range. */
export function periodsIn({ earlierPeriods, periods }: Task, range: Range): Period[] {
  const recent = touching(periods, range);
  return earlierPeriods ? [...earlierPeriods.overlapping(range), ...recent] : recent;
}

/** The same task, with every period that ends at `from` or later loaded into `periods`, where it can be changed. */
export function withPeriodsLoaded(task: Task, from = -Infinity): Task {
  if (!task.earlierPeriods || task.earlierPeriods.end < from) return task;
  const { unread, periods } = task.earlierPeriods.readAfter(from - 1);
  return { ...task, earlierPeriods: unread, periods: [...periods, ...task.periods] };
}

export const allPeriods = (task: Task): readonly Period[] => withPeriodsLoaded(task).periods;

/** Replaces a task's latest periods. `change` gets at least those that end at `from` or later. */
export function changePeriodsFrom(
  task: Task,
  from: number,
  change: (periods: readonly Period[]) => readonly Period[],
): Task {
  const loaded = withPeriodsLoaded(task, from);
  return { ...loaded, periods: change(loaded.periods) };
}

/** The task with only the periods that cost nothing to read, or the task itself if that is all. Never store it. */
export const withRecentPeriodsOnly = (task: Task): Task =>
  task.earlierPeriods ? { ...task, earlierPeriods: undefined } : task;

/** Two versions of a task, each with `periods` cut down to those that may differ. They are only for comparing. */
export function withoutSharedPast(a: Task, b: Task): [Task, Task] {
  if (a.earlierPeriods === b.earlierPeriods) return [withRecentPeriodsOnly(a), withRecentPeriodsOnly(b)];
  const shared = (a.earlierPeriods && b.earlierPeriods && a.earlierPeriods.sameUntil(b.earlierPeriods)) ?? -Infinity;
  const rest = (task: Task) => withRecentPeriodsOnly(withPeriodsLoaded(task, shared + 1));
  return [rest(a), rest(b)];
}

/** A cheap value whose JSON changes whenever the time, kind or author of a period that starts before `end` does. */
export const stampOfPeriods = ({ earlierPeriods, periods }: Task, end: number): unknown => [
  earlierPeriods?.stamp(),
  periods.filter(({ start }) => start < end).map((each) => [each.start, each.end, each.kind, each.by]),
];
