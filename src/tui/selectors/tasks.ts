import type { TaskRow } from '../../../components/TaskTree.tsx';
import { progressOf } from '../../core/tasks/item.ts';
import {
  flatten,
  isFolder,
  isOpen,
  lastUsed,
  lineage,
  pathOf,
  type Tree,
  type TreeNode,
  withFolders,
} from '../../core/tasks/tree.ts';
import { lengthOf } from '../../core/time/range.ts';
import { formatDates } from '../../format/date.ts';
import { formatDuration } from '../../format/duration.ts';
import { typeLabel } from '../../format/task.ts';
import { plural } from '../../format/text.ts';
import { type Model, modelOf, nodeState } from '../model.ts';
import { selector } from '../selector.ts';
import type { Sort, UiState } from '../state.ts';

/** Every word must be in the task's path or be its type; `type:bug` asks for the type alone. */
function matcher(filter: string): (node: TreeNode) => boolean {
  const words = filter.toLowerCase().split(/\s+/).filter(Boolean);
  return (node) => {
    const path = pathOf(node).join(' ').toLowerCase();
    return words.every((word) =>
      word.startsWith('type:')
        ? node.task.type.startsWith(word.slice(5))
        : path.includes(word) || node.task.type === word,
    );
  };
}

/** Clocks count up to their last beat here, so that rows change places on a write and never on a tick. */
function sorter(tree: Tree, sort: Sort): ((a: TreeNode, b: TreeNode) => number) | undefined {
  if (sort === 'added') return undefined;
  const keys = new Map(tree.order.map((node) => [node, sort === 'total' ? node.seconds : lastUsed(node)]));
  for (const clocked of tree.clocked) {
    const { start = 0, lastBeat = 0 } = clocked.task.clock ?? {};
    for (const node of lineage(clocked)) {
      const key = keys.get(node) ?? 0;
      keys.set(node, sort === 'total' ? key + lastBeat - start : Math.max(key, lastBeat));
    }
  }
  return (a, b) => (keys.get(b) ?? 0) - (keys.get(a) ?? 0);
}

/** The folders that are drawn folded. A filter looks inside them all. */
export const foldedIds = selector(
  (ui) => [ui.folded, ui.filter],
  (folded, filter) => new Set(filter.trim() ? [] : folded),
);

export const visibleNodes = selector(
  (ui) => [ui.data.tree, foldedIds(ui), ui.showClosed, ui.filter, ui.sort],
  (tree, folded, showClosed, filter, sort): TreeNode[] => {
    const matches = filter.trim() ? matcher(filter) : undefined;
    const kept =
      showClosed && !matches
        ? undefined
        : withFolders(tree, (node) => (showClosed || isOpen(node)) && (matches?.(node) ?? true));
    const compare = sorter(tree, sort);
    const arrange = (nodes: readonly TreeNode[]) => {
      const shown = kept && nodes.length > 0 ? nodes.filter((node) => kept.has(node)) : nodes;
      return compare ? shown.toSorted(compare) : shown;
    };
    return flatten(arrange(tree.roots), (node) => (folded.has(node.task.id) ? [] : arrange(node.children)));
  },
);

/** The selection is kept by id. Where that task is out of sight, the cursor is on the nearest folder above it. */
export function selectedIndex(ui: UiState): number {
  const nodes = visibleNodes(ui);
  for (let node = ui.data.tree.byId.get(ui.selected ?? 0) ?? null; node; node = node.parent) {
    const index = nodes.indexOf(node);
    if (index >= 0) return index;
  }
  return 0;
}

export const nodeAtCursor = (ui: UiState): TreeNode | undefined => visibleNodes(ui)[selectedIndex(ui)];

/** The current view's task, or else the one that is selected in the tree. */
export const selectedNode = (ui: UiState): TreeNode | undefined => ui.view.task?.(ui) ?? nodeAtCursor(ui);

/** The task that Space and `p` mean: the current view's, and in a view that has none, the one in the header. */
export const focusedNode = (ui: UiState): TreeNode | undefined =>
  ui.view.task ? ui.view.task(ui) : modelOf(ui).current;

function alertOf(model: Model, node: TreeNode, isFolded: boolean): string[] {
  const spans = [...(model.alerts.get(node) ?? [])];
  if (spans.length === 0 || (isFolder(node) && !isFolded)) return [];
  if (isFolder(node)) return ['!'];
  const silence = spans.find(({ kind }) => kind === 'silence');
  if (silence) return [`silent ${formatDuration(lengthOf(silence))}`, 'silent'];
  const [only] = spans;
  return spans.length === 1 && only ? [`gap ${formatDuration(lengthOf(only))}`, 'gap'] : [plural(spans.length, 'gap')];
}

export function taskRow(model: Model, node: TreeNode, isFolded: boolean, isSelected: boolean): TaskRow {
  const { task } = node;
  const { seconds, range } = model.totalsOf(node);
  return {
    id: task.id,
    depth: node.depth,
    title: task.title,
    type: typeLabel(task),
    state: nodeState(node, model.now),
    isFolder: isFolder(node),
    isFolded,
    isLive: model.live.has(node),
    seconds,
    dates: range ? formatDates(range, model.now) : '',
    progress: progressOf(task),
    alert: alertOf(model, node, isFolded),
    isSelected,
  };
}
