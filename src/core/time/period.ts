import { deepEqual } from '../equal.ts';
import { GAP_FIELDS } from '../fields.ts';
import { type Gap, type IdSource, LOCAL, type Period, type Task } from '../model.ts';
import { split } from '../records.ts';
import { Refusal } from '../refusal.ts';
import type { Draft } from '../state/draft.ts';
import { requirePerson } from '../state/person.ts';
import type { State } from '../state/state.ts';
import { nameOf, requireLeaf } from '../tasks/folder.ts';
import { beatsWhere, partsOf } from './beat-list.ts';
import { isNight } from './calendar.ts';
import { reachOf } from './clock.ts';
import { allPeriods, withOlder, withSameFiles } from './older.ts';
import { byStart, hull, intersect, lengthOf, type Range, subtract, sumOf, union } from './range.ts';

/** Time on its way into a task. With an `id`, its first piece keeps that id. */
export type NewPeriod = Omit<Period, 'id'> & { readonly id?: number };

/** Takes the sorted, disjoint `holes` out of gaps. A gap's first remaining piece keeps its id. */
export function cutGaps(gaps: readonly Gap[], holes: readonly Range[], ids: IdSource): Gap[] {
  return gaps.flatMap((gap) =>
    subtract(gap, holes).map((piece, index) => ({
      ...(index === 0 ? gap : split(gap, GAP_FIELDS).made),
      ...piece,
      id: index ? ids.nextId('gap') : gap.id,
      ...(lengthOf(piece) < lengthOf(gap) && isNight(gap) ? { night: true } : {}),
    })),
  );
}

/** Adds time to a task. What it already has counts once, and a gap that the time fills is settled. */
export function withPeriods(before: Task, incoming: readonly NewPeriod[], now: number, ids: IdSource): Task {
  const task = withOlder(before, hull(incoming)?.start ?? Infinity);
  const clocked = task.clock ? [{ start: task.clock.start, end: reachOf(task.clock, now) }] : [];
  const taken = union([...task.periods, ...clocked]);
  const added: Period[] = [];
  let reached = -Infinity;
  for (const period of incoming.toSorted(byStart)) {
    partsOf(period, subtract({ start: Math.max(period.start, reached), end: period.end }, taken)).forEach((piece) => {
      added.push({ ...piece, id: piece.id || ids.nextId('period') });
    });
    reached = Math.max(reached, period.end);
  }
  if (added.length === 0) return before;
  return { ...task, periods: [...task.periods, ...added].sort(byStart), gaps: cutGaps(task.gaps, added, ids) };
}

/** Takes the sorted, disjoint `holes` out of those of a task's periods that pass a test. */
export function withoutPeriods(
  before: Task,
  holes: readonly Range[],
  ids: IdSource,
  test: (period: Period) => boolean = () => true,
): Task {
  if (!holes[0]) return before;
  const task = withOlder(before, holes[0].start);
  const periods = task.periods
    .flatMap((period) => (test(period) ? partsOf(period, subtract(period, holes)) : period))
    .map((period) => (period.id ? period : { ...period, id: ids.nextId('period') }));
  return { ...task, periods };
}

export interface Added {
  readonly task: Task;
  readonly periods: readonly Period[];
  readonly seconds: number;
}

export function addPeriods(draft: Draft, taskId: number, incoming: readonly NewPeriod[]): Added {
  const before = requireLeaf(draft, draft.task(taskId));
  const task = draft.put(withPeriods(before, incoming, draft.now, draft));
  const old = new Set(withSameFiles(before, task)[0].periods);
  const periods = task.periods.filter((period) => !old.has(period));
  return { task, periods, seconds: sumOf(periods) };
}

/** Marks time that an agent vouched for, so that the person can tell when they review it. */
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
  return { task: withOlder(task, period.end), period };
}

export function addTime(draft: Draft, taskId: number, range: Range): Added {
  requirePerson(draft, 'add time');
  requirePast(range, draft.now);
  draft.label = `adding time to ${nameOf(draft.task(taskId))}`;
  return addPeriods(draft, taskId, [{ ...range, kind: 'manual', ...authorOf(draft) }]);
}

export function removePeriod(draft: Draft, id: number): { task: Task; period: Period } {
  const { task, period } = findPeriod(draft, id);
  draft.label = `a change to the time of ${nameOf(task)}`;
  return { task: draft.put({ ...task, periods: task.periods.filter((each) => each !== period) }), period };
}

export interface PeriodEdit {
  readonly start?: number;
  readonly end?: number;
  readonly task?: number;
}

export function editPeriod(draft: Draft, id: number, edit: PeriodEdit): Added {
  requirePerson(draft, 'change time');
  const { task, period } = removePeriod(draft, id);
  const range = { start: edit.start ?? period.start, end: edit.end ?? period.end };
  requirePast(range, Math.max(draft.now, period.end));
  const typed = { kind: 'manual' as const, ...authorOf(draft) };
  const kept = intersect(period, range);
  if (!kept || (period.kind === 'manual' && period.by === typed.by))
    return addPeriods(draft, edit.task ?? task.id, [{ id, ...range, ...typed }]);
  // The minutes that are added were never observed, so they make periods of their own.
  const inside = { ...period, beats: beatsWhere(period.beats, (at) => at >= kept.start && at <= kept.end) };
  const added = subtract(range, [kept]).map((part) => ({ ...part, ...typed }));
  return addPeriods(draft, edit.task ?? task.id, [
    ...partsOf(deepEqual(kept, { start: period.start, end: period.end }) ? period : inside, [kept]),
    ...added,
  ]);
}

export function splitPeriod(draft: Draft, id: number, at: number): Added {
  const { task, period } = removePeriod(draft, id);
  if (at <= period.start || at >= period.end) {
    throw new Refusal('outside', `That time is not inside p${id}.`, 'Pick one between its start and its end.');
  }
  const halves = partsOf(period, [
    { start: period.start, end: at },
    { start: at, end: period.end },
  ]);
  return addPeriods(draft, task.id, halves);
}
