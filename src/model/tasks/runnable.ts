import type { Item } from '../records/item.ts';
import type { Task } from '../records/task.ts';

/** The items that must be done before this one, and are not. */
export const awaitedBy = (task: Task, item: Item): Item[] =>
  item.after ? task.items.filter((each) => each.status !== 'done' && item.after?.includes(each.id)) : [];

export const runnableItems = (task: Task): Item[] =>
  task.items.filter((item) => item.status === 'pending' && awaitedBy(task, item).length === 0);

/** Its latest run began and was never seen to end: it may have done all, some or none of its work. */
export const isUncertain = ({ receipts }: Item): boolean =>
  receipts?.at(-1) !== undefined && receipts.at(-1)?.end === undefined;

const MOST_FAILURES = 3;

/** How often its runs have failed since the last that did not, once that is too often to try the same again. */
export function repeatedFailures({ receipts = [], status }: Item): number | undefined {
  const latest = receipts.filter(({ scope }) => scope === receipts.at(-1)?.scope);
  const since = latest.slice(latest.findLastIndex((receipt) => receipt.status === 0) + 1);
  const count = since.filter(({ end }) => end !== undefined).length;
  return count >= MOST_FAILURES && status === 'pending' ? count : undefined;
}
