import { selectedNode } from '../../../dashboard/state/cursor.ts';
import { selector, viewState } from '../../../dashboard/state/selector.ts';
import type { UiState } from '../../../dashboard/state/types.ts';
import type { TreeNode } from '../../../model/tasks/tree.ts';

export const marking = viewState<{ readonly ids: readonly number[] }>({ ids: [] });

/** In the order that they were marked. A task that has since been removed is not among them. */
export const markedNodes = selector(
  (ui) => [ui.data.tree, marking.get(ui).ids],
  (tree, ids): ReadonlySet<TreeNode> => new Set(ids.flatMap((id) => tree.byId.get(id) ?? [])),
);

/** The marked tasks, or else the selected one. A task's detail shows no marking, so there they do not apply. */
export function chosenNodes(ui: UiState): TreeNode[] | undefined {
  const marked = ui.view.parent ? [] : [...markedNodes(ui)];
  const selected = selectedNode(ui);
  return marked.length > 0 ? marked : selected && [selected];
}

export const markedStatus = (ui: UiState): string => (markedNodes(ui).size > 0 ? `${markedNodes(ui).size} marked` : '');
