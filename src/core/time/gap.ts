import type { Task } from '../model.ts';
import { Refusal } from '../refusal.ts';
import type { Draft } from '../state/draft.ts';
import { requirePerson } from '../state/person.ts';
import type { State } from '../state/state.ts';
import { nameOf } from '../tasks/folder.ts';
import { isNight } from './calendar.ts';
import { type Credit, creditedPart } from './credit.ts';
import { type Added, addPeriods, authorOf, cutGaps } from './period.ts';
import { DAY, type Range } from './range.ts';
import { cutUnassigned, rangeOfUnassigned, replaceUnassigned, unassignedAt } from './unassigned.ts';

/** A night, or a gap from over a week ago. It stays uncounted, and nobody is bothered about it. */
export const isStale = (gap: Range, now: number): boolean => now - gap.end > 7 * DAY || isNight(gap);

export const freshGaps = (task: Task, now: number): Task['gaps'] => task.gaps.filter((gap) => !isStale(gap, now));

export interface FoundGap extends Range {
  readonly id: number;
  /** Absent for unassigned time. */
  readonly task?: Task;
}

export function findGap(state: State, id: number, now: number): FoundGap {
  const stretch = unassignedAt(state, now).find((each) => each.id === id);
  if (stretch) return { id, ...rangeOfUnassigned(stretch, now) };
  const task = state.ownerOf('gaps', id);
  const gap = task?.gaps.find((each) => each.id === id);
  if (!task || !gap) throw new Refusal('not-found', `There is no open gap g${id}.`, { step: 'list-gaps' });
  return { ...gap, task };
}

export const settlingLabel = (task: Task | undefined): string =>
  task ? `settling a gap of ${nameOf(task)}` : 'settling unassigned time';

export function discardGap(draft: Draft, id: number): FoundGap {
  const gap = findGap(draft, id, draft.now);
  draft.label = settlingLabel(gap.task);
  if (gap.task)
    return { ...gap, task: draft.put({ ...gap.task, gaps: gap.task.gaps.filter((each) => each.id !== id) }) };
  replaceUnassigned(
    draft,
    draft.unassigned.find((each) => each.id === id),
    [],
  );
  return gap;
}

export function creditRanges(draft: Draft, taskId: number, ranges: readonly Range[]): Added {
  if (ranges.length > 0) requirePerson(draft, 'credit time');
  // A gap can reach into the future only after a beat that came with the system's clock set ahead.
  if (ranges.some(({ end }) => end > draft.now)) {
    throw new Refusal(
      'future',
      'That would credit time that has not passed yet.',
      "Check the system's clock, then credit the part that has, or discard the gap.",
    );
  }
  return addPeriods(
    draft,
    taskId,
    ranges.map(({ start, end }) => ({ start, end, kind: 'credited', ...authorOf(draft) })),
  );
}

export function creditGap(draft: Draft, id: number, credit: Credit, to?: number): Added {
  const gap = credit.keepsRest ? findGap(draft, id, draft.now) : discardGap(draft, id);
  const taskId = to ?? gap.task?.id;
  if (taskId === undefined) {
    throw new Refusal('no-task', `g${id} is unassigned time, so it has no task of its own.`, { step: 'name-receiver' });
  }
  draft.label = settlingLabel(gap.task);
  const credited = creditedPart(gap, credit);
  if (credit.keepsRest && gap.task) draft.put({ ...gap.task, gaps: cutGaps(gap.task.gaps, credited, draft) });
  else if (credit.keepsRest) cutUnassigned(draft, id, credited);
  return creditRanges(draft, taskId, credited);
}
