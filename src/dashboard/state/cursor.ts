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

/** The current view's task, and in a view that has none, the one that is selected in the tree. */
export const selectedNode = (ui: UiState): TreeNode | undefined => (ui.view.task ?? ui.views[0].task)?.(ui);

/** The task that Space, `p` and `H` mean: the one under the cursor, or else the one at work. */
export const focusedNode = (ui: UiState): TreeNode | undefined =>
  (topRowOf(ui) ? topRowOf(ui)?.task : ui.view.task?.(ui)) ?? modelOf(ui).current;
