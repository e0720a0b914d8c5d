import { formatDuration } from '../../../base/dates/duration.ts';
import { write } from '../../../dashboard/actions/write.ts';
import { canHoldTasks } from '../../../dashboard/dialogs/completion.ts';
import { pickTask, questionAbout, yes } from '../../../dashboard/dialogs/open.ts';
import { selectedNode } from '../../../dashboard/state/cursor.ts';
import { quoted } from '../../../dashboard/state/model.ts';
import type { Dash, Form, Outcome, Picker } from '../../../dashboard/state/types.ts';
import { Paths, splitPath } from '../../../model/tasks/path.ts';
import { moveTask, removeTask } from '../../../model/tasks/task.ts';
import { isFolder, lineage, type TreeNode } from '../../../model/tasks/tree.ts';
import { announce, askNewTask } from './forms.ts';
import { selectedFolder } from './switching.ts';

export const addBeside = (dash: Dash): Form => askNewTask(dash, selectedFolder(dash));
export const addChild = (dash: Dash): Form => askNewTask(dash, selectedNode(dash.ui) ?? null);

export function askMoveTask(dash: Dash, node: TreeNode): Picker {
  const moveTo = (parent: (paths: Paths) => number | null) =>
    write(
      (draft) => moveTask(draft, node.task.id, parent(new Paths(draft))),
      (placed) => announce(dash, 'Moved', placed),
    );
  return pickTask(dash, {
    title: `Move ${quoted(node.task)} to`,
    accepts: (each) => canHoldTasks(each) && each !== node.parent && !lineage(each).includes(node),
    extra: (path) => ({
      label: path ? `new folder "${path}"` : 'the top level',
      run: () => moveTo((paths) => paths.ensure(splitPath(path))),
    }),
    run: ({ task }) => moveTo(() => task.id),
  });
}

export function askRemoveTask(_: Dash, node: TreeNode): Outcome {
  if (isFolder(node)) return `${quoted(node.task)} still holds tasks; move or remove them first.`;
  return questionAbout(node.task, (fresh, { timeline }) => {
    const { task } = fresh;
    const seconds = timeline.secondsOn(task.id);
    const remove = write(
      (draft) => removeTask(draft, task.id),
      () => `Removed ${quoted(task)}; u undoes it.`,
    );
    const notes = [seconds > 0 ? `Its ${formatDuration(seconds)} go with it.` : 'It has no time.'];
    return isFolder(fresh) ? undefined : { title: `Remove ${quoted(task)}?`, notes, choices: yes('remove it', remove) };
  });
}
