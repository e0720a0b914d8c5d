import { editableFields } from '../../core/records.ts';
import { Paths, splitPath } from '../../core/tasks/path.ts';
import {
  addTask,
  editTask,
  moveTask,
  type Placed,
  removeTask,
  type TaskEdit,
  TYPES,
  UNTYPED,
} from '../../core/tasks/task.ts';
import { isFolder, isOpen, lineage, pathOf, type TreeNode } from '../../core/tasks/tree.ts';
import { formatDuration } from '../../format/duration.ts';
import { folderPath, formatPath, typeLabel } from '../../format/task.ts';
import { joined } from '../../format/text.ts';
import { quoted } from '../model.ts';
import { selectedNode } from '../selectors/tasks.ts';
import type { Dash } from '../state.ts';
import { reveal } from './navigate.ts';
import { ask, confirm, pickTask } from './pick.ts';
import { selectedFolder } from './switching.ts';

const TYPE = { label: 'Type', placeholder: `${TYPES.slice(0, 3).join(', ')}…` };

function announce(dash: Dash, verb: string, { task, workChild }: Placed, then = ''): void {
  reveal(dash, task.id);
  const moved = workChild && `The folder's own time is now in a task of the same title.`;
  dash.say(
    joined(' ', `${verb} ${quoted(task)} to ${folderPath(dash.model.state, task) || 'the top level'}.`, moved, then),
  );
}

function askNewTask(dash: Dash, folder: TreeNode | null): void {
  const fields = [
    { label: 'Title' },
    TYPE,
    { label: 'Folder', value: folder ? formatPath(pathOf(folder)) : '', placeholder: 'none, or client / project' },
  ];
  ask(dash, 'New task', fields, ([title = '', type, path]) => {
    const placed = dash.write((draft) => {
      const parent = path === undefined ? folder?.task.id : new Paths(draft).ensure(splitPath(path));
      return addTask(draft, { title, type: type?.trim() || undefined, parent });
    });
    announce(dash, 'Added', placed, 'Enter starts it.');
  });
}

export const addBeside = (dash: Dash): void => askNewTask(dash, selectedFolder(dash));
export const addChild = (dash: Dash): void => askNewTask(dash, selectedNode(dash.ui) ?? null);

/** A form with every text that the field table calls editable. */
export function askEditTask(dash: Dash, { task }: TreeNode): void {
  const editable = editableFields();
  const fields = editable.map(({ name, label }) =>
    name === 'type' ? { ...TYPE, value: typeLabel(task) } : { label, value: task[name] },
  );
  ask(dash, `Edit task ${task.id}`, fields, (changed) => {
    if (changed.every((value) => value === undefined)) return;
    const edit: TaskEdit = Object.fromEntries(editable.map(({ name }, index) => [name, changed[index]]));
    // The form shows a task with no type as an empty field.
    if (edit.type?.trim() === '') edit.type = UNTYPED;
    dash.write((draft) => editTask(draft, task.id, edit));
  });
}

export function askMoveTask(dash: Dash, node: TreeNode): void {
  const moveTo = (parent: (paths: Paths) => number | null) =>
    announce(
      dash,
      'Moved',
      dash.write((draft) => moveTask(draft, node.task.id, parent(new Paths(draft)))),
    );
  pickTask(dash, {
    title: `Move ${quoted(node.task)} to`,
    // A task with no time may be a folder that has nothing in it yet.
    accepts: (each) =>
      isOpen(each) &&
      each !== node.parent &&
      !lineage(each).includes(node) &&
      (isFolder(each) || (each.seconds === 0 && !each.task.clock)),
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
  confirm(
    dash,
    `Remove ${quoted(node.task)}?`,
    [`Its ${formatDuration(dash.model.totalsOf(node).seconds)} go with it.`],
    'remove it',
    () => {
      dash.write((draft) => removeTask(draft, node.task.id));
      dash.say(`Removed ${quoted(node.task)}; u undoes it.`);
    },
  );
}
