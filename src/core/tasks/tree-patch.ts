import type { Task } from '../model.ts';
import { flatten, lineage, nodeOf, rollUp, type Tree, type TreeNode } from './tree.ts';

/**
 * Brings a tree up to date with tasks that were changed or added, at a cost that does not grow with the others. The
 * nodes are changed in place, so the old tree is used up. Undefined, with nothing touched, where a task has moved.
 */
export function patchTree(tree: Tree, tasks: readonly Task[]): Tree | undefined {
  const fits = ({ id, parent }: Task) => {
    const node = tree.byId.get(id);
    return node ? node.task.parent === parent : parent === null || tree.byId.has(parent);
  };
  if (tree.warnings.length > 0 || !tasks.every(fits)) return undefined;

  const isGrowing = tasks.some(({ id }) => !tree.byId.has(id));
  const byId = isGrowing ? new Map(tree.byId) : undefined;
  const roots = [...tree.roots];
  const stale = new Set<TreeNode>();
  for (const task of tasks) {
    const node = tree.byId.get(task.id) ?? nodeOf(task);
    node.task = task;
    if (byId && !byId.has(task.id)) {
      node.parent = tree.byId.get(task.parent ?? 0) ?? null;
      node.depth = node.parent ? node.parent.depth + 1 : 0;
      const siblings = node.parent?.children ?? roots;
      siblings.splice(siblings.findLastIndex((each) => each.task.id < task.id) + 1, 0, node);
      byId.set(task.id, node);
    }
    for (const each of lineage(node)) stale.add(each);
  }
  for (const node of [...stale].sort((a, b) => b.depth - a.depth)) {
    const { seconds, start, end } = nodeOf(node.task);
    Object.assign(node, { seconds, start, end });
    for (const child of node.children) rollUp(child, node);
  }
  const clocked = [...new Set([...tree.clocked, ...stale])].filter(({ task }) => task.clock);
  return { roots, byId: byId ?? tree.byId, order: isGrowing ? flatten(roots) : tree.order, clocked, warnings: [] };
}
