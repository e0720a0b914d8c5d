import { deepEqual } from '../../../base/equal.ts';
import { Refusal } from '../../../base/errors/refusal.ts';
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

/** Takes the source's new and removed dependencies, but none that makes a circle. Returns the tasks that changed. */
export function followNeeds(draft: Draft, changes: readonly NeedsChange[], leftOut: LeftOut): number[] {
  const changed = changes.filter(({ before, theirs }) => !deepEqual(before, theirs));
  if (changed.length === 0) return [];
  const ids = new Map(draft.tasks().map(({ uid, id }) => [uid, id]));
  const idsOf = (uids: readonly string[] = []) => uids.flatMap((uid) => ids.get(uid) ?? []);
  const put = (id: number, needs: readonly string[]) =>
    draft.putIfDifferent({ ...draft.task(id), needs: needs.length > 0 ? needs : undefined });
  // All removals come first, so that a dependency that was turned around makes no circle.
  const plans = changed.map(({ task: id, before, theirs }) => {
    const ours = draft.task(id).needs ?? [];
    const wanted = mergeList(before, theirs, ours);
    put(
      id,
      ours.filter((uid) => wanted.includes(uid)),
    );
    return { id, ours, wanted };
  });
  for (const { id, ours, wanted } of plans) {
    const task = draft.task(id);
    // A closed task waits for nothing, so it can be in no circle.
    if (task.closedAt !== undefined)
      put(
        id,
        wanted.filter((uid) => uid !== task.uid),
      );
    else if (!trySetNeeds(draft, id, idsOf(wanted)))
      for (const other of idsOf(wanted.filter((uid) => !ours.includes(uid))))
        if (!trySetNeeds(draft, id, [...idsOf(draft.task(id).needs), other]))
          leftOut.add(`that "${task.title}" waits for "${draft.task(other).title}", which makes a circle`);
  }
  return plans.flatMap(({ id, ours }) => (deepEqual(ours, draft.task(id).needs ?? []) ? [] : id));
}
