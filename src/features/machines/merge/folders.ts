import { deepEqual } from '../../../base/equal.ts';
import { grouped } from '../../../base/grouped.ts';
import type { Task } from '../../../model/records/task.ts';
import { isUid } from '../../../model/records/uid.ts';
import type { State } from '../../../model/state/state.ts';
import { mergedUidOf } from '../document/ids.ts';
import { type MergeState, noteOverruled, type SharedClock } from '../document/merge-state.ts';
import { FIELD, readValues, writeValues } from '../document/values.ts';
import { hasUnseenWork } from '../receiving.ts';

// Two open folders with the same path that were made on different machines are merged. The newer one names the older
// under `into`, and references to it are redirected. Tasks with one title that a single machine has had side by side
// are marked `apart`, and never merged.

/** The groups of open tasks that share a title, in these folders. */
function namesakesIn(state: State, folders: ReadonlySet<number | null>): Task[][] {
  if (folders.size === 0) return [];
  const tasks = state.selectOpen(
    ({ parent }) => folders.has(parent),
    ({ parents }) => folders.has(null) || parents.some((id) => folders.has(id)),
  );
  const groups = grouped(tasks, ({ parent, title }) => `${parent} ${title.normalize().toLowerCase()}`);
  return [...groups.values()].filter((group) => group.length > 1);
}

const hasWork = (merge: MergeState, uid: string, clocks: readonly SharedClock[]) =>
  hasUnseenWork(merge, uid, { time: [], items: [] }, clocks);

/** Marks same-titled siblings in this store as `apart`. Call it before the store's changes are sent. */
export function markApart({ document, draft, ids }: MergeState, changed: readonly Task[]): void {
  const placed = changed.filter(({ uid, title, parent }) => {
    const [sharedTitle, folder] = ['title', 'parent'].map((name) => document.entries(uid).get(FIELD + name));
    return sharedTitle !== title || (folder ? ids.find(mergedUidOf(document, String(folder)))?.id : null) !== parent;
  });
  for (const group of namesakesIn(draft, new Set(placed.map(({ parent }) => parent))))
    for (const { uid } of group) document.set(uid, 'apart', true);
}

/** Marks duplicate folders for merging, near tasks that are new, renamed or moved. Returns whether it found any. */
export function markDuplicateFolders(merge: MergeState, clocks: readonly SharedClock[]): boolean {
  const { document, draft } = merge;
  const placed = [...draft.changes()].filter(({ id, title, parent }) => {
    const before = draft.base.find(id);
    return before?.title !== title || before.parent !== parent;
  });
  const folders = new Set(placed.flatMap(({ parent }) => [parent, draft.find(parent ?? 0)?.parent ?? null]));
  const isBilled = ({ id }: Task) => draft.invoices().some(({ task, above }) => task === id || above.includes(id));
  let hasFound = false;
  for (const group of namesakesIn(draft, folders)) {
    // A duplicate may have no children by now, if both machines had made the same tasks in it.
    const twins = group.filter(({ uid }) => !document.entries(uid).has('apart') && !hasWork(merge, uid, clocks));
    if (!twins.some(({ id }) => draft.hasChildren(id))) continue;
    // Two folders that have each been invoiced may be two clients.
    if (twins.length < 2 || twins.filter(isBilled).length > 1) continue;
    const [oldest, ...others] = twins.sort((a, b) => a.created - b.created || (a.uid < b.uid ? -1 : 1));
    for (const { uid } of others) document.set(uid, 'into', oldest?.uid);
    hasFound = true;
  }
  return hasFound;
}

const OWN_FIELDS = new Set(['title', 'parent', 'created', 'workId', 'tookOver', 'origin', 'closedAt', 'forced']);

/**
 * The older folder gains the values that it lacks. Where they differ it keeps its own, and `conflicts` lists the other.
 */
function mergeFields(merge: MergeState, from: string, into: string): void {
  const { document } = merge;
  const [own, theirs] = [readValues(document, into, FIELD), readValues(document, from, FIELD)];
  const handed = [...theirs].filter(([name]) => !OWN_FIELDS.has(name));
  for (const [name, value] of handed) {
    if (own.has(name) && !deepEqual(own.get(name), value))
      noteOverruled(merge, into, FIELD + name, { value, kept: own.get(name) });
    document.set(from, FIELD + name, undefined);
  }
  writeValues(document, into, FIELD, own, new Map([...handed, ...own]));
}

/** Keeps the id that this store has had longest, so that plugins, projects and the person can go on using it. */
function mergeHere({ document, draft, ids }: MergeState, from: Task, into: string): void {
  const other = ids.find(into);
  const [kept, dropped] = other && other.id < from.id ? [other, from] : [from, other];
  const refers = (id: number | null | undefined) => id === from.id || (other !== undefined && id === other.id);
  for (const task of draft.tasks().filter(({ parent, workId }) => refers(parent) || refers(workId))) {
    if (refers(task.parent)) draft.put({ ...task, parent: kept.id });
    document.changed.add(task.uid);
  }
  if (dropped) draft.remove(dropped.id);
  ids.note(draft.put({ ...kept, uid: into }));
}

/** Carries out the merges that are marked in changed maps. Returns whether any of the store's tasks was affected. */
export function followMerges(merge: MergeState, clocks: readonly SharedClock[]): boolean {
  const { document, ids } = merge;
  let isAffected = false;
  for (const uid of [...document.changed].filter((name) => isUid(name) && document.entries(name).has('into'))) {
    // Another machine has put time or items on it. It can be merged once that work has moved to a child.
    if (hasWork(merge, uid, clocks)) {
      document.set(uid, 'into', undefined);
      continue;
    }
    const [into, own] = [mergedUidOf(document, uid), ids.find(uid)];
    mergeFields(merge, uid, into);
    document.changed.add(into);
    if (own) mergeHere(merge, own, into);
    isAffected ||= own !== undefined;
  }
  return isAffected;
}
