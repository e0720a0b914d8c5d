import type { State } from '../state/state.ts';
import type { TreeNode } from '../tasks/tree.ts';
import { timelineOf } from '../timeline/timeline.ts';

export interface Estimate {
  readonly seconds: number;
  /** The person's time on the tasks that the estimate is for. */
  readonly spent: number;
  /** For a sum of the estimates in a folder, how many tasks have one. */
  readonly tasks?: number;
}

export const overrunOf = ({ seconds, spent }: Estimate): number => Math.max(0, spent - seconds);

/**
 * Looks up estimates as of `now`. A folder's own estimate covers everything in it. Without one, it gets the sum of its
 * tasks' estimates. Only the tasks that pass `shows` are added up, so a list never has to read those that it hides.
 */
export function estimatesAt(
  state: State,
  now: number,
  shows: (node: TreeNode) => boolean = () => true,
): (node: TreeNode) => Estimate | undefined {
  const timeline = timelineOf(state, now);
  const known = new Map<TreeNode, Estimate | undefined>();
  const workOut = (node: TreeNode): Estimate | undefined => {
    const seconds = node.task.estimateSeconds;
    if (seconds !== undefined) return { seconds, spent: timeline.secondsOn(node.task.id) };
    const parts = node.children.filter(shows).flatMap((child) => estimateOf(child) ?? []);
    const sumOf = (figure: (part: Estimate) => number) => parts.reduce((sum, part) => sum + figure(part), 0);
    if (parts.length === 0) return undefined;
    return {
      seconds: sumOf((part) => part.seconds),
      spent: sumOf((part) => part.spent),
      tasks: sumOf((part) => part.tasks ?? 1),
    };
  };
  const estimateOf = (node: TreeNode): Estimate | undefined => {
    if (!known.has(node)) known.set(node, workOut(node));
    return known.get(node);
  };
  return estimateOf;
}
