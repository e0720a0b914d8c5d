import type { Task } from '../model.ts';
import { yourTimeIn } from '../reports/your-time.ts';
import type { State } from '../state/state.ts';
import { subtree } from '../tasks/folder.ts';
import { buildTree, isFolder, type TreeNode } from '../tasks/tree.ts';

export interface Estimate {
  readonly seconds: number;
  /** The person's time on the tasks that the estimate is for. */
  readonly spent: number;
}

export const overrunOf = ({ seconds, spent }: Estimate): number => Math.max(0, spent - seconds);

/** Such as ten years of stand-ups. The person's time on it would take a list the whole history to work out. */
const isStanding = ({ older = [] }: Task): boolean => older.length > 1;

/**
 * Looks up estimates as of `now`. A folder's is its own, which covers all that is in it, or else the sum of its tasks'.
 * A list that hides tasks adds up only those that it `shows`, and so never has to read the others.
 */
export function estimatesAt(
  state: State,
  now: number,
  shows: (node: TreeNode) => boolean = () => true,
): (node: TreeNode) => Estimate | undefined {
  const yourTime = yourTimeIn(state, now);
  const known = new Map<TreeNode, Estimate | undefined>();
  const covered = (node: TreeNode): Task[] => (isFolder(node) ? subtree(state, node.task) : [node.task]);
  const workOut = (node: TreeNode): Estimate | undefined => {
    const seconds = node.task.estimateSeconds;
    if (seconds !== undefined) {
      const tasks = covered(node);
      return tasks.some(isStanding) ? undefined : { seconds, spent: yourTime(tasks) };
    }
    const parts = node.children.filter(shows).flatMap((child) => estimateOf(child) ?? []);
    if (parts.length === 0) return undefined;
    return parts.reduce((sum, part) => ({ seconds: sum.seconds + part.seconds, spent: sum.spent + part.spent }));
  };
  const estimateOf = (node: TreeNode): Estimate | undefined => {
    if (!known.has(node)) known.set(node, workOut(node));
    return known.get(node);
  };
  return estimateOf;
}

/** `branch` is a task with everything below it. */
export function estimateOfBranch(state: State, branch: readonly Task[], now: number): Estimate | undefined {
  const hasAny = branch.some(({ estimateSeconds }) => estimateSeconds !== undefined);
  const node = hasAny ? buildTree(branch).byId.get(branch[0]?.id ?? 0) : undefined;
  return node && estimatesAt(state, now)(node);
}
