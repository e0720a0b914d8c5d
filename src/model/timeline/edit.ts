import { deepEqual } from '../../base/equal.ts';
import { Refusal } from '../../base/errors/refusal.ts';
import { byStart, DAY, hull, intersect, type Range, subtract, sumOf } from '../../base/range.ts';
import { beatsWhere, cutPeriod } from '../clock/beat-list.ts';
import type { Task } from '../records/task.ts';
import type { Period } from '../records/time.ts';
import type { Draft } from '../state/draft.ts';
import { requirePerson } from '../state/person.ts';
import { nameOf } from '../tasks/folder.ts';
import {
  type Added,
  addPeriods,
  authorOf,
  findPeriod,
  type NewPeriod,
  requirePast,
  requirePlausibleAmount,
} from '../time/period.ts';
import { correcting } from './correcting.ts';
import { isStated } from './slices.ts';

// Adding, changing and removing periods.

const MAX_ADDED = 7 * DAY;

const manualBy = (draft: Draft) => ({ kind: 'manual' as const, ...authorOf(draft) });

/**
 * Time that the person adds takes its seconds from other tasks. Time that an agent adds, or that the task already has,
 * takes only the seconds that no task has.
 */
function addManual(draft: Draft, id: number, periods: readonly NewPeriod[]): Added {
  const add = () => addPeriods(draft, id, periods);
  const range = hull(periods);
  if (!range) return add();
  const filling = { tasks: [id], range, fills: periods };
  if (authorOf(draft).by !== undefined) return correcting(draft, filling, add);
  const added = add();
  return added.seconds < sumOf(periods) ? correcting(draft, filling, () => added) : added;
}

export function addTime(draft: Draft, taskId: number, range: Range): Added {
  requirePerson(draft, 'add time');
  requirePast(range, draft.now);
  requirePlausibleAmount(draft, sumOf([range]), MAX_ADDED, 'add');
  draft.label = `adding time to ${nameOf(draft.task(taskId))}`;
  return addManual(draft, taskId, [{ ...range, ...manualBy(draft) }]);
}

function takeOut(draft: Draft, id: number): { task: Task; period: Period } {
  const { task, period } = findPeriod(draft, id);
  draft.label = `a change to the time of ${nameOf(task)}`;
  return { task: draft.put({ ...task, periods: task.periods.filter((each) => each !== period) }), period };
}

/** Removing stated time gives its seconds back to the tasks that lost them. Other removed time goes to no task. */
export function removePeriod(draft: Draft, id: number): { task: Task; period: Period } {
  requirePerson(draft, 'remove time');
  const { task, period } = findPeriod(draft, id);
  const remove = () => takeOut(draft, id);
  return isStated(period) ? remove() : correcting(draft, { tasks: [task.id], range: period }, remove);
}

export interface PeriodEdit {
  readonly start?: number;
  readonly end?: number;
  readonly task?: number;
}

export function editPeriod(draft: Draft, id: number, edit: PeriodEdit): Added {
  requirePerson(draft, 'change time');
  const { task, period } = findPeriod(draft, id);
  const to = edit.task ?? task.id;
  const range = { start: edit.start ?? period.start, end: edit.end ?? period.end };
  requirePast(range, Math.max(draft.now, period.end));
  // The added minutes were never observed, so they become separate, manual periods.
  const lengthened = subtract(range, [period]).map((part) => ({ ...part, ...manualBy(draft) }));
  requirePlausibleAmount(draft, sumOf(lengthened), MAX_ADDED, 'add');
  const kept = intersect(period, range);
  const isWhole = deepEqual(range, { start: period.start, end: period.end });
  if (!kept || (!isWhole && period.kind === 'manual' && !period.yields && period.by === authorOf(draft).by)) {
    removePeriod(draft, id);
    return addManual(draft, to, [{ id, ...range, ...manualBy(draft) }]);
  }
  const isUncut = kept.start === period.start && kept.end === period.end;
  const inside = isUncut
    ? period
    : { ...period, beats: beatsWhere(period.beats, (at) => at >= kept.start && at <= kept.end) };
  const move = () => {
    takeOut(draft, id);
    return addPeriods(draft, to, cutPeriod(inside, [kept]));
  };
  const moved =
    isStated(period) && !isUncut ? move() : correcting(draft, { tasks: [task.id, to], range: period }, move);
  const added = addManual(draft, to, lengthened);
  return {
    task: draft.task(to),
    periods: [...moved.periods, ...added.periods].sort(byStart),
    seconds: moved.seconds + added.seconds,
  };
}

export function splitPeriod(draft: Draft, id: number, at: number): Added {
  const { task, period } = takeOut(draft, id);
  if (at <= period.start || at >= period.end) {
    throw new Refusal('outside', `That time is not inside p${id}.`, 'Pick one between its start and its end.');
  }
  const halves = cutPeriod(period, [
    { start: period.start, end: at },
    { start: at, end: period.end },
  ]);
  return addPeriods(draft, task.id, halves);
}
