import { weekdayNamed } from '../../base/dates/calendar.ts';
import { dateAfter, dateAt, daysBetween } from '../../base/dates/calendar-date.ts';
import { weekdayFrom } from '../../base/dates/coming-date.ts';
import { repeatAfter } from '../../base/dates/repeat.ts';
import { Refusal } from '../../base/errors/refusal.ts';
import type { Item } from '../records/item.ts';
import type { Task } from '../records/task.ts';
import { derivedUid, itemUidOf } from '../records/uid.ts';
import type { Draft } from '../state/draft.ts';
import type { State } from '../state/state.ts';
import { hasTime, nameOf, requireLeaf } from './folder.ts';
import { orderOf } from './tree.ts';

// Tasks that repeat. Only one of a series is open at a time.

/** Starts a task's series anew from its date. With no date, it is planned for the first day that fits. */
export function withSeries(draft: Draft, task: Task): Task {
  if (!task.every) return { ...task, series: undefined };
  requireLeaf(draft, task);
  const [today, weekday] = [dateAt(draft.now), weekdayNamed(task.every)];
  const start = task.due ?? task.planned ?? (weekday < 0 ? today : weekdayFrom(today, weekday));
  return {
    ...task,
    planned: task.due ? task.planned : start,
    series: { first: task.series?.first ?? task.uid, start },
  };
}

const openOneOf = (state: State, { series }: Task): Task | undefined =>
  series &&
  state.selectOpen(
    (other) => other.series?.first === series.first,
    () => true,
  )[0];

/** The same items, unticked and without their proof. */
function freshItems(draft: Draft, task: Task): Item[] {
  const ids = new Map(task.items.map(({ id }) => [id, draft.nextId('item')]));
  return task.items.map((item) => {
    const { id, text, verify, expect, project, after } = item;
    const uid = derivedUid(`next ${itemUidOf(task, item)}`);
    return {
      id: ids.get(id) as number,
      uid,
      text,
      status: 'pending',
      verify,
      expect,
      project,
      after: after?.flatMap((each) => ids.get(each) ?? []),
    };
  });
}

/** Adds the successor of a repeating task that has just been closed, on the series' first date after its own and today. */
export function addSuccessor(draft: Draft, task: Task): Task | undefined {
  const { every, series, due, planned } = task;
  const isFolderClosed = draft.find(task.parent ?? 0)?.closedAt !== undefined;
  if (!every || isFolderClosed || openOneOf(draft, task)) return undefined;
  const today = dateAt(draft.now);
  const own = due ?? planned ?? today;
  const { first = task.uid, start = own } = series ?? {};
  const date = repeatAfter(every, start, daysBetween(today, own) > 0 ? own : today);
  // Its uid follows from this one's, so two machines that close this one make the same successor.
  let uid = derivedUid(`next ${task.uid}`);
  while (draft.withUid(uid)) uid = derivedUid(`next ${uid}`);
  const { title, type, parent, note, link, priority, estimateSeconds, tags, terms } = task;
  return draft.put({
    ...{ title, type, parent, note, link, priority, estimateSeconds, tags, terms, every },
    id: draft.nextId('task'),
    uid,
    rev: 0,
    created: draft.now,
    order: orderOf(task),
    series: { first, start },
    due: due && date,
    planned: due ? planned && dateAfter(date, daysBetween(due, planned)) : date,
    clock: null,
    periods: [],
    gaps: [],
    items: freshItems(draft, task),
  });
}

/** Makes way for a closed task of a series that is reopened: a successor that nobody has worked on is removed. */
export function withdrawSuccessor(draft: Draft, task: Task): void {
  const next = task.closedAt === undefined ? undefined : openOneOf(draft, task);
  if (!next) return;
  const isUsed =
    hasTime(next) ||
    draft.sessionsOn(next.id).length > 0 ||
    next.items.some(({ status }) => status !== 'pending') ||
    next.items.length > task.items.length;
  if (isUsed)
    throw new Refusal(
      'repeats',
      `${nameOf(task)} repeats, and work has begun on the next one, ${nameOf(next)}.`,
      'Go on there, or stop this one repeating first.',
    );
  draft.remove(next.id);
}
