import type { Item } from '../records/item.ts';
import type { Task } from '../records/task.ts';

/** The unfinished items that this one waits for. */
export const awaitedBy = (task: Task, item: Item): Item[] =>
  item.after ? task.items.filter((each) => each.status !== 'done' && item.after?.includes(each.id)) : [];

export const runnableItems = (task: Task): Item[] =>
  task.items.filter((item) => item.status === 'pending' && awaitedBy(task, item).length === 0);

/** Whether the item's latest run was never seen to end. It may have done all, some or none of its work. */
export const isUncertain = ({ receipts }: Item): boolean =>
  receipts?.at(-1) !== undefined && receipts.at(-1)?.end === undefined;

const MAX_FAILURES = 3;

/** How many runs in a row have failed, once that is too many to simply try again; otherwise undefined. */
export function repeatedFailures({ receipts = [], status }: Item): number | undefined {
  const latest = receipts.filter(({ scope }) => scope === receipts.at(-1)?.scope);
  const since = latest.slice(latest.findLastIndex((receipt) => receipt.status === 0) + 1);
  const count = since.filter(({ end }) => end !== undefined).length;
  return count >= MAX_FAILURES && status === 'pending' ? count : undefined;
}
