import { dayOf, monthOf, weekOf } from '../../../base/dates/calendar.ts';
import { BadInput } from '../../../base/errors/refusal.ts';
import type { Range } from '../../../base/range.ts';
import { describeFailure } from '../../../dashboard/state/failure.ts';
import { modelOf, selector } from '../../../dashboard/state/selector.ts';
import type { UiState } from '../../../dashboard/state/types.ts';
import { LIMITS } from '../../../model/records/limits.ts';
import { flatten, isOpen, lastUsed, lineage, type TreeNode, withFolders } from '../../../model/tasks/tree.ts';
import { Timeline } from '../../../model/timeline/timeline.ts';
import { type Filter, parseFilter, passesAlone, type Today } from '../../planning/model/filter.ts';

/** The days that the tree's figures cover. Undefined for all time. */
export const periodRangeOf = selector(
  (ui) => [ui.period, dayOf(ui.now).start, ui.data.state.settings.weekStart],
  (period, today, weekStart): Range | undefined =>
    ({
      today: dayOf(today),
      'this week': weekOf(today, weekStart),
      'this month': monthOf(today),
      'all time': undefined,
    })[period],
);

/** Sorts by the figures at the last write, so that rows never change places on a tick. */
const sorterOf = selector(
  (ui) => [ui.data, ui.readAt, ui.sort, ui.sort === 'total' ? periodRangeOf(ui) : undefined],
  ({ state, tree }, readAt, sort, range): ((a: TreeNode, b: TreeNode) => number) | undefined => {
    if (sort === 'added') return undefined;
    const timeline = new Timeline(state, readAt);
    const keyOf = (node: TreeNode) => (sort === 'total' ? timeline.secondsOn(node.task.id, range) : lastUsed(node));
    const keys = new Map(tree.order.map((node) => [node, keyOf(node)]));
    for (const clocked of sort === 'recent' ? tree.clocked : [])
      for (const node of lineage(clocked)) keys.set(node, Math.max(keys.get(node) ?? 0, lastUsed(clocked)));
    return (a, b) => (keys.get(b) ?? 0) - (keys.get(a) ?? 0);
  },
);

/** While the filter has a term that is not understood, the terms before that one apply. */
function readFilter(text: string, today: Today): { passes?: Filter; problem?: string } {
  if (!text.trim()) return {};
  try {
    return { passes: parseFilter(text, today) };
  } catch (error) {
    if (!(error instanceof BadInput)) throw error;
    const shorter = text.slice(0, LIMITS.filter).trimEnd().split(' ').slice(0, -1).join(' ');
    return { passes: readFilter(shorter, today).passes, problem: describeFailure(error) };
  }
}

export const filterOf = selector(
  (ui) => [ui.filter, dayOf(ui.now).start, ui.data.state.settings.weekStart],
  (text, now, weekStart) => readFilter(text, { now, weekStart }),
);

/** The folders that are drawn folded. A filter looks inside them all. */
export const foldedIds = selector(
  (ui) => [ui.folded, ui.filter],
  (folded, filter) => new Set(filter.trim() ? [] : folded),
);

export const visibleNodes = selector(
  (ui) => [ui.data.tree, foldedIds(ui), ui.showClosed, filterOf(ui).passes, sorterOf(ui)],
  (tree, folded, showClosed, passes, compare): TreeNode[] => {
    const kept =
      showClosed && !passes
        ? undefined
        : withFolders(tree, (node) => (showClosed || isOpen(node)) && (!passes || passesAlone(node, passes)));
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

/** Looks up the figure that the tree shows for a task or folder. */
export const shownSecondsOf = selector(
  (ui) => [modelOf(ui), periodRangeOf(ui)],
  ({ timeline }, range) =>
    (node: TreeNode): number =>
      timeline.secondsOn(node.task.id, range),
);
