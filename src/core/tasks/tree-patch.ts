import type { Task } from '../model.ts';
import { flatten, lineage, nodeOf, rollUp, type Tree, type TreeNode } from './tree.ts';

/** Adds a copy of each node at or under `root` to `byId`, and returns the root's. */
function copyBranch(root: TreeNode, byId: Map<number, TreeNode>): TreeNode {
  for (const { task, parent: original, depth, seconds, start, end } of flatten([root])) {
    const parent = original && (byId.get(original.task.id) ?? null);
    const copy: TreeNode = { task, parent, children: [], depth, seconds, start, end };
    parent?.children.push(copy);
    byId.set(task.id, copy);
  }
  return byId.get(root.task.id) ?? root;
}

/**
 * A new tree in which these tasks are changed or added, without adding up the time of the others again. `tree` is left
 * as it was, and shares with the new one each top-level branch that has no change. Undefined where a task has moved.
 */
export function patchTree(tree: Tree, tasks: readonly Task[]): Tree | undefined {
  const fits = ({ id, parent }: Task) => {
    const node = tree.byId.get(id);
    return node ? node.task.parent === parent : parent === null || tree.byId.has(parent);
  };
  if (tree.warnings.length > 0 || !tasks.every(fits)) return undefined;

  const touched = new Set(
    tasks.flatMap(({ id, parent }) => {
      const node = tree.byId.get(id) ?? tree.byId.get(parent ?? 0);
      return node ? lineage(node) : [];
    }),
  );
  const byId = new Map(tree.byId);
  const roots = tree.roots.map((root) => (touched.has(root) ? copyBranch(root, byId) : root));
  const stale = new Set<TreeNode>();
  for (const task of tasks) {
    const node = byId.get(task.id) ?? nodeOf(task);
    node.task = task;
    if (!byId.has(task.id)) {
      node.parent = byId.get(task.parent ?? 0) ?? null;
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
  const order = flatten(roots);
  return { roots, byId, order, clocked: order.filter(({ task }) => task.clock), warnings: [] };
}
