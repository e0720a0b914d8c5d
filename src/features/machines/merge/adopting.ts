import { formatDuration } from '../../../base/dates/duration.ts';
import { deepEqual } from '../../../base/equal.ts';
import { grouped } from '../../../base/grouped.ts';
import { clip, type Range, subtract, sumOf, union } from '../../../base/range.ts';
import { cutPeriod } from '../../../model/clock/beat-list.ts';
import { allPeriods, periodsIn } from '../../../model/clock/periods.ts';
import type { Task } from '../../../model/records/task.ts';
import type { Period } from '../../../model/records/time.ts';
import { isUid, itemUidOf, randomUid } from '../../../model/records/uid.ts';
import { sameTasks } from '../../../model/tasks/same.ts';
import type { SharedDocument, Write } from '../document/document.ts';
import { type MergeState, noteOverruled, PERIOD, REMOVED, type Removal } from '../document/merge-state.ts';
import {
  decodeValue,
  FIELD,
  plainValues,
  readValues,
  type Values,
  withLinked,
  writeValues,
} from '../document/values.ts';
import { addItem, allItemsOf, itemPrefix, itemValues } from '../records/items.ts';
import { taskValues } from '../records/task-fields.ts';
import { addStretch } from '../time/send-time.ts';
import { historiesAround, type Piece, piecesOf, type Stretch } from '../time/stretches.ts';
import { markApart } from './folders.ts';
import { noteOrigin, type Removed, removedByOrigin } from './origins.ts';
import { sendTasks } from './sending.ts';

// Merges a store whose common history with the document is unknown: it is joining, or was repaired or replaced. What it
// lacks is no sign of a removal, so it only adds what the document has never had.

/** Enough of a shared task to tell whether it is one of ours. */
function outlineOf({ document }: MergeState, uid: string): Task {
  const fields = plainValues(readValues(document, uid, FIELD));
  const origin = document.entries(uid).has('removed') ? undefined : fields.origin;
  return {
    ...fields,
    uid,
    origin,
    id: document.entries(uid).get('born'),
    periods: piecesOf(document, uid, 'time'),
  } as unknown as Task;
}

/** Matches the store's tasks with the document's, and gives each match the document's uid. */
export function matchTasks(merge: MergeState, isOneStore: boolean): { known: Task[]; fresh: Task[] } {
  const { document, draft, ids } = merge;
  const ours = draft.tasks();
  const uids = new Set(
    ours.length > 0 ? document.names().filter((name) => isUid(name) && document.entries(name).has('born')) : [],
  );
  const same = new Map(
    [
      ...sameTasks(
        ours,
        [...uids].map((uid) => outlineOf(merge, uid)),
        isOneStore,
      ),
    ].map(([theirs, own]) => [own.id, theirs.uid]),
  );
  for (const task of ours) {
    // A child's uid is derived from its folder's. If the folders' uids match only by chance, so do the children's.
    if (task.tookOver && !same.has(task.parent ?? 0) && uids.has(draft.base.find(task.parent ?? 0)?.uid ?? ''))
      same.delete(task.id);
    const uid = same.get(task.id) ?? (uids.has(task.uid) ? randomUid() : task.uid);
    if (uid !== task.uid) draft.put({ ...task, uid });
  }
  const tasks = draft.tasks();
  for (const task of tasks) ids.note(task);
  return { known: tasks.filter(({ id }) => same.has(id)), fresh: tasks.filter(({ id }) => !same.has(id)) };
}

/**
 * Returns a function that lists the tasks that may hold a task's items: itself, those linked to it, and the child that
 * took over its work.
 */
export function familiesIn(document: SharedDocument): (uid: string) => string[] {
  const tookOver = document.names().filter((uid) => isUid(uid) && document.entries(uid).has(`${FIELD}tookOver`));
  const children = new Map(tookOver.map((uid) => [document.entries(uid).get(`${FIELD}parent`), uid]));
  return (uid) => [...new Set([...withLinked(document, uid), children.get(uid) ?? uid])];
}

/** For each kind of record, the highest id among those that the document also has. */
function lastCommonIds({ document }: MergeState, known: readonly Task[]) {
  const last = { task: 0, item: 0, period: 0 };
  for (const task of known) {
    const starts = new Set(
      historiesAround(document, task.uid, 'time').flatMap(({ versions }) =>
        versions.map(({ stretch }) => stretch.start),
      ),
    );
    const items = new Set(allItemsOf(document, task.uid).map(({ uid }) => uid));
    last.task = Math.max(last.task, task.id);
    for (const { id, start } of allPeriods(task)) if (starts.has(start)) last.period = Math.max(last.period, id);
    for (const item of task.items) if (items.has(itemUidOf(task, item))) last.item = Math.max(last.item, item.id);
  }
  return last;
}

/**
 * Whether a shared period is a corrected form of ours: they share a start or an end, and ours has no later beats. A
 * `lastBeat` at the very end says nothing, because an edit cuts off the beats after it.
 */
const isCorrected = (own: Period, { start, end, kind, lastBeat = 0 }: Stretch) =>
  kind === own.kind &&
  (start === own.start || end === own.end) &&
  ((own.lastBeat ?? 0) <= lastBeat || lastBeat === end);

class Adoption {
  private writes?: Map<string, Write[]>;
  private pieces?: Map<number, Piece[]>;

  constructor(
    private readonly merge: MergeState,
    private readonly removed: Removed | undefined,
  ) {}

  /** Where the two differ, the document's value stays and ours is listed by `conflicts`. */
  private values(map: string, prefix: string, shared: Values, own: Values): void {
    const { document, machine } = this.merge;
    const wanted = new Map(shared);
    for (const [name, value] of own) {
      const kept = shared.get(name);
      if (deepEqual(value, kept)) continue;
      this.writes ??= document.history();
      const earlier = this.writes.get(`${map} ${prefix}${name}`) ?? [];
      if (earlier.some((write) => deepEqual(decodeValue(name, write.value), value))) continue;
      // A missing parent is not an unset value: it means the top level.
      if (earlier.length === 0 && name !== 'parent') wanted.set(name, value);
      else noteOverruled(this.merge, map, prefix + name, { value, kept, machine });
    }
    writeValues(document, map, prefix, shared, wanted);
  }

  /** Matches items across the task's family, by uid and then by text: a copy made by import may have other uids. */
  private items(before: Task, family: readonly string[]): void {
    const { document, draft, machine } = this.merge;
    const known = family.flatMap((uid) => allItemsOf(document, uid));
    const uids = new Set(before.items.map((item) => itemUidOf(before, item)));
    const unmatched = known.filter(({ uid }) => !uids.has(uid));
    const items = before.items.map((item) => {
      if (known.some(({ uid }) => uid === itemUidOf(before, item))) return item;
      const index = unmatched.findIndex(({ values }) => values.get('text') === item.text);
      return index < 0 ? item : { ...item, uid: unmatched.splice(index, 1)[0]?.uid };
    });
    const task = items.some((item, index) => item !== before.items[index]) ? draft.put({ ...before, items }) : before;
    let last = known.reduce((most, { place }) => Math.max(most, place), 0);
    for (const item of task.items) {
      const [uid, own] = [itemUidOf(task, item), itemValues(draft, task, item)];
      const shared = known.find((each) => each.uid === uid);
      if (shared) this.values(shared.home, itemPrefix(shared), shared.values, own);
      else if (this.removed?.has('item', item.id))
        noteOverruled(this.merge, task.uid, `${REMOVED}item ${uid}`, { value: item.text, kept: undefined, machine });
      else addItem(document, task.uid, uid, ++last, own);
    }
  }

  /** Whether the document has this period on another task, which lacks it here. */
  private hasMoved(task: Task, period: Period): boolean {
    const { document, ids } = this.merge;
    this.pieces ??= grouped(
      document.names().flatMap((name) => (isUid(name) ? piecesOf(document, name, 'time') : [])),
      ({ start }) => start,
    );
    return (this.pieces.get(period.start) ?? []).some(({ end, version }) => {
      const other = ids.find(version.task);
      const isHere = other && periodsIn(other, period).some(({ start }) => start === period.start);
      return end === period.end && version.stretch.kind === period.kind && version.task !== task.uid && !isHere;
    });
  }

  /** The parts of a period that the document has never had, unless the period has been removed, corrected or moved. */
  private newPartsOf(task: Task, period: Period, shared: readonly Stretch[], had: readonly Range[]): Period[] {
    const { document, machine } = this.merge;
    const parts = cutPeriod(period, subtract(period, had));
    if (parts.length === 0) return parts;
    const isOld = this.removed?.has('period', period.id) || shared.some((each) => isCorrected(period, each));
    if (!isOld && !this.hasMoved(task, period)) return parts;
    const value = { start: period.start, end: period.end };
    const kept = sumOf(clip(union(piecesOf(document, task.uid, 'time')), period));
    noteOverruled(this.merge, task.uid, PERIOD + period.start, { value, kept, machine });
    return [];
  }

  /** Skips seconds that the task has ever had in the document: either they are still there, or someone removed them. */
  private time(task: Task): void {
    const { document } = this.merge;
    for (const kind of ['time', 'gap'] as const) {
      const versions = historiesAround(document, task.uid, kind).flatMap((history) => history.versions);
      const shared = versions.filter((version) => version.task === task.uid).map(({ stretch }) => stretch);
      const had = union(shared);
      const fresh =
        kind === 'time'
          ? allPeriods(task).flatMap((period) => this.newPartsOf(task, period, shared, had))
          : task.gaps.flatMap((gap) => subtract(gap, had).map((part) => ({ ...gap, ...part })));
      for (const stretch of fresh) addStretch(this.merge, task.uid, kind, stretch);
    }
  }

  task(task: Task, nextId: number, family: readonly string[]): void {
    const { document, ids, touch } = this.merge;
    this.values(task.uid, FIELD, readValues(document, task.uid, FIELD), taskValues(task, ids, nextId));
    this.items(task, family);
    this.time(task);
    touch();
  }

  /** Removes a task that the original store had removed, unless this copy has added to it. */
  removeAgain(task: Task): void {
    const { merge, removed } = this;
    if (!removed?.has('task', task.id)) return;
    const time = union(allPeriods(task).filter(({ id }) => removed.has('period', id)));
    const items = task.items.filter(({ id }) => removed.has('item', id)).map((item) => itemUidOf(task, item));
    merge.document.set(task.uid, 'removed', { machine: removed.machine, time, items } satisfies Removal);
    const value = `${task.title} (${formatDuration(sumOf(time))})`;
    noteOverruled(merge, task.uid, `${REMOVED}task`, { value, kept: undefined, machine: merge.machine });
  }
}

/** Returns how many of the store's tasks are new to the document. */
export function adoptStore(merge: MergeState, isOneStore: boolean): number {
  const { document, draft } = merge;
  const { known, fresh } = matchTasks(merge, isOneStore);
  document.reserveMemory(
    fresh.reduce((writes, task) => writes + Object.keys(task).length + allPeriods(task).length, 0),
  );
  const adoption = new Adoption(merge, isOneStore ? undefined : removedByOrigin(merge, lastCommonIds(merge, known)));
  if (known.length === 0 && !isOneStore) noteOrigin(merge, fresh);
  const [familyOf, nextId] = [known.length > 0 ? familiesIn(document) : () => [], draft.head.next.task];
  for (const task of known) adoption.task(task, nextId, familyOf(task.uid));
  markApart(merge, fresh);
  sendTasks(merge, fresh);
  for (const task of fresh) adoption.removeAgain(task);
  for (const name of document.names()) document.changed.add(name);
  return fresh.length;
}
