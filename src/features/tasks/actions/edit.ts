import { formatDuration } from '../../../base/dates/duration.ts';
import { canHoldTasks } from '../../../dashboard/dialogs/completion.ts';
import { confirm, pickTask } from '../../../dashboard/dialogs/pick.ts';
import { quoted } from '../../../dashboard/state/model.ts';
import type { Dash } from '../../../dashboard/state/state.ts';
import { Paths, splitPath } from '../../../model/tasks/path.ts';
import { moveTask, removeTask } from '../../../model/tasks/task.ts';
import { isFolder, lineage, type TreeNode } from '../../../model/tasks/tree.ts';
import { selectedNode } from '../selectors/tree.ts';
import { announce, askNewTask } from './forms.ts';
import { selectedFolder } from './switching.ts';

export { askEditTask, askNewTask } from './forms.ts';

export const addBeside = (dash: Dash): void => askNewTask(dash, selectedFolder(dash));
export const addChild = (dash: Dash): void => askNewTask(dash, selectedNode(dash.ui) ?? null);

export function askMoveTask(dash: Dash, node: TreeNode): void {
  const moveTo = (parent: (paths: Paths) => number | null) =>
    announce(
      dash,
      'Moved',
      dash.write((draft) => moveTask(draft, node.task.id, parent(new Paths(draft)))),
    );
  pickTask(dash, {
    title: `Move ${quoted(node.task)} to`,
    accepts: (each) => canHoldTasks(each) && each !== node.parent && !lineage(each).includes(node),
    extra: (path) => ({
      label: path ? `new folder "${path}"` : 'the top level',
      run: () => moveTo((paths) => paths.ensure(splitPath(path))),
    }),
    run: ({ task }) => moveTo(() => task.id),
  });
}

export function askRemoveTask(dash: Dash, node: TreeNode): void {
  if (isFolder(node)) {
    dash.say(`${quoted(node.task)} still holds tasks; move or remove them first.`);
    return;
  }
  const seconds = dash.model.timeline.secondsOn(node.task.id);
  confirm(
    dash,
    `Remove ${quoted(node.task)}?`,
    [seconds > 0 ? `Its ${formatDuration(seconds)} go with it.` : 'It has no time.'],
    'remove it',
    () => {
      dash.write((draft) => removeTask(draft, node.task.id));
      dash.say(`Removed ${quoted(node.task)}; u undoes it.`);
    },
  );
}
