import { isoInstant, isoRange } from '../base/dates/format.ts';
import { recordJson } from '../format/portable.ts';
import { expiryOf } from '../model/clock/clock.ts';
import { allPeriods } from '../model/clock/periods.ts';
import type { Allocation, Item } from '../model/records/item.ts';
import { ALLOCATION_FIELDS, ITEM_FIELDS } from '../model/records/item.ts';
import { TASK_FIELDS } from '../model/records/task.ts';
import type { Gap, Period } from '../model/records/time.ts';
import { CLOCK_FIELDS, GAP_FIELDS, PERIOD_FIELDS } from '../model/records/time.ts';
import { type Estimate, estimatesAt } from '../model/reports/estimate.ts';
import { subtree } from '../model/tasks/folder.ts';
import { neededBy } from '../model/tasks/needs.ts';
import { buildTree, isFolder, stateOf, type Totals, type TreeNode, totalsAt } from '../model/tasks/tree.ts';
import { type Timeline, timelineOf } from '../model/timeline/timeline.ts';
import type { StoreView } from './view.ts';

// The shapes that --json prints. Stored fields are listed in model/records. Scripts are written against them: add fields, never change one.

export const periodJson = (period: Period) => recordJson(period, PERIOD_FIELDS);
export const gapJson = (gap: Gap) => recordJson(gap, GAP_FIELDS);
export const itemJson = (item: Item) => recordJson(item, ITEM_FIELDS);
export const allocationJson = (allocation: Allocation) => recordJson(allocation, ALLOCATION_FIELDS);

/** `totals` are those of the tree that the node is in. */
export function summaryJson(timeline: Timeline, node: TreeNode, totals: Totals, estimate: Estimate | undefined) {
  const { task } = node;
  const { focus, elapsed } = timeline.totalOf(task.id);
  return {
    ...recordJson(task, TASK_FIELDS),
    state: stateOf(task, isFolder(node), timeline.now),
    needs: task.needs && neededBy(timeline.state, task).map(({ id }) => id),
    scope: task.scopes?.at(-1)?.text,
    estimateSeconds: estimate?.seconds ?? task.estimateSeconds ?? null,
    spentSeconds: estimate?.spent,
    focusSeconds: focus,
    totalSeconds: totals.totalSeconds,
    elapsedSeconds: elapsed,
    range: totals.range && isoRange(totals.range),
    clock: task.clock && { ...recordJson(task.clock, CLOCK_FIELDS), endsAt: isoInstant(expiryOf(task.clock)) },
  };
}

export function taskJson({ state, now }: Pick<StoreView, 'state' | 'now'>, id: number) {
  const task = state.task(id);
  const tree = buildTree(subtree(state, task));
  const node = tree.byId.get(id) as TreeNode;
  return {
    ...summaryJson(timelineOf(state, now), node, totalsAt(tree, now)(node), estimatesAt(state, now)(node)),
    periods: allPeriods(task).map(periodJson),
  };
}
