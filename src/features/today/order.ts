import { quoted } from '../../dashboard/state/model.ts';
import type { Dash, Outcome } from '../../dashboard/state/types.ts';
import type { Task } from '../../model/records/task.ts';
import type { TreeNode } from '../../model/tasks/tree.ts';
import { compareByPlan, urgencyOf } from '../planning/model/next.ts';
import { priorityOf } from '../planning/model/plan.ts';
import { atEnd, swap } from '../tasks/actions/order.ts';
import { todayOf } from './sections.ts';

/** Why the plan puts one task above another. */
function whyAbove(upper: Task, lower: Task, now: number): string {
  if (urgencyOf(upper, now) !== urgencyOf(lower, now)) return 'it is overdue. w changes a date';
  if (priorityOf(upper) !== priorityOf(lower)) return 'its priority is higher. ! changes a priority';
  return 'it is due sooner. w changes a date';
}

export function moveInToday(dash: Dash, node: TreeNode, direction: 1 | -1): Outcome {
  const { now } = dash.ui;
  const { planned, next, later } = todayOf(dash.ui);
  const list = [planned, next].find((nodes) => nodes.includes(node));
  const other = list?.[list.indexOf(node) + direction]?.task;
  const isCutShort = list === next && direction > 0 && later > next.length;
  if (!list) return 'Only what is planned or next has an order; t plans a task for today.';
  if (!other) return isCutShort ? 'The list goes on in Tasks.' : `${atEnd(node.task, direction)}.`;
  if (compareByPlan(node.task, other, now) === 0) return swap(dash, node.task, other, direction);
  const [upper, lower] = direction > 0 ? [node.task, other] : [other, node.task];
  return `${quoted(upper)} stays above: ${whyAbove(upper, lower, now)}.`;
}
