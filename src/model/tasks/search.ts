import fuzzysort from 'fuzzysort';
import { LIMITS } from '../records/limits.ts';
import { isOpen, lastUsed, pathOf, type TreeNode } from './tree.ts';

/** Finds tasks, best match first: by title, then by folders and type. Open and recently used tasks win ties. */
export function searchTasks(nodes: readonly TreeNode[], text: string): TreeNode[] {
  const query = text.trim();
  const byUse = (a: TreeNode, b: TreeNode) => Number(isOpen(b)) - Number(isOpen(a)) || lastUsed(b) - lastUsed(a);
  if (!query) return nodes.toSorted(byUse);
  // A query longer than any title is an accidental paste, and would be slow to match against every task.
  if (query.length > LIMITS.title) return [];
  const found = fuzzysort.go(query, nodes, {
    keys: [(node) => node.task.title, (node) => `${pathOf(node).join(' ')} ${node.task.type}`],
    limit: 0,
    threshold: 0,
  });
  // Scores are compared in coarse steps, so that a title's length does not outweigh last week's work.
  const rank = (result: (typeof found)[number]) => Math.round(5 * Math.max(result[0]?.score ?? 0, 0.7 * result.score));
  // A long path matches almost any letters loosely, so a match in the path needs a high score.
  const close = found.filter((result) => (result[0]?.score ?? 0) > 0 || result.score >= 0.4);
  const ranked = close.sort((a, b) => rank(b) - rank(a) || byUse(a.obj, b.obj)).map((result) => result.obj);
  const exact = nodes.filter(
    (node) =>
      String(node.task.id) === query ||
      node.task.uid === query ||
      node.task.title.toLowerCase() === query.toLowerCase(),
  );
  return [...new Set([...exact.sort(byUse), ...ranked])];
}
