import { Refusal } from '../../base/errors/refusal.ts';
import { byStart, HOUR, hull, lengthOf, type Range, subtract, sumOf, union } from '../../base/range.ts';
import { cutPeriod } from '../clock/beat-list.ts';
import { earnedElsewhere, earnedUntil } from '../clock/clock.ts';
import { isNight } from '../clock/night.ts';
import { allPeriods, changePeriodsFrom, withoutSharedPast, withPeriodsLoaded } from '../clock/periods.ts';
import { split } from '../records/convert.ts';
import type { IdSource } from '../records/head.ts';
import { LOCAL } from '../records/session.ts';
import type { Task } from '../records/task.ts';
import { GAP_FIELDS, type Gap, type Period } from '../records/time.ts';
import type { Draft } from '../state/draft.ts';
import type { State } from '../state/state.ts';
import { requireLeaf } from '../tasks/folder.ts';

/** A period that is about to be added. If it has an `id`, its first piece keeps that. */
export type NewPeriod = Omit<Period, 'id'> & { readonly id?: number };

/** Takes the sorted, disjoint `holes` out of gaps. A gap's first remaining piece keeps its id. */
export function cutGaps(gaps: readonly Gap[], holes: readonly Range[], ids: IdSource): Gap[] {
  return gaps.flatMap((gap) =>
    subtract(gap, holes).map((piece, index) => ({
      ...(index === 0 ? gap : split(gap, GAP_FIELDS).made),
      ...piece,
      id: index ? ids.nextId('gap') : gap.id,
      ...(lengthOf(piece) < lengthOf(gap) && isNight(gap, ids.settings) ? { night: true } : {}),
    })),
  );
}

/** Adds periods to a task, less any time that it already has, and cuts the added time out of its gaps. */
export function withPeriods(before: Task, incoming: readonly NewPeriod[], now: number, ids: IdSource): Task {
  const task = withPeriodsLoaded(before, hull(incoming)?.start ?? Infinity);
  const clocked = task.clock ? [{ start: task.clock.start, end: earnedUntil(task.clock, now) }] : [];
  const taken = union([...task.periods, ...clocked]);
  const added: Period[] = [];
  let reached = -Infinity;
  for (const period of incoming.toSorted(byStart)) {
    cutPeriod(period, subtract({ start: Math.max(period.start, reached), end: period.end }, taken)).forEach((piece) => {
      added.push({ ...piece, id: piece.id || ids.nextId('period') });
    });
    reached = Math.max(reached, period.end);
  }
  if (added.length === 0) return before;
  return { ...task, periods: [...task.periods, ...added].sort(byStart), gaps: cutGaps(task.gaps, added, ids) };
}

/** Cuts the sorted, disjoint `holes` out of a task's periods. With `test`, only out of those that pass it. */
export function withoutPeriods(
  before: Task,
  holes: readonly Range[],
  ids: IdSource,
  test: (period: Period) => boolean = () => true,
): Task {
  if (!holes[0]) return before;
  return changePeriodsFrom(before, holes[0].start, (periods) =>
    periods
      .flatMap((period) => (test(period) ? cutPeriod(period, subtract(period, holes)) : period))
      .map((period) => (period.id ? period : { ...period, id: ids.nextId('period') })),
  );
}

export interface Added {
  readonly task: Task;
  readonly periods: readonly Period[];
  readonly seconds: number;
}

export function addPeriods(draft: Draft, taskId: number, incoming: readonly NewPeriod[]): Added {
  const before = requireLeaf(draft, draft.task(taskId));
  const task = draft.put(withPeriods(before, incoming, draft.now, draft));
  const old = new Set(withoutSharedPast(before, task)[0].periods);
  const periods = task.periods.filter((period) => !old.has(period));
  return { task, periods, seconds: sumOf(periods) };
}

/** Marks time that an agent entered, so that the person can see that when they review it. */
export const authorOf = (draft: Draft): { by?: string } => (draft.author === LOCAL ? {} : { by: draft.author });

export function requirePast(range: Range, now: number): void {
  if (range.end <= range.start) {
    throw new Refusal(
      'ends-before-start',
      range.end < range.start ? 'That period ends before it starts.' : 'That period starts and ends at the same time.',
      'For one that crosses midnight, name the days: "yesterday 23:00" to "today 1:00".',
    );
  }
  if (range.end > now) {
    throw new Refusal(
      'future',
      'That period ends in the future.',
      'Name the day, as in "yesterday 14:00", or end it "now".',
    );
  }
}

export function findPeriod(state: State, id: number): { task: Task; period: Period } {
  const task = state.ownerOf('periods', id);
  const period = task && allPeriods(task).find((each) => each.id === id);
  if (!task || !period) throw new Refusal('not-found', `There is no period p${id}.`, { step: 'list-periods' });
  return { task: withPeriodsLoaded(task, period.end), period };
}

/** Refuses more than `most` seconds at once unless forced, because so much is probably a typing mistake. */
export function requirePlausibleAmount(draft: Draft, seconds: number, most: number, verb: 'credit' | 'add'): void {
  if (seconds > most && !draft.isForced)
    throw new Refusal('too-much', `That would ${verb} ${Math.floor(seconds / HOUR)} hours at once.`, {
      step: 'force-amount',
    });
}

/** Turns other machines' clocks into periods, for a store that will get no more updates about them. */
export const withoutRemoteClocks = (task: Task, now: number, ids: IdSource): Task =>
  task.elsewhere ? { ...withPeriods(task, earnedElsewhere(task, now), now, ids), elsewhere: undefined } : task;
