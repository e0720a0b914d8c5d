import { dayOf } from '../../base/dates/calendar.ts';
import { addTo } from '../../base/grouped.ts';
import { byStart, lengthOf, overlaps, type Range } from '../../base/range.ts';
import { periodsAt, spanOfUnassigned } from '../clock/clock.ts';
import { sourceOf, tailStartOf } from '../clock/source.ts';
import type { DaySum, Sources, TaskSum } from '../records/sums.ts';
import { type Task, workIdOf } from '../records/task.ts';
import { type Period, TIME_SOURCES } from '../records/time.ts';
import type { State } from '../state/state.ts';
import { EPSILON, type Evidence, evidenceIn, type Slice, type Slicing, slicesOf, sumOfShares } from './slices.ts';
import { noSources } from './sums.ts';

/**
 * Rounds parts so that they add up to `whole`. Leftover seconds go to the largest remainders, then to the lowest ranks.
 */
export function wholeSeconds(exact: readonly number[], whole: number, rankOf = (index: number) => index): number[] {
  const parts = exact.map((part) => Math.floor(part + EPSILON));
  const spare = whole - parts.reduce((sum, part) => sum + part, 0);
  if (spare === 0) return parts;
  const remainder = (index: number) => Math.round(((exact[index] as number) - (parts[index] as number)) / EPSILON);
  const roundedUp = new Set(
    [...parts.keys()].sort((a, b) => remainder(b) - remainder(a) || rankOf(a) - rankOf(b)).slice(0, spare),
  );
  return parts.map((part, index) => part + Number(roundedUp.has(index)));
}

/**
 * Unrounded seconds, indexed like `TIME_SOURCES`, followed by the seconds entered by agents. This is an array because
 * one fraction in a `Sources` object makes V8 box the fields of all of them, which slows a long report by a third.
 */
type ExactSources = number[];

const [TAIL, BY_AGENT] = [TIME_SOURCES.indexOf('tail'), TIME_SOURCES.length];

function addSlice(exact: ExactSources, slice: Range, period: Period, share: number): void {
  const add = (index: number, seconds: number) => {
    exact[index] = (exact[index] ?? 0) + share * seconds;
  };
  const tail = Math.max(0, slice.end - Math.max(slice.start, tailStartOf(period)));
  add(TAIL, tail);
  add(TIME_SOURCES.indexOf(sourceOf(period)), lengthOf(slice) - tail);
  if (period.by !== undefined) add(BY_AGENT, lengthOf(slice));
}

function roundedSources(exact: ExactSources, whole: number): Sources {
  const parts = wholeSeconds(
    TIME_SOURCES.map((_, index) => exact[index] ?? 0),
    whole,
  );
  const sources = noSources();
  for (const [index, source] of TIME_SOURCES.entries()) sources[source] = parts[index] as number;
  sources.byAgent = Math.round(exact[BY_AGENT] ?? 0);
  return sources;
}

interface ExactSum {
  readonly task: Task;
  focus: number;
  share: number;
  total: number;
  readonly sources: ExactSources;
  readonly totalSources: ExactSources;
}

/** The ids of the folders above a task. */
type FoldersOf = (task: Task) => readonly number[];

function sumOfSlices(day: Range, slices: readonly Slice[], foldersOf: FoldersOf): DaySum {
  const sums = new Map<Task, ExactSum>();
  const folders = new Map<number, { id: number; focus: number; elapsed: number; end: number }>();
  let [elapsed, worked] = [0, 0];
  for (const slice of slices) {
    if (slice.tasks.length === 0) continue;
    const seconds = lengthOf(slice);
    const work = seconds * sumOfShares(slice.tasks);
    elapsed += seconds;
    worked += work;
    for (const { task, period, share } of slice.tasks) {
      const sum = sums.get(task) ?? { task, focus: 0, share: 0, total: 0, sources: [], totalSources: [] };
      sums.set(task, sum);
      sum.focus += share * seconds;
      sum.share += work / slice.tasks.length;
      sum.total += seconds;
      addSlice(sum.sources, slice, period, share);
      addSlice(sum.totalSources, slice, period, 1);
      for (const id of foldersOf(task)) {
        const folder = folders.get(id) ?? { id, focus: 0, elapsed: 0, end: 0 };
        if (folder.end < slice.end) folder.elapsed += seconds;
        folder.end = slice.end;
        folders.set(id, folder);
      }
    }
  }
  const rows = [...sums.values()].sort((a, b) => a.task.id - b.task.id);
  const exact = (figure: 'focus' | 'share') => rows.map((sum) => sum[figure]);
  const whole = Math.round(worked);
  const focuses = wholeSeconds(exact('focus'), whole, (index) => workIdOf((rows[index] as ExactSum).task));
  const shares = wholeSeconds(exact('share'), whole);
  const tasks = rows.map(({ task, total, sources, totalSources }, index): TaskSum => {
    const focus = focuses[index] as number;
    for (const id of foldersOf(task)) (folders.get(id) as { focus: number }).focus += focus;
    return {
      id: task.id,
      focus,
      share: shares[index] as number,
      total,
      sources: roundedSources(sources, focus),
      totalSources: roundedSources(totalSources, total),
    };
  });
  return {
    start: day.start,
    end: day.end,
    tasks,
    folders: [...folders.values()].map(({ id, focus: seconds, elapsed: ran }) => ({
      id,
      focus: seconds,
      elapsed: ran,
    })),
    elapsed,
  };
}

function foldersIn(state: State): FoldersOf {
  const byParent = new Map<number | null, number[]>();
  return (task) => {
    const ids = byParent.get(task.parent) ?? state.ancestors(task).map(({ id }) => id);
    byParent.set(task.parent, ids);
    return ids;
  };
}

/** Sums any range as if it were one day. An invoice from another time zone has such days. */
export const sumOfRange = (state: State, range: Range, now: number): DaySum =>
  sumOfSlices(range, slicesOf(evidenceIn(state, range), range, now), foldersIn(state));

/** The days in a range on which any task has time, in order, each with the tasks and messages of that day. */
function daysWithTime({ tasks, unassigned }: Evidence, range: Range, now: number): (Range & Evidence)[] {
  const days = new Map<number, Range>();
  const tasksByDay = new Map<number, Task[]>();
  let day: Range = { start: 0, end: 0 };
  for (const task of tasks) {
    let reached = range.start;
    for (const period of periodsAt(task, now, range)) {
      for (let at = Math.max(period.start, reached); at < Math.min(period.end, range.end); at = reached) {
        if (at < day.start || at >= day.end) day = dayOf(at);
        days.set(day.start, day);
        addTo(tasksByDay, day.start, task);
        reached = day.end;
      }
    }
  }
  return [...days.values()].sort(byStart).map((each) => ({
    ...each,
    tasks: tasksByDay.get(each.start) as Task[],
    unassigned: unassigned.filter((stretch) => overlaps(spanOfUnassigned(stretch), each)),
  }));
}

/** Sums each day with time in a range of whole days, from the periods and without the index. */
export function sumDays(state: State, range: Range, now: number, slicing?: Slicing, onDay = () => {}): DaySum[] {
  const foldersOf = foldersIn(state);
  return daysWithTime(evidenceIn(state, range), range, now).map((day) => {
    onDay();
    return sumOfSlices(day, slicesOf(day, day, now, slicing), foldersOf);
  });
}
