import { setCursor } from '../../../dashboard/actions/navigate.ts';
import { write } from '../../../dashboard/actions/write.ts';
import { quoted } from '../../../dashboard/state/model.ts';
import type { Dash, Outcome, Write } from '../../../dashboard/state/types.ts';
import type { Task } from '../../../model/records/task.ts';
import { nameOf } from '../../../model/tasks/folder.ts';
import type { TreeNode } from '../../../model/tasks/tree.ts';
import { reorderTasks } from '../../planning/model/plan.ts';
import { visibleNodes } from '../selectors/tree.ts';

// Ordering tasks by hand.

/** `other` is the task's neighbour in that direction. */
export const swap = (dash: Dash, task: Task, other: Task, direction: 1 | -1): Write =>
  write(
    (draft) => {
      draft.label = `moving ${nameOf(task)} ${direction > 0 ? 'down' : 'up'}`;
      reorderTasks(draft, direction > 0 ? [other.id, task.id] : [task.id, other.id]);
    },
    () => setCursor(dash, String(task.id)),
  );

export const atEnd = (task: Task, direction: 1 | -1) =>
  `${quoted(task)} is already ${direction > 0 ? 'last' : 'first'}`;

export function moveInTree(dash: Dash, node: TreeNode, direction: 1 | -1): Outcome {
  const { sort } = dash.ui;
  const siblings = visibleNodes(dash.ui).filter(({ parent }) => parent === node.parent);
  const other = siblings[siblings.indexOf(node) + direction];
  if (sort !== 'added') return `The tree is sorted by ${sort === 'total' ? 'total' : 'last use'}; s changes that.`;
  if (other) return swap(dash, node.task, other.task, direction);
  return `${atEnd(node.task, direction)}${node.parent ? ' in its folder; m moves it to another' : ''}.`;
}
