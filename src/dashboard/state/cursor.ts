import type { TreeNode } from '../../model/tasks/tree.ts';
import { modelOf } from './selector.ts';
import { topRowOf } from './top-rows.ts';
import type { Target, UiState } from './types.ts';

/** The stop that the cursor is on in the current view. */
export function cursorOf(ui: UiState): string | undefined {
  const { view } = ui;
  if (view.cursor) return view.cursor.get(ui);
  const stops = view.stops(ui);
  return stops.find((key) => key === ui.cursors[view.name]) ?? stops[0];
}

export function targetOf(ui: UiState): Target | undefined {
  const cursor = cursorOf(ui);
  return ui.view.targets?.(ui).find(({ key }) => key === cursor);
}

/** The task under the cursor, or that of the period under it. In a view with neither, the tree's selection. */
export function selectedNode(ui: UiState): TreeNode | undefined {
  if (ui.view.task) return ui.view.task(ui);
  const target = targetOf(ui);
  return target ? ui.data.tree.byId.get(target.task.id) : ui.views[0].task?.(ui);
}

/** The task that Space, `p` and `H` mean: the one under the cursor, or else the one at work. */
export const focusedNode = (ui: UiState): TreeNode | undefined =>
  (topRowOf(ui) ? topRowOf(ui)?.task : ui.view.task?.(ui)) ?? modelOf(ui).current;
