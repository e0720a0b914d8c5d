import {
  ALLOCATION_FIELDS,
  CLOCK_FIELDS,
  GAP_FIELDS,
  ITEM_FIELDS,
  PERIOD_FIELDS,
  TASK_FIELDS,
} from '../core/fields.ts';
import type { Allocation, Gap, Item, Period, Task } from '../core/model.ts';
import { type Estimate, estimateOfBranch } from '../core/planning/estimate.ts';
import { subtree } from '../core/tasks/folder.ts';
import { elapsedOf, stateOf } from '../core/tasks/tree.ts';
import { capOf, ownSeconds, periodsAt } from '../core/time/clock.ts';
import { allPeriods } from '../core/time/older.ts';
import { hull } from '../core/time/range.ts';
import { isoInstant, isoRange } from '../format/date.ts';
import { recordJson } from '../format/portable.ts';
import type { View } from './command.ts';

// The shapes that --json prints. Stored fields are listed in core/fields.ts. Scripts are written against them: add fields, never change one.

export const periodJson = (period: Period) => recordJson(period, PERIOD_FIELDS);
export const gapJson = (gap: Gap) => recordJson(gap, GAP_FIELDS);
export const itemJson = (item: Item) => recordJson(item, ITEM_FIELDS);
export const allocationJson = (allocation: Allocation) => recordJson(allocation, ALLOCATION_FIELDS);

/** `branch` is the task with everything below it. */
export function summaryJson(task: Task, branch: readonly Task[], now: number, estimate: Estimate | undefined) {
  const range = hull(branch.flatMap((each) => hull(periodsAt(each, now)) ?? []));
  const totalSeconds = branch.reduce((sum, each) => sum + ownSeconds(each, now), 0);
  return {
    ...recordJson(task, TASK_FIELDS),
    state: stateOf(task, branch.length > 1, now),
    scope: task.scopes?.at(-1)?.text,
    estimateSeconds: estimate?.seconds ?? task.estimateSeconds ?? null,
    spentSeconds: estimate?.spent,
    totalSeconds,
    elapsedSeconds: branch.length > 1 ? elapsedOf(branch, now) : totalSeconds,
    range: range && isoRange(range),
    clock: task.clock && { ...recordJson(task.clock, CLOCK_FIELDS), endsAt: isoInstant(capOf(task.clock)) },
  };
}

export function taskJson({ state, now }: View, id: number) {
  const task = state.task(id);
  const branch = subtree(state, task);
  return {
    ...summaryJson(task, branch, now, estimateOfBranch(state, branch, now)),
    periods: allPeriods(task).map(periodJson),
  };
}
