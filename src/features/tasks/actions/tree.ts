import { move, reveal, setCursor, visit } from '../../../dashboard/actions/navigate.ts';
import { textOf } from '../../../dashboard/dialogs/text-field.ts';
import { selectedNode } from '../../../dashboard/state/cursor.ts';
import { SORTS, TREE_PERIODS } from '../../../dashboard/state/preferences.ts';
import { viewState } from '../../../dashboard/state/selector.ts';
import type { Dash, Form } from '../../../dashboard/state/types.ts';
import { isFolder, lineage, type TreeNode } from '../../../model/tasks/tree.ts';

// What the task tree shows: folds, the filter, the order, the period and closed tasks.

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

export function openDetail(dash: Dash, { task }: TreeNode, stop?: string): void {
  dash.set({ selected: task.id });
  visit(dash, 'detail');
  setCursor(dash, stop);
}

export function toggleClosed(dash: Dash): string {
  dash.set({ showClosed: !dash.ui.showClosed });
  dash.reload();
  return `Closed tasks are ${dash.ui.showClosed ? 'shown' : 'hidden'}.`;
}

export function cycleSort(dash: Dash): string {
  const sort = SORTS[(SORTS.indexOf(dash.ui.sort) + 1) % SORTS.length] ?? 'added';
  dash.set({ sort, selected: selectedNode(dash.ui)?.task.id });
  return { added: 'In your own order: J and K change it.', recent: 'Last used first.', total: 'Largest total first.' }[
    sort
  ];
}

export function cyclePeriod(dash: Dash): string {
  const period = TREE_PERIODS[(TREE_PERIODS.indexOf(dash.ui.period) + 1) % TREE_PERIODS.length] ?? 'all time';
  dash.set({ period, selected: selectedNode(dash.ui)?.task.id });
  return `The figures are for ${period}.`;
}

const revealed = viewState<{ hasOpened?: boolean; id?: number }>({});

/**
 * Unfolds the folders above the task at work, each time that another task starts. It also selects that task, but only
 * when the dashboard opens.
 */
export function revealRunning(dash: Dash): void {
  const { current } = dash.model;
  const { hasOpened, id } = revealed.get(dash.ui);
  if (hasOpened && id === current?.task.id) return;
  revealed.set(dash, { hasOpened: true, id: current?.task.id });
  if (!current?.task.clock) return;
  const above = lineage(current).map(({ task }) => task.id);
  if (hasOpened) dash.set({ folded: dash.ui.folded.filter((each) => !above.includes(each)) });
  else reveal(dash, current.task.id);
}

export function askFilter(dash: Dash): Form {
  return {
    kind: 'form',
    title: 'Filter',
    fields: [{ label: 'Show', placeholder: 'words, tag:x, due:week, -type:bug', ...textOf(dash.ui.filter) }],
    focus: 0,
    onChange: ([filter = '']) => dash.set({ filter }),
    submit: ([filter = '']) => dash.set({ filter }),
  };
}
