import { dayOf } from '../../../base/dates/calendar.ts';
import { grouped } from '../../../base/grouped.ts';
import { DAY } from '../../../base/range.ts';
import type { Task } from '../../../model/records/task.ts';
import type { Draft } from '../../../model/state/draft.ts';
import type { IncomingTask } from '../incoming.ts';
import { OLD_AFTER_DAYS } from '../tally.ts';

// A timesheet does not say which tasks are finished. Left open, those of past years would bury the current ones.

const isOld = (at: number, now: number) => at < now - OLD_AFTER_DAYS * DAY;

export const hasStatus = ({ isListed, omits }: IncomingTask): boolean =>
  Boolean(isListed && !omits?.includes('closedAt'));

export const hasRecentTime = ({ records }: IncomingTask, now: number): boolean =>
  records.some(({ start, end, dateOnly }) => !isOld(dateOnly ? dayOf(start).end : end, now));

/** Closes the new tasks whose time is all old, and the new folders that hold nothing else. Returns those it closed. */
export function closeOldTasks(draft: Draft, withStatus: ReadonlySet<number | undefined>): Task[] {
  const made = [...draft.changes()].filter(({ id }) => id >= draft.base.head.next.task);
  const inside = grouped(made, ({ parent }) => parent);
  const closed = new Map<number, Task>();
  // A new folder has a lower id than the tasks in it.
  for (const task of made.sort((a, b) => b.id - a.id)) {
    const children = inside.get(task.id)?.map(({ id }) => draft.task(id)) ?? [];
    const last = task.periods.at(-1)?.end;
    const isOver =
      last === undefined
        ? children.some(({ id }) => closed.has(id)) && children.every(({ closedAt }) => closedAt !== undefined)
        : isOld(last, draft.now);
    if (!isOver || task.tookOver || task.closedAt !== undefined || withStatus.has(task.id)) continue;
    const closedAt = children.reduce((latest, child) => Math.max(latest, child.closedAt ?? 0), last ?? 0);
    closed.set(task.id, draft.put({ ...task, closedAt }));
  }
  return [...closed.values()];
}
