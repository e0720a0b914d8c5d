import { Paths, splitPath } from '../../core/tasks/path.ts';
import { addTask, editTask, moveTask, type Placed, removeTask, TYPES, UNTYPED } from '../../core/tasks/task.ts';
import { isOpen, lineage, pathOf, type TreeNode } from '../../core/tasks/tree.ts';
import { formatDuration } from '../../format/duration.ts';
import { folderPath, formatPath, typeLabel } from '../../format/task.ts';
import { joined } from '../../format/text.ts';
import { quoted } from '../model.ts';
import type { Dash } from '../state.ts';
import { selectedNode } from '../views/tasks.ts';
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

export function editSelected(dash: Dash): void {
  const task = selectedNode(dash.ui)?.task;
  if (!task) return;
  const fields = [
    { label: 'Title', value: task.title },
    { ...TYPE, value: typeLabel(task) },
    { label: 'Note', value: task.note },
    { label: 'Link', value: task.link },
  ];
  ask(dash, `Edit task ${task.id}`, fields, ([title, type, note, link]) => {
    if ([title, type, note, link].every((value) => value === undefined)) return;
    dash.write((draft) =>
      editTask(draft, task.id, { title, type: type === undefined ? type : type.trim() || UNTYPED, note, link }),
    );
  });
}

export function moveSelected(dash: Dash): void {
  const node = selectedNode(dash.ui);
  if (!node) return;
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
      (each.children.length > 0 || (each.seconds === 0 && !each.task.clock)),
    extra: (path) => ({
      label: path ? `new folder "${path}"` : 'the top level',
      run: () => moveTo((paths) => paths.ensure(splitPath(path))),
    }),
    run: ({ task }) => moveTo(() => task.id),
  });
}

export function removeSelected(dash: Dash): void {
  const node = selectedNode(dash.ui);
  if (!node) return;
  if (node.children.length > 0) {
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
