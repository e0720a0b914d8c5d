import { deepEqual } from '../../../base/equal.ts';
import { grouped } from '../../../base/grouped.ts';
import type { Task } from '../../../model/records/task.ts';
import type { State } from '../../../model/state/state.ts';
import { orderOf } from '../../../model/tasks/tree.ts';
import type { MergeState } from '../document/merge-state.ts';

// A task's `order` is a number of this store, so it cannot be shared. A folder that was sorted by hand shares the list
// of its tasks' uids instead, and each store reassigns its own numbers to match.

const [TOP, LIST] = ['top', 'children'];

const mapOf = ({ ids }: MergeState, parent: number | null) => (parent === null ? TOP : ids.uidOf(parent));

const listIn = ({ document }: MergeState, map: string) =>
  (document.entries(map).get(LIST) as string[] | undefined) ?? [];

const openIn = (state: State, folder: number | null) =>
  state
    .selectOpen(
      ({ parent }) => parent === folder,
      ({ parents }) => folder === null || parents.includes(folder),
    )
    .sort((a, b) => orderOf(a) - orderOf(b));

export function sendOrder(merge: MergeState, changed: readonly Task[]): void {
  const open = changed.filter(({ closedAt }) => closedAt === undefined);
  for (const [parent, tasks] of grouped(open, ({ parent }) => parent)) {
    const map = mapOf(merge, parent);
    const listed = new Set(listIn(merge, map));
    const hasNew = tasks.some(({ uid, order }) => order !== undefined && !listed.has(uid));
    if (!hasNew && listed.size === 0) continue;
    const here = new Set(openIn(merge.draft, parent).map(({ uid }) => uid));
    const [own, shared] = [[...here].filter((uid) => listed.has(uid)), [...listed].filter((uid) => here.has(uid))];
    // Keep unknown uids in the list: a store that is joining has not received those tasks yet.
    if (hasNew || !deepEqual(own, shared))
      merge.document.set(map, LIST, [...[...listed].filter((uid) => !merge.ids.isKnown(uid)), ...here]);
  }
}

/** `maps` names the maps that have changed. */
export function receiveOrder(merge: MergeState, maps: readonly string[]): void {
  const { draft, ids } = merge;
  const listing = maps.filter((map) => listIn(merge, map).length > 0);
  const parents = new Set([
    ...listing.flatMap((map) => (map === TOP ? null : (ids.find(map)?.id ?? []))),
    ...[...draft.changes()].map(({ parent }) => parent),
  ]);
  for (const parent of parents) {
    const ranks = new Map(listIn(merge, mapOf(merge, parent)).map((uid, rank) => [uid, rank]));
    const tasks = ranks.size > 0 ? openIn(draft, parent).filter(({ uid }) => ranks.has(uid)) : [];
    const places = tasks.map(orderOf);
    const rankOf = ({ uid }: Task) => ranks.get(uid) ?? 0;
    for (const [index, task] of tasks.sort((a, b) => rankOf(a) - rankOf(b)).entries())
      if (places[index] !== orderOf(task))
        draft.put({ ...task, order: places[index] === task.id ? undefined : places[index] });
  }
}
