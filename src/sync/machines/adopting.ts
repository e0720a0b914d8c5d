import { deepEqual } from '../../core/equal.ts';
import { grouped } from '../../core/grouped.ts';
import type { Period, Task } from '../../core/model.ts';
import { sameTasks } from '../../core/tasks/same.ts';
import { partsOf } from '../../core/time/beat-list.ts';
import { allPeriods, periodsIn } from '../../core/time/older.ts';
import { clip, type Range, subtract, sumOf, union } from '../../core/time/range.ts';
import { isUid, itemUidOf, randomUid } from '../../core/uid.ts';
import type { Write } from './document.ts';
import { addItem, itemPrefix, itemRegisters, itemsEverOf } from './items.ts';
import { FIELD, plainIn, type Registers, readRegisters, valueIn, withLinked, writeRegisters } from './registers.ts';
import { addStretch } from './send-time.ts';
import { sendTasks } from './sending.ts';
import { noteOverruled, PERIOD, type Sharing } from './sharing.ts';
import { linesAround, type Piece, piecesOf, type Stretch } from './stretches.ts';
import { fieldRegisters } from './task-fields.ts';

// For a store whose past in common with the document is not known: one that joins, or has been restored or replaced. What
// it lacks then says nothing, so it only adds what the document has never had.

/** Enough of a shared task to tell whether it is one of ours. */
function outlineOf({ document }: Sharing, uid: string): Task {
  const fields = plainIn(readRegisters(document, uid, FIELD));
  const origin = document.entries(uid).has('removed') ? undefined : fields.origin;
  return {
    ...fields,
    uid,
    origin,
    id: document.entries(uid).get('born'),
    periods: piecesOf(document, uid, 'time'),
  } as unknown as Task;
}

/** Gives each task that the document has the uid that it has there. Returns their ids. */
function recognise(sharing: Sharing, isOneStore: boolean): Set<number> {
  const { document, draft } = sharing;
  const ours = draft.tasks();
  const uids = new Set(
    ours.length > 0 ? document.names().filter((name) => isUid(name) && document.entries(name).has('born')) : [],
  );
  const same = new Map(
    [
      ...sameTasks(
        ours,
        [...uids].map((uid) => outlineOf(sharing, uid)),
        isOneStore,
      ),
    ].map(([theirs, own]) => [own.id, theirs.uid]),
  );
  for (const task of ours) {
    // A child's uid is derived from its folder's, so it is alike by chance if that one's is.
    if (task.tookOver && !same.has(task.parent ?? 0) && uids.has(draft.base.find(task.parent ?? 0)?.uid ?? ''))
      same.delete(task.id);
    const uid = same.get(task.id) ?? (uids.has(task.uid) ? randomUid() : task.uid);
    if (uid !== task.uid) draft.put({ ...task, uid });
  }
  return new Set(same.keys());
}

/** Two that share an end are one period, unless ours has gone on with beats of its own. An edit leaves none past the end. */
const isCorrected = (own: Period, { start, end, kind, lastBeat = 0 }: Stretch) =>
  kind === own.kind &&
  (start === own.start || end === own.end) &&
  ((own.lastBeat ?? 0) <= lastBeat || lastBeat === end);

class Adoption {
  private history?: Map<string, Write[]>;
  private pieces?: Map<number, Piece[]>;

  constructor(private readonly sharing: Sharing) {}

  /** Where the two differ the document's value stays, unless ours is known to be the later. The other is kept for `conflicts`. */
  private registers(map: string, prefix: string, shared: Registers, own: Registers, isLater: boolean): void {
    const { document, machine } = this.sharing;
    const wanted = new Map(shared);
    for (const [name, value] of own) {
      const kept = shared.get(name);
      if (deepEqual(value, kept)) continue;
      this.history ??= document.history();
      const earlier = this.history.get(`${map} ${prefix}${name}`) ?? [];
      if (earlier.some((write) => deepEqual(valueIn(name, write.value), value))) continue;
      // A task at the top level has no parent, which is no less a choice.
      const isOurs = isLater || (earlier.length === 0 && name !== 'parent');
      if (isOurs) wanted.set(name, value);
      if (!isOurs) noteOverruled(this.sharing, map, prefix + name, { value, kept, machine });
      else if (kept !== undefined)
        noteOverruled(this.sharing, map, prefix + name, {
          value: kept,
          kept: value,
          machine: earlier.at(-1)?.machine ?? '',
        });
    }
    writeRegisters(document, map, prefix, shared, wanted);
  }

  /** An item that has gone to a child there is known too. Release 0.1's import gave items new ids, so the text counts as well. */
  private items(before: Task, family: readonly string[], isLater: boolean): void {
    const { document, draft } = this.sharing;
    const known = family.flatMap((uid) => itemsEverOf(document, uid));
    const uids = new Set(before.items.map((item) => itemUidOf(before, item)));
    const unmatched = known.filter(({ uid }) => !uids.has(uid));
    const items = before.items.map((item) => {
      if (known.some(({ uid }) => uid === itemUidOf(before, item))) return item;
      const index = unmatched.findIndex(({ registers }) => registers.get('text') === item.text);
      return index < 0 ? item : { ...item, uid: unmatched.splice(index, 1)[0]?.uid };
    });
    const task = items.some((item, index) => item !== before.items[index]) ? draft.put({ ...before, items }) : before;
    let last = known.reduce((most, { place }) => Math.max(most, place), 0);
    for (const item of task.items) {
      const [uid, own] = [itemUidOf(task, item), itemRegisters(draft, task, item)];
      const shared = known.find((each) => each.uid === uid);
      if (shared) this.registers(shared.home, itemPrefix(shared), shared.registers, own, isLater);
      else addItem(document, task.uid, uid, ++last, own);
    }
  }

  /** Whether the document has that period on another task, which has not got it here. */
  private hasMoved(task: Task, period: Period): boolean {
    const { document, ids } = this.sharing;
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

  /** The parts of a period that the document has never had, unless it has the period itself with other ends or elsewhere. */
  private newPartsOf(
    task: Task,
    period: Period,
    shared: readonly Stretch[],
    had: readonly Range[],
    isLater: boolean,
  ): Period[] {
    const { document, machine } = this.sharing;
    const parts = partsOf(period, subtract(period, had));
    if (parts.length === 0 || isLater) return parts;
    if (!shared.some((each) => isCorrected(period, each)) && !this.hasMoved(task, period)) return parts;
    const value = { start: period.start, end: period.end };
    const kept = sumOf(clip(union(piecesOf(document, task.uid, 'time')), period));
    noteOverruled(this.sharing, task.uid, PERIOD + period.start, { value, kept, machine });
    return [];
  }

  /** Seconds that the task has ever had there are passed over: they are there, or someone has taken them off. */
  private time(task: Task, isLater: boolean): void {
    const { document, machine } = this.sharing;
    for (const kind of ['time', 'gap'] as const) {
      const versions = linesAround(document, task.uid, kind).flatMap((line) => line.versions);
      const shared = versions.filter((version) => version.task === task.uid).map(({ stretch }) => stretch);
      const had = union(shared);
      const fresh =
        kind === 'time'
          ? allPeriods(task).flatMap((period) => this.newPartsOf(task, period, shared, had, isLater))
          : task.gaps.flatMap((gap) => subtract(gap, had).map((part) => ({ ...gap, ...part })));
      for (const stretch of fresh) addStretch(document, task.uid, kind, stretch, machine);
    }
  }

  task(task: Task, isLater: boolean, nextId: number, workChildren: ReadonlyMap<unknown, string>): void {
    const { document, ids, touch } = this.sharing;
    const child = workChildren.get(task.uid);
    this.registers(
      task.uid,
      FIELD,
      readRegisters(document, task.uid, FIELD),
      fieldRegisters(task, ids, nextId),
      isLater,
    );
    this.items(task, [...new Set([...withLinked(document, task.uid), ...(child ? [child] : [])])], isLater);
    this.time(task, isLater);
    touch();
  }
}

/** `restoredAt` is the revision of a restore since the last exchange, after which every change is new. Returns how many tasks are. */
export function adoptStore(sharing: Sharing, isOneStore: boolean, restoredAt = Infinity): number {
  const { document, draft, ids } = sharing;
  const known = recognise(sharing, isOneStore);
  const tasks = draft.tasks();
  for (const task of tasks) ids.note(task);
  const fresh = tasks.filter(({ id }) => !known.has(id));
  document.makeRoom(fresh.reduce((writes, task) => writes + Object.keys(task).length + allPeriods(task).length, 0));
  const shared = known.size > 0 ? document.names().filter(isUid) : [];
  const tookOver = shared.filter((uid) => document.entries(uid).has(`${FIELD}tookOver`));
  const workChildren = new Map(tookOver.map((uid) => [document.entries(uid).get(`${FIELD}parent`), uid]));
  const adoption = new Adoption(sharing);
  const nextId = draft.head.next.task;
  for (const task of tasks.filter(({ id }) => known.has(id)))
    adoption.task(task, (draft.base.find(task.id)?.rev ?? 0) > restoredAt, nextId, workChildren);
  sendTasks(sharing, fresh);
  for (const name of document.names()) document.changed.add(name);
  return fresh.length;
}
