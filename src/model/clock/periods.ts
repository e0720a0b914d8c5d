import type { Range } from '../../base/range.ts';
import { firstEndingAfter, sumOf, touching } from '../../base/range.ts';
import type { Task } from '../records/task.ts';
import type { Period } from '../records/time.ts';

// A task's oldest periods may lie in files of their own, so that it costs no more to work on in its tenth year than in
// its first. Whatever may look further back than `task.periods` goes through these.

export interface ClosedTime extends Range {
  readonly seconds: number;
}

/** The sum of a task's periods, from the first start to the last end. With none, it starts at Infinity. */
export function closedTimeOf({ older, periods }: Task): ClosedTime {
  const last = older?.at(-1);
  return {
    seconds: (last?.secondsSoFar() ?? 0) + sumOf(periods),
    start: (older?.[0] ?? periods[0])?.start ?? Infinity,
    end: (periods.at(-1) ?? last)?.end ?? -Infinity,
  };
}

export const hasPeriods = ({ older, periods }: Task): boolean => older !== undefined || periods.length > 0;

/** The end of its last period; 0 if it has none. */
export const lastEndOf = ({ older, periods }: Task): number => (periods.at(-1) ?? older?.at(-1))?.end ?? 0;

/** Its periods that overlap a range. */
export function periodsIn({ older, periods }: Task, range: Range): Period[] {
  const recent = touching(periods, range);
  return older ? [...touching(older, range).flatMap((file) => touching(file.periods(), range)), ...recent] : recent;
}

function keepingFiles(task: Task, count: number): Task {
  const { older = [] } = task;
  if (count >= older.length) return task;
  const periods = [...older.slice(count).flatMap((file) => file.periods()), ...task.periods];
  return { ...task, older: count > 0 ? older.slice(0, count) : undefined, periods };
}

/** The same task, with every period that ends at `from` or later among its `periods`, where it can be changed. */
export const withOlder = (task: Task, from = -Infinity): Task =>
  keepingFiles(task, firstEndingAfter(task.older ?? [], from - 1));

export const allPeriods = (task: Task): readonly Period[] => withOlder(task).periods;

/** Two versions of a task, with no difference between them left in their files. */
export function withSameFiles(a: Task, b: Task): [Task, Task] {
  if (a.older === b.older) return [a, b];
  const differs = (a.older ?? []).findIndex(({ file }, index) => file !== b.older?.[index]?.file);
  const shared = differs < 0 ? (a.older?.length ?? 0) : differs;
  return [keepingFiles(a, shared), keepingFiles(b, shared)];
}
