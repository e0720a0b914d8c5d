import { isFolder, type TreeNode } from '../../core/tasks/tree.ts';
import { selectedNode } from '../selectors/tasks.ts';
import { type Dash, SORTS } from '../state.ts';
import { textOf } from '../text-field.ts';
import { move, setCursor, show } from './navigate.ts';

// What the task tree shows: folds, the filter, the order and closed tasks.

/** A filter looks inside folded folders, so a fold made under one would not show until it is cleared. */
const showsFolds = ({ ui }: Dash) => !ui.filter.trim();

export function fold(dash: Dash, node: TreeNode): void {
  const { folded } = dash.ui;
  if (showsFolds(dash) && isFolder(node) && !folded.includes(node.task.id))
    dash.set({ folded: [...folded, node.task.id], selected: node.task.id });
  else if (node.parent) dash.set({ selected: node.parent.task.id });
}

export function unfold(dash: Dash, node: TreeNode): void {
  const { folded } = dash.ui;
  if (showsFolds(dash) && folded.includes(node.task.id))
    dash.set({ folded: folded.filter((id) => id !== node.task.id) });
  else if (isFolder(node)) move(dash, 1);
}

export function openDetail(dash: Dash, { task }: TreeNode): void {
  dash.set({ selected: task.id });
  show(dash, 'detail');
  setCursor(dash, undefined);
}

export function toggleClosed(dash: Dash): void {
  dash.set({ showClosed: !dash.ui.showClosed });
  dash.reload();
  dash.say(`Closed tasks are ${dash.ui.showClosed ? 'shown' : 'hidden'}.`);
}

export function cycleSort(dash: Dash): void {
  const sort = SORTS[(SORTS.indexOf(dash.ui.sort) + 1) % SORTS.length] ?? 'added';
  dash.set({ sort, selected: selectedNode(dash.ui)?.task.id });
  dash.say({ added: 'In the order added.', recent: 'Last used first.', total: 'Largest total first.' }[sort]);
}

export function askFilter(dash: Dash): void {
  dash.open({
    kind: 'form',
    title: 'Filter',
    fields: [{ label: 'Show', placeholder: 'words, or type:bug', ...textOf(dash.ui.filter) }],
    focus: 0,
    onChange: ([filter = '']) => dash.set({ filter }),
    submit: ([filter = '']) => dash.set({ filter }),
  });
}
