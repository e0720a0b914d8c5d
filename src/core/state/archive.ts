import type { Session, Task, Tombstone } from '../model.ts';
import type { ClosedTime } from '../time/older.ts';
import { closedTimeOf } from '../time/older.ts';
import type { Range } from '../time/range.ts';
import { HOUR, hull, lengthOf } from '../time/range.ts';

/** What is known of a segment without reading it. */
export interface SegmentSummary {
  /** Its tasks' ids as runs: first, last, first, last… */
  readonly ids: readonly number[];
  /** The folders that they are in. */
  readonly parents: readonly number[];
  /** The latest revision among them. */
  readonly rev: number;
  readonly hasOpen: boolean;
  readonly hasClock: boolean;
  readonly hasGaps: boolean;
  /** When they have periods, or gaps that are too short to be nights for certain. Null if never. */
  readonly time: Range | null;
}

/** Some of the archive's tasks, which are read together. */
export interface Segment {
  readonly summary: SegmentSummary;
  tasks(): readonly Task[];
  find(id: number): Task | undefined;
  /** Its tasks' own time, by the folder that they are in. */
  timeByParent(): readonly (ClosedTime & { readonly parent: number })[];
}

export type SessionQuery = { id: string } | { task: number } | { recent: true };

/** Everything that has left the head. */
export interface Archive {
  /** The revision at which it was written: nothing in it is newer. */
  readonly rev: number;
  /** Oldest first. */
  segments(): readonly Segment[];
  /** The parent of a folder that any segment's tasks are in. */
  parentOf(folder: number): number | null;
  deleted(): readonly Tombstone[];
  /** It may return more than was asked for, never less. */
  sessions(query: SessionQuery): readonly Session[];
}

const none = () => [];
export const NO_ARCHIVE: Archive = { rev: 0, segments: none, parentOf: () => null, deleted: none, sessions: none };

export function holds({ ids }: SegmentSummary, id: number): boolean {
  if (id > (ids.at(-1) ?? 0)) return false;
  for (let index = 0; index < ids.length && id >= (ids[index] as number); index += 2)
    if (id <= (ids[index + 1] as number)) return true;
  return false;
}

/** A longer gap has a midnight in it, in any zone. */
const LONGEST_DAY = 26 * HOUR;

/** When a task has periods, or gaps that may be no nights. */
export function activeRangeOf({ older = [], periods, gaps }: Task): Range | null {
  const ends = [older[0], older.at(-1), periods[0], periods.at(-1)].filter((each) => each !== undefined);
  return hull(gaps.length > 0 ? [...ends, ...gaps.filter((gap) => lengthOf(gap) <= LONGEST_DAY)] : ends);
}

/** `tasks` are in the order of their ids. */
export function summaryOf(tasks: readonly Task[]): SegmentSummary {
  const ids: number[] = [];
  for (const { id } of tasks) {
    if (ids.at(-1) === id - 1) ids[ids.length - 1] = id;
    else ids.push(id, id);
  }
  return {
    ids,
    parents: [...new Set(tasks.flatMap(({ parent }) => parent ?? []))],
    rev: tasks.reduce((latest, { rev }) => Math.max(latest, rev), 0),
    hasOpen: tasks.some(({ closedAt }) => closedAt === undefined),
    hasClock: tasks.some(({ clock }) => clock),
    hasGaps: tasks.some(({ gaps }) => gaps.length > 0),
    time: hull(tasks.flatMap((task) => activeRangeOf(task) ?? [])),
  };
}

export function addClosedTime<K>(sums: Map<K, ClosedTime>, key: K, { seconds, start, end }: ClosedTime): void {
  const sum = sums.get(key);
  sums.set(
    key,
    sum
      ? { seconds: sum.seconds + seconds, start: Math.min(sum.start, start), end: Math.max(sum.end, end) }
      : { seconds, start, end },
  );
}

export function timeByParentOf(tasks: readonly Task[]): ReturnType<Segment['timeByParent']> {
  const sums = new Map<number, ClosedTime>();
  for (const task of tasks) if (task.parent !== null) addClosedTime(sums, task.parent, closedTimeOf(task));
  return [...sums].map(([parent, time]) => ({ parent, ...time }));
}
