import { setCursor } from '../../../dashboard/actions/navigate.ts';
import { quoted } from '../../../dashboard/state/model.ts';
import type { Dash } from '../../../dashboard/state/state.ts';
import type { Task } from '../../../model/records/task.ts';
import { nameOf } from '../../../model/tasks/folder.ts';
import type { TreeNode } from '../../../model/tasks/tree.ts';
import { compareByPlan, urgencyOf } from '../../planning/model/next.ts';
import { priorityOf, reorderTasks } from '../../planning/model/plan.ts';
import { todayOf } from '../../today/sections.ts';
import { visibleNodes } from '../selectors/tree.ts';

// Ordering tasks by hand.

/** `other` is the task's neighbour in that direction. */
function swap(dash: Dash, task: Task, other: Task, direction: 1 | -1): void {
  dash.write((draft) => {
    draft.label = `moving ${nameOf(task)} ${direction > 0 ? 'down' : 'up'}`;
    reorderTasks(draft, direction > 0 ? [other.id, task.id] : [task.id, other.id]);
  });
  setCursor(dash, String(task.id));
}

const atEnd = (task: Task, direction: 1 | -1) => `${quoted(task)} is already ${direction > 0 ? 'last' : 'first'}`;

export function moveInTree(dash: Dash, node: TreeNode, direction: 1 | -1): void {
  const { sort } = dash.ui;
  const siblings = visibleNodes(dash.ui).filter(({ parent }) => parent === node.parent);
  const other = siblings[siblings.indexOf(node) + direction];
  if (sort !== 'added') dash.say(`The tree is sorted by ${sort === 'total' ? 'total' : 'last use'}; s changes that.`);
  else if (other) swap(dash, node.task, other.task, direction);
  else dash.say(`${atEnd(node.task, direction)}${node.parent ? ' in its folder; m moves it to another' : ''}.`);
}

/** Why the plan puts one task above another. */
function whyAbove(upper: Task, lower: Task, now: number): string {
  if (urgencyOf(upper, now) !== urgencyOf(lower, now)) return 'it is overdue. w changes a date';
  if (priorityOf(upper) !== priorityOf(lower)) return 'its priority is higher. ! changes a priority';
  return 'it is due sooner. w changes a date';
}

export function moveInToday(dash: Dash, node: TreeNode, direction: 1 | -1): void {
  const { now } = dash.ui;
  const { planned, next, later } = todayOf(dash.ui);
  const list = [planned, next].find((nodes) => nodes.includes(node));
  const other = list?.[list.indexOf(node) + direction]?.task;
  const isCutShort = list === next && direction > 0 && later > next.length;
  if (!list) dash.say('Only what is planned or next has an order; t plans a task for today.');
  else if (!other) dash.say(isCutShort ? 'The list goes on in Tasks.' : `${atEnd(node.task, direction)}.`);
  else if (compareByPlan(node.task, other, now) === 0) swap(dash, node.task, other, direction);
  else {
    const [upper, lower] = direction > 0 ? [node.task, other] : [other, node.task];
    dash.say(`${quoted(upper)} stays above: ${whyAbove(upper, lower, now)}.`);
  }
}
