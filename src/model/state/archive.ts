import type { Range } from '../../base/range.ts';
import { hull } from '../../base/range.ts';
import { closedTimeOf, rangeOfPeriods } from '../clock/periods.ts';
import type { Cost } from '../records/cost.ts';
import type { Tombstone } from '../records/head.ts';
import type { ImportedTask } from '../records/imports.ts';
import type { Invoice } from '../records/invoice.ts';
import type { Session } from '../records/session.ts';
import { hasClock, type Task } from '../records/task.ts';
import type { Unassigned } from '../records/time.ts';

/** What is known of a segment without reading it. */
export interface SegmentSummary {
  /** The ids of its tasks, as runs: first, last, first, last… */
  readonly ids: readonly number[];
  /** The folders that its tasks are in. */
  readonly parents: readonly number[];
  /** The latest revision among its tasks. */
  readonly rev: number;
  readonly hasOpen: boolean;
  readonly hasClock: boolean;
  readonly hasTerms: boolean;
  readonly gaps: number;
  /** The latest `lastFinishOf` among its tasks. */
  readonly lastFinish: number;
  /** The range around all their periods and gaps; null if they have none. */
  readonly time: Range | null;
}

/** Some of the archive's tasks, which are read together. */
export interface Segment {
  readonly summary: SegmentSummary;
  tasks(): readonly Task[];
  /** The same tasks with only their names and positions, which is quicker to read. */
  names(): readonly Task[];
  find(id: number): Task | undefined;
}

export type SessionQuery = { id: string } | { task: number } | { recent: true };

/** Everything that has left the head. The store implements it, and reads each part on demand. */
export interface Archive {
  /** The revision at which it was written. Nothing in it is newer. */
  readonly rev: number;
  /** No task in it has time or a gap after this instant. */
  readonly timeEnd: number;
  /** No unassigned time in it ends after this instant. */
  readonly unassignedEnd: number;
  unassigned(): readonly Unassigned[];
  /** Oldest first. */
  segments(): readonly Segment[];
  /** The segments with open tasks. Most commands need no others, and listing these does not read the rest. */
  openSegments(): readonly Segment[];
  /** For each segment, what `timeByParentOf` gives for its tasks. */
  timeByParent(): readonly (readonly number[])[];
  /** The parent of a folder that holds archived tasks. */
  parentOf(folder: number): number | null;
  deleted(): readonly Tombstone[];
  invoices(): readonly Invoice[];
  imports(): readonly ImportedTask[];
  costs(): readonly Cost[];
  /** The sessions that match, and possibly others too. */
  sessions(query: SessionQuery): readonly Session[];
}

const none = () => [];
export const NO_ARCHIVE: Archive = {
  rev: 0,
  timeEnd: 0,
  unassignedEnd: 0,
  unassigned: none,
  segments: none,
  openSegments: none,
  timeByParent: none,
  parentOf: () => null,
  deleted: none,
  invoices: none,
  imports: none,
  costs: none,
  sessions: none,
};

export function hasTaskId({ ids }: SegmentSummary, id: number): boolean {
  if (id > (ids.at(-1) ?? 0)) return false;
  for (let index = 0; index < ids.length && id >= (ids[index] as number); index += 2)
    if (id <= (ids[index + 1] as number)) return true;
  return false;
}

/** The range around a task's periods and gaps. */
export const activeRangeOf = (task: Task): Range | null =>
  hull([rangeOfPeriods(task), task.gaps[0], task.gaps.at(-1)].filter((each) => each != null));

/** When a task was closed or one of its items done, whichever came last; 0 if never. */
export const lastFinishOf = ({ closedAt = 0, items }: Task): number =>
  items.reduce((last, { doneAt = 0 }) => Math.max(last, doneAt), closedAt);

/** `tasks` must be sorted by id. */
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
    hasClock: tasks.some(hasClock),
    hasTerms: tasks.some(({ terms }) => terms),
    gaps: tasks.reduce((count, { gaps }) => count + gaps.length, 0),
    lastFinish: tasks.reduce((last, task) => Math.max(last, lastFinishOf(task)), 0),
    time: hull(tasks.flatMap((task) => activeRangeOf(task) ?? [])),
  };
}

export type TimeByFolder = Map<number, { seconds: number; start: number; end: number }>;

/** Adds to a folder's time. If `seconds` is 0, `start` and `end` are ignored. */
export function addTime(sums: TimeByFolder, folder: number, seconds: number, start: number, end: number): void {
  const sum = sums.get(folder) ?? { seconds: 0, start: Infinity, end: -Infinity };
  sums.set(folder, sum);
  if (seconds === 0) return;
  sum.seconds += seconds;
  if (start < sum.start) sum.start = start;
  if (end > sum.end) sum.end = end;
}

/**
 * A flat list with four numbers for each folder of these tasks: id, seconds, start and end. With no time, the last
 * three are 0.
 */
export function timeByParentOf(tasks: readonly Task[]): number[] {
  const sums: TimeByFolder = new Map();
  for (const task of tasks) {
    const { seconds, start, end } = closedTimeOf(task);
    if (task.parent !== null) addTime(sums, task.parent, seconds, start, end);
  }
  return [...sums].flatMap(([parent, { seconds, start, end }]) =>
    seconds ? [parent, seconds, start, end] : [parent, 0, 0, 0],
  );
}
