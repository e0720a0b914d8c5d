import { deepEqual } from '../../../base/equal.ts';
import { Refusal } from '../../../base/errors/refusal.ts';
import { grouped } from '../../../base/grouped.ts';
import type { Task } from '../../../model/records/task.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { setNeeds } from '../../../model/tasks/needs.ts';
import type { LeftOut } from '../reading.ts';
import { mergeList } from './three-way.ts';

/** The uids of the tasks here that a task waited for at the last import, and those that it waits for now. */
export interface NeedsChange {
  readonly task: number;
  readonly before: readonly string[];
  readonly theirs: readonly string[];
}

function trySetNeeds(draft: Draft, id: number, neededIds: readonly number[]): boolean {
  try {
    setNeeds(draft, id, neededIds);
    return true;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

/**
 * The open tasks that can never start, because a circle lies before them. It takes one pass, where `setNeeds` would walk
 * all open tasks for each dependency.
 */
function neverReady(open: readonly Task[]): Set<number> {
  // A task's start is its id, and its end the negative of that.
  const ids = new Map(open.map(({ uid, id }) => [uid, id]));
  const steps = open.flatMap(({ id, parent, needs = [] }) => [
    { first: id, next: -id },
    ...(parent === null
      ? []
      : [
          { first: parent, next: id },
          { first: -id, next: -parent },
        ]),
    ...needs.flatMap((uid) => (ids.has(uid) ? { first: -(ids.get(uid) as number), next: id } : [])),
  ]);
  const following = grouped(steps, ({ first }) => first);
  const waits = new Map([...grouped(steps, ({ next }) => next)].map(([point, before]) => [point, before.length]));
  const reached = new Set(open.flatMap(({ id }) => (waits.has(id) ? [] : id)));
  for (const point of reached)
    for (const { next } of following.get(point) ?? []) {
      waits.set(next, (waits.get(next) ?? 0) - 1);
      if (waits.get(next) === 0) reached.add(next);
    }
  return new Set(open.flatMap(({ id }) => (reached.has(id) ? [] : id)));
}

/** Takes the source's new and removed dependencies, but none that makes a circle. Returns the tasks that changed. */
export function followNeeds(draft: Draft, changes: readonly NeedsChange[], leftOut: LeftOut): number[] {
  const changed = changes.filter(({ before, theirs }) => !deepEqual(before, theirs));
  if (changed.length === 0) return [];
  const ids = new Map(draft.tasks().map(({ uid, id }) => [uid, id]));
  const idsOf = (uids: readonly string[] = []) => uids.flatMap((uid) => ids.get(uid) ?? []);
  const put = (id: number, needs: readonly string[]) =>
    draft.putIfDifferent({ ...draft.task(id), needs: needs.length > 0 ? needs : undefined });
  const plans = changed.map(({ task: id, before, theirs }) => {
    const { uid, needs: ours = [] } = draft.task(id);
    const wanted = mergeList(before, theirs, ours).filter(
      (other) => other !== uid || draft.task(id).closedAt === undefined,
    );
    put(id, wanted);
    return { id, ours, wanted };
  });
  const stuck = neverReady(draft.openTasks());
  const doubtful = plans.filter(({ id }) => stuck.has(id));
  for (const { id, ours, wanted } of doubtful)
    put(
      id,
      ours.filter((uid) => wanted.includes(uid)),
    );
  for (const { id, ours, wanted } of doubtful)
    for (const other of idsOf(wanted.filter((uid) => !ours.includes(uid))))
      if (!trySetNeeds(draft, id, [...idsOf(draft.task(id).needs), other]))
        leftOut.add(`that "${draft.task(id).title}" waits for "${draft.task(other).title}", which makes a circle`);
  return plans.flatMap(({ id, ours }) => (deepEqual(ours, draft.task(id).needs ?? []) ? [] : id));
}
