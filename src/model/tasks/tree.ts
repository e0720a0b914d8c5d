import { Refusal } from '../../base/errors/refusal.ts';
import { hull, type Range, sumOf } from '../../base/range.ts';
import { isSilent, livePeriods, runningElsewhere } from '../clock/clock.ts';
import type { ClosedTime } from '../clock/periods.ts';
import { closedTimeOf } from '../clock/periods.ts';
import { hasClock, type Task } from '../records/task.ts';

export interface TreeNode {
  task: Task;
  parent: TreeNode | null;
  readonly children: TreeNode[];
  depth: number;
  /** The time of this folder's closed tasks that the tree leaves out: see outline.ts. */
  readonly unlisted?: ClosedTime;
  /** The seconds in the periods of this task and all below it. `totalsAt` adds what the clocks have earned. */
  seconds: number;
  start: number;
  end: number;
}

export interface Tree {
  readonly roots: readonly TreeNode[];
  readonly byId: ReadonlyMap<number, TreeNode>;
  /** Parents before their children. */
  readonly order: readonly TreeNode[];
  /** The nodes whose tasks have a clock, here or on another machine. */
  readonly clocked: readonly TreeNode[];
  /** Faults that only editing the store by hand can cause. */
  readonly warnings: readonly Refusal[];
}

export function flatten(
  roots: readonly TreeNode[],
  childrenOf: (node: TreeNode) => readonly TreeNode[] = (node) => node.children,
): TreeNode[] {
  const order: TreeNode[] = [];
  const stack = roots.toReversed();
  for (let node = stack.pop(); node; node = stack.pop()) {
    order.push(node);
    const children = childrenOf(node);
    for (let index = children.length - 1; index >= 0; index--) stack.push(children[index] as TreeNode);
  }
  return order;
}

/** Cuts each loop of parents at one task, which moves to the top level. */
function cutLoops(nodes: Iterable<TreeNode>, reached: Set<TreeNode>, roots: TreeNode[], warnings: Refusal[]): void {
  for (const start of nodes) {
    if (reached.has(start)) continue;
    const path = new Set<TreeNode>();
    let node = start;
    for (; node.parent && !path.has(node); node = node.parent) path.add(node);
    node.parent?.children.splice(node.parent.children.indexOf(node), 1);
    node.parent = null;
    roots.push(node);
    warnings.push(
      new Refusal('loop', `Task ${node.task.id} is inside itself.`, { step: 'move-to-top', task: node.task.id }),
    );
    for (const each of flatten([node])) reached.add(each);
  }
}

/** A node that is not yet in a tree, and so lacks its children's time. */
export function nodeOf(task: Task, unlisted?: ClosedTime): TreeNode {
  const { seconds, start, end } = closedTimeOf(task);
  const node = { task, parent: null, children: [], depth: 0, unlisted, seconds, start, end };
  if (unlisted) rollUp(unlisted, node);
  return node;
}

export const isFolder = ({ children, unlisted }: TreeNode): boolean => children.length > 0 || unlisted !== undefined;

export function rollUp({ seconds, start, end }: ClosedTime, parent: TreeNode): void {
  parent.seconds += seconds;
  parent.start = Math.min(parent.start, start);
  parent.end = Math.max(parent.end, end);
}

export const orderOf = (task: Task): number => task.order ?? task.id;

/** Builds a tree in which every task appears exactly once, even if its parent is missing or forms a loop. */
export function buildTree(tasks: readonly Task[], unlisted?: ReadonlyMap<number, ClosedTime>): Tree {
  const byId = new Map<number, TreeNode>();
  for (const task of tasks) byId.set(task.id, nodeOf(task, unlisted?.get(task.id)));
  const roots: TreeNode[] = [];
  const warnings: Refusal[] = [];
  const reordered = new Set<TreeNode | null>();
  for (const node of byId.values()) {
    const { id, parent } = node.task;
    node.parent = parent === null ? null : (byId.get(parent) ?? null);
    (node.parent?.children ?? roots).push(node);
    if (node.task.order !== undefined) reordered.add(node.parent);
    if (parent !== null && !node.parent) {
      warnings.push(
        new Refusal('not-found', `Task ${id} is in a folder, ${parent}, that is missing.`, {
          step: 'move-to-top',
          task: id,
        }),
      );
    }
  }
  for (const folder of reordered) (folder?.children ?? roots).sort((a, b) => orderOf(a.task) - orderOf(b.task));
  let order = flatten(roots);
  if (order.length < byId.size) {
    cutLoops(byId.values(), new Set(order), roots, warnings);
    order = flatten(roots);
  }
  for (const node of order) node.depth = node.parent ? node.parent.depth + 1 : 0;
  for (let index = order.length - 1; index >= 0; index--) {
    const node = order[index] as TreeNode;
    if (node.parent) rollUp(node, node.parent);
  }
  return { roots, byId, order, clocked: order.filter((node) => hasClock(node.task)), warnings };
}

/** A node and the folders above it, outermost first. */
export function lineage(node: TreeNode): TreeNode[] {
  const chain: TreeNode[] = [];
  for (let at: TreeNode | null = node; at; at = at.parent) chain.push(at);
  return chain.reverse();
}

export const pathOf = (node: TreeNode): string[] => lineage(node).map((each) => each.task.title);

export interface Totals {
  /** The sum of the tasks' time, with overlaps counted for each. For the person's time, ask the timeline. */
  readonly totalSeconds: number;
  readonly range: Range | null;
}

/** Looks up totals as of `now`. The cost depends on the number of clocks, not of tasks. */
export function totalsAt(tree: Tree, now: number): (node: TreeNode) => Totals {
  const live = new Map<TreeNode, Range[]>();
  for (const clocked of tree.clocked) {
    const periods = livePeriods(clocked.task, now);
    for (const node of lineage(clocked)) {
      const known = live.get(node);
      if (known) known.push(...periods);
      else live.set(node, [...periods]);
    }
  }
  return (node) => {
    const ranges = live.get(node) ?? [];
    return { totalSeconds: node.seconds + sumOf(ranges), range: hull([node, ...ranges]) };
  };
}

export type TaskState = 'running' | 'silent' | 'paused' | 'idle' | 'closed' | 'folder';

export function stateOf(task: Task, hasChildren: boolean, now: number): TaskState {
  if (task.closedAt !== undefined) return 'closed';
  if (hasChildren) return 'folder';
  if (runningElsewhere(task, now)) return 'running';
  if (task.clock) return isSilent(task, now) ? 'silent' : 'running';
  return task.pausedAt === undefined ? 'idle' : 'paused';
}

/** The nodes that pass a test, with the folders that lead to them. */
export function withFolders(tree: Tree, test: (node: TreeNode) => boolean): Set<TreeNode> {
  const kept = new Set<TreeNode>();
  for (const node of tree.order) {
    if (!test(node)) continue;
    for (let at: TreeNode | null = node; at && !kept.has(at); at = at.parent) kept.add(at);
  }
  return kept;
}

export const isOpen = (node: TreeNode): boolean => node.task.closedAt === undefined;

/** When a task, or anything in a folder, was last worked on. */
export const lastUsed = (node: TreeNode): number =>
  Math.max(node.task.created, node.end, node.task.clock?.lastBeat ?? 0);
