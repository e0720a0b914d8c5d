import { capOf, ownSeconds, periodsAt } from '../core/clock.ts';
import { subtree } from '../core/folder.ts';
import type { Clock, Gap, Item, Period, Task } from '../core/model.ts';
import { hull } from '../core/range.ts';
import { elapsedOf, stateOf } from '../core/tree.ts';
import { isoInstant, isoRange } from '../format/date.ts';
import { formatId } from '../format/id.ts';
import type { View } from './command.ts';

// The shapes that --json prints. Scripts are written against them: add fields, never change one.

export const periodJson = (period: Period) => ({
  id: formatId('period', period.id),
  ...isoRange(period),
  kind: period.kind,
  lastBeat: period.lastBeat === undefined ? undefined : isoInstant(period.lastBeat),
  by: period.by,
});

export const gapJson = (gap: Gap) => ({ id: formatId('gap', gap.id), ...isoRange(gap) });

export const itemJson = ({ id, text, status, reason }: Item) => ({ id: formatId('item', id), text, status, reason });

export const clockJson = (clock: Clock | null) =>
  clock && { start: isoInstant(clock.start), lastBeat: isoInstant(clock.lastBeat), endsAt: isoInstant(capOf(clock)) };

/** `branch` is the task with everything below it. */
export function summaryJson(task: Task, branch: readonly Task[], now: number) {
  const range = hull(branch.flatMap((each) => hull(periodsAt(each, now)) ?? []));
  const totalSeconds = branch.reduce((sum, each) => sum + ownSeconds(each, now), 0);
  return {
    id: task.id,
    rev: task.rev,
    title: task.title,
    type: task.type,
    parent: task.parent,
    state: stateOf(task, branch.length > 1, now),
    note: task.note ?? null,
    link: task.link ?? null,
    totalSeconds,
    elapsedSeconds: branch.length > 1 ? elapsedOf(branch, now) : totalSeconds,
    range: range && isoRange(range),
    clock: clockJson(task.clock),
    gaps: task.gaps.map(gapJson),
    items: task.items.map(itemJson),
  };
}

export function taskJson({ state, now }: View, id: number) {
  const task = state.task(id);
  return { ...summaryJson(task, subtree(state, task), now), periods: task.periods.map(periodJson) };
}
