import { dateAt } from '../../../base/dates/calendar-date.ts';
import { PRIORITIES, type Task } from '../../../model/records/task.ts';
import { openItems } from '../../../model/tasks/item.ts';
import { awaitedAmong } from '../../../model/tasks/needs.ts';
import { runnableItems } from '../../../model/tasks/runnable.ts';
import { isFolder, isOpen, orderOf, type Tree, type TreeNode } from '../../../model/tasks/tree.ts';
import { priorityOf } from './plan.ts';

export const URGENCIES = ['overdue', 'today', 'later'] as const;
export type Urgency = (typeof URGENCIES)[number];

/** A task is for today if it is due today, or was planned for today or for a day that has passed. */
export function urgencyOf({ due, planned }: Task, now: number): Urgency {
  const today = dateAt(now);
  if (due !== undefined && due < today) return 'overdue';
  return due === today || (planned !== undefined && planned <= today) ? 'today' : 'later';
}

/** It has open items, and each is blocked or waits for one that is. */
export const isBlocked = (task: Task): boolean => openItems(task).length > 0 && runnableItems(task).length === 0;

/** It is planned for a later day, and is not yet due. */
const isPutOff = (task: Task, now: number) => urgencyOf(task, now) === 'later' && task.planned !== undefined;

/** By urgency, priority and due date. Between tasks that tie here, the order by hand decides. */
export function compareByPlan(a: Task, b: Task, now: number): number {
  const [dueA, dueB] = [a.due ?? 'never', b.due ?? 'never'];
  return (
    URGENCIES.indexOf(urgencyOf(a, now)) - URGENCIES.indexOf(urgencyOf(b, now)) ||
    PRIORITIES.indexOf(priorityOf(a)) - PRIORITIES.indexOf(priorityOf(b)) ||
    Number(dueA > dueB) - Number(dueA < dueB)
  );
}

/** The tasks that are ready to be worked on, the one to start with first. */
export function nextTasks(tree: Tree, now: number): TreeNode[] {
  const open = tree.order.filter(isOpen);
  const awaitedBy = awaitedAmong(open.map(({ task }) => task));
  const isReady = (task: Task) => !isBlocked(task) && !isPutOff(task, now) && awaitedBy(task).length === 0;
  return open
    .filter((node) => !isFolder(node) && isReady(node.task))
    .sort(({ task: a }, { task: b }) => compareByPlan(a, b, now) || orderOf(a) - orderOf(b));
}

/** When it was finished. A task that was imported already closed was finished at some unknown earlier time. */
export const finishedAt = ({ closedAt, created, origin }: Task): number | undefined =>
  origin !== undefined && closedAt !== undefined && closedAt <= created ? undefined : closedAt;
