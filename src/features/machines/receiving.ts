import { grouped } from '../../base/grouped.ts';
import { subtract, touching } from '../../base/range.ts';
import { spanOf } from '../../model/clock/clock.ts';
import { allPeriods, changePeriodsFrom } from '../../model/clock/periods.ts';
import type { Item } from '../../model/records/item.ts';
import type { Task } from '../../model/records/task.ts';
import type { Gap, Period } from '../../model/records/time.ts';
import { isUid, itemUidOf } from '../../model/records/uid.ts';
import { mergedUidOf } from './document/ids.ts';
import { machineNameOf } from './document/machine-list.ts';
import type { Removal } from './document/merge-state.ts';
import { type MergeState, noteOverruled, type SharedClock } from './document/merge-state.ts';
import { FIELD, isSameValues, readValues, withLinked } from './document/values.ts';
import { itemFrom, itemsOf, itemValues, type SharedItem } from './records/items.ts';
import { withSharedFields } from './records/task-fields.ts';
import { isSameStretch, type Piece, piecesOf, type Stretch, stretchOf, timeOf } from './time/stretches.ts';

// Updates the store's tasks from the document. Unchanged records stay the same objects, so that undo still works on
// them.

/** Whether a task has time or items that the machine that removed it had not seen. */
export function hasUnseenWork(
  { document, ids, machine }: MergeState,
  uid: string,
  removal: Pick<Removal, 'time' | 'items'>,
  clocks: readonly SharedClock[],
): boolean {
  const own = ids.find(uid)?.clock;
  const running = [...clocks.filter(({ task }) => task === uid), ...(own ? [{ ...own, machine }] : [])].map(spanOf);
  return (
    [...piecesOf(document, uid, 'time'), ...running].some((range) => subtract(range, removal.time).length > 0) ||
    itemsOf(document, uid).some((item) => !removal.items.includes(item.uid))
  );
}

/** Splits the tasks into those that exist and those that are removed. A task that exists keeps its folders alive. */
function splitRemoved(
  merge: MergeState,
  uids: Iterable<string>,
  clocks: readonly SharedClock[],
): { present: string[]; removed: Task[] } {
  const { document, draft, ids } = merge;
  const removalOf = (uid: string) => document.entries(uid).get('removed') as Removal | undefined;
  const shared = [...uids].filter((uid) => document.entries(uid).has('born') && !document.entries(uid).has('into'));
  const present = new Set(
    shared.filter((uid) => [removalOf(uid)].every((removal) => !removal || hasUnseenWork(merge, uid, removal, clocks))),
  );
  const removed = new Map(
    shared.flatMap((uid) => (present.has(uid) ? [] : (ids.find(uid) ?? []))).map((task) => [task.uid, task]),
  );
  const isNamed = new Set(shared);
  for (const task of removed.values())
    if (draft.children(task).some(({ uid }) => !isNamed.has(uid))) present.add(task.uid);
  for (const uid of present) {
    const [removal, folder] = [removalOf(uid), document.entries(uid).get(`${FIELD}parent`) as string | undefined];
    const parent = folder && mergedUidOf(document, folder);
    if (parent && removalOf(parent)) present.add(parent);
    if (removal) noteOverruled(merge, uid, 'removed', { value: true, kept: undefined, machine: removal.machine });
    document.set(uid, 'removed', undefined);
    removed.delete(uid);
  }
  return { present: [...present], removed: [...removed.values()] };
}

type Numbered = Period | Gap;

/** Gives ids to the document's periods, or to its gaps. One that was changed or moved keeps its id. */
class Numbering<T extends Numbered> {
  private readonly freed: T[] = [];
  private readonly byTask = new Map<string, { stretches: (T | Stretch)[]; freed: T[] }>();
  private readonly used = new Set<T>();
  private byStart?: Map<number, T[]>;

  constructor(
    private readonly merge: MergeState,
    private readonly nextId: () => number,
  ) {}

  /** Call this for every task before calling `numbered` for any. */
  compare(uid: string, own: readonly T[], pieces: readonly Piece[]): void {
    const left = new Map(own.map((each) => [each.start, each]));
    const stretches = pieces.map(stretchOf).map((stretch) => {
      const same = left.get(stretch.start);
      return same && isSameStretch(same, stretch) && left.delete(stretch.start) ? same : stretch;
    });
    this.byTask.set(uid, { stretches, freed: [...left.values()] });
    for (const each of left.values()) this.freed.push(each);
  }

  numbered(uid: string): T[] {
    const { stretches = [], freed = [] } = this.byTask.get(uid) ?? {};
    this.byStart ??= grouped(this.freed, ({ start }) => start);
    return stretches.map((stretch) => {
      if ('id' in stretch) return stretch;
      const old = [...touching(freed, stretch), ...(this.byStart?.get(stretch.start) ?? [])].find(
        (each) => !this.used.has(each),
      );
      if (old) this.used.add(old);
      const { machineId, ...fields } = stretch;
      const name = machineNameOf(this.merge.document, machineId) ?? fields.machine;
      const machine = name === this.merge.machine ? undefined : name;
      return Object.assign({ id: old?.id ?? this.nextId() }, fields, { machine }) as T;
    });
  }
}

/** Replaces only the periods from the first difference on, so that the earlier ones need not be written again. */
function withAllPeriods(task: Task, periods: readonly Period[]): Task {
  const old = allPeriods(task);
  const first = periods.findIndex((period, index) => period !== old[index]);
  if (first < 0 && periods.length === old.length) return task;
  const index = first < 0 ? periods.length : first;
  const from = Math.min(old[index]?.start ?? Infinity, periods[index]?.start ?? Infinity);
  return changePeriodsFrom(task, from, (latest) => periods.slice(old.length - latest.length));
}

/**
 * The items of these tasks. An item keeps its id when it moves, and all get their ids before references are resolved.
 */
function itemsHere(
  { document, draft, ids }: MergeState,
  uids: readonly string[],
  removed: readonly Task[],
): Map<string, Item[]> {
  const shared = new Map(uids.map((uid) => [uid, itemsOf(document, uid)]));
  const own = new Map<string, { task: Task; item: Item }>();
  const loose = new Map<string, number>();
  for (const task of [...uids.flatMap((uid) => ids.find(uid) ?? []), ...removed]) {
    const staying = new Set(shared.get(task.uid)?.map(({ uid }) => uid));
    for (const item of task.items) {
      const uid = itemUidOf(task, item);
      if (staying.has(uid)) own.set(`${uid} ${task.uid}`, { task, item });
      else loose.set(uid, item.id);
    }
  }
  const keyOf = ({ uid, task }: SharedItem) => `${uid} ${task}`;
  const itemIds = new Map<string, number>();
  for (const item of [...shared.values()].flat()) {
    itemIds.set(keyOf(item), own.get(keyOf(item))?.item.id ?? loose.get(item.uid) ?? draft.nextId('item'));
    loose.delete(item.uid);
  }
  const idFrom = (task: string) => (reference: string) => {
    const [uid, owner = task] = reference.split(' ');
    const other = shared.has(owner) ? undefined : ids.find(owner);
    return itemIds.get(`${uid} ${owner}`) ?? other?.items.find((item) => itemUidOf(other, item) === uid)?.id;
  };
  const here = (each: SharedItem) => {
    const mine = own.get(keyOf(each));
    const isSame = mine && isSameValues(itemValues(draft, mine.task, mine.item), each.values);
    return isSame ? mine.item : itemFrom(each, itemIds.get(keyOf(each)) as number, idFrom(each.task), mine?.item);
  };
  return new Map([...shared].map(([uid, items]) => [uid, items.map(here)]));
}

/** Updates the tasks whose maps have changed, and brings back missing tasks that have `clocks` on other machines. */
export function receiveTasks(merge: MergeState, clocks: readonly SharedClock[]): void {
  const { document, draft, ids, touch } = merge;
  const changed = [...document.changed].filter(isUid).flatMap((uid) => withLinked(document, uid));
  const { present, removed } = splitRemoved(
    merge,
    new Set([...changed, ...clocks.map(({ task }) => task).filter((uid) => !ids.find(uid))]),
    clocks,
  );
  document.changed.clear();
  const born = (uid: string) => document.entries(uid).get('born') as number;
  const periods = new Numbering<Period>(merge, () => draft.nextId('period'));
  const gaps = new Numbering<Gap>(merge, () => draft.nextId('gap'));
  const items = itemsHere(
    merge,
    present.sort((a, b) => born(a) - born(b) || (a < b ? -1 : 1)),
    removed,
  );
  const owns = present.map((uid) => {
    const own =
      ids.find(uid) ??
      ({ id: ids.idOf(uid), uid, rev: 0, clock: null, periods: [], gaps: [], items: [] } as unknown as Task);
    const time = timeOf(document, uid);
    periods.compare(uid, allPeriods(own), time.periods);
    gaps.compare(uid, own.gaps, time.gaps);
    touch();
    return own;
  });
  for (const task of removed) {
    periods.compare(task.uid, allPeriods(task), []);
    for (const session of draft.sessionsOn(task.id)) draft.updateSession(session.id, { task: null });
    draft.remove(task.id);
  }
  for (const own of owns) {
    const task = withAllPeriods(
      withSharedFields(own, readValues(document, own.uid, FIELD), ids),
      periods.numbered(own.uid),
    );
    const whole = { ...task, gaps: gaps.numbered(own.uid), items: items.get(own.uid) ?? [] };
    if (draft.find(own.id)) draft.putIfDifferent(whole);
    else draft.put(whole);
  }
}
