import { deepEqual } from '../../../base/equal.ts';
import { ALL_TIME, sumOf } from '../../../base/range.ts';
import type { ImportedTask } from '../../../model/records/imports.ts';
import type { Item, ItemResult } from '../../../model/records/item.ts';
import type { Task } from '../../../model/records/task.ts';
import type { Unassigned } from '../../../model/records/time.ts';
import { itemUidOf, randomUid } from '../../../model/records/uid.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { becomeFolder, hasTime } from '../../../model/tasks/folder.ts';
import { originOf, sameTasks } from '../../../model/tasks/same.ts';
import { buildTree } from '../../../model/tasks/tree.ts';
import { withoutRemoteClocks } from '../../../model/time/period.ts';
import { idsAbove } from '../../../store/codec.ts';
import { followNeeds } from '../apply/needs.ts';
import { TaskPlacer } from '../apply/task-placer.ts';
import { followClosing } from '../apply/three-way.ts';
import type { LeftOut } from '../reading.ts';
import { Tally } from '../tally.ts';
import { baseOf, newItems, newPeriods, withTheirFields, withTheirProgress, withTheirTime } from './copies.ts';
import { applyCosts } from './costs.ts';
import type { Exported } from './export-file.ts';
import { applyInvoices } from './invoices.ts';

const originFor = ({ uid }: Task) => `todo ${uid}`;

/** Merges another store's tasks into a store that is in use. */
class StoreMerge {
  /** Map their task ids and item ids to those here. */
  readonly ids = new Map<number | null, number>();
  private readonly items = new Map<number, number>();
  private readonly bases = new Map<number, ImportedTask>();

  constructor(
    private readonly draft: Draft,
    private readonly exported: Exported,
    private readonly tally: Tally,
    private readonly leftOut: LeftOut,
  ) {
    const same = sameTasks(draft.tasks(), exported.tasks, exported.storeId === draft.head.storeId);
    for (const [theirs, own] of same) this.ids.set(theirs.id, own.id);
    const ours = new Map(draft.imports().map((entry) => [entry.origin, entry]));
    const fromHere = new Map(exported.copies.map((entry) => [entry.task, entry]));
    for (const task of exported.tasks) {
      const [own, back] = [ours.get(originFor(task)), fromHere.get(task.id)];
      const isOurs = own && (own.task === same.get(task)?.id || !draft.find(own.task));
      const isReturning =
        back?.copy?.storeId === draft.head.storeId && (!isOurs || back.copy.at >= (own.copy?.at ?? 0));
      // A child that took over its parent's work uses the parent's base.
      const base = isReturning ? back : isOurs ? own : task.tookOver ? this.bases.get(task.parent ?? 0) : undefined;
      if (base) this.bases.set(task.id, base);
    }
  }

  /**
   * An imported task has become a folder in the other store, and a child took over its work. Split it here too and link
   * the two children, or its time would be imported a second time.
   */
  private followSplit(own: Task, theirs: Task, newTasks: readonly Task[]): void {
    const { draft } = this;
    const workChild = becomeFolder(draft, own);
    const sameAge = newTasks.filter(({ created }) => created === theirs.created);
    const twin =
      sameAge.find(({ tookOver }) => tookOver) ??
      sameAge.find(({ title }) => title === theirs.title) ??
      sameAge.find(hasTime);
    if (!workChild || !twin) return;
    draft.put({ ...draft.task(own.id), origin: own.origin });
    this.ids.set(twin.id, draft.put({ ...workChild, uid: twin.uid, origin: originOf(twin) }).id);
  }

  /** Their tasks that are not here. One that was removed here comes back only if it has new time or a new child. */
  private newTasks(): Task[] {
    const wanted = new Set<number | null>();
    return this.exported.tasks
      .toReversed()
      .flatMap((task) => {
        const base = this.bases.get(task.id);
        const periods = base && !this.ids.has(task.id) ? newPeriods(task, base) : task.periods;
        if (this.ids.has(task.id) || (base && periods.length === 0 && !wanted.has(task.id))) return [];
        wanted.add(task.parent);

        return base ? { ...task, periods, gaps: [], clock: null } : task;
      })
      .reverse();
  }

  private itemHere(task: Task, item: Item): Item {
    const ids = (list: readonly number[] | undefined) => list?.flatMap((id) => this.items.get(id) ?? []);
    const finding = <T extends ItemResult>(each: T): T => ({ ...each, from: ids(each.from) });
    const id = this.items.get(item.id) as number;
    return {
      ...finding(item),
      id,
      uid: itemUidOf(task, item),
      after: ids(item.after),
      earlier: item.earlier?.map(finding),
    };
  }

  private addAll(tasks: readonly Task[], placer: TaskPlacer): void {
    const { draft, ids } = this;
    const uids = new Set(draft.tasks().map(({ uid }) => uid));
    for (const task of tasks) ids.set(task.id, draft.nextId('task'));
    for (const item of tasks.flatMap(({ items }) => items)) this.items.set(item.id, draft.nextId('item'));
    for (const task of tasks) {
      const parent = ids.get(task.parent) ?? null;
      if (task.closedAt === undefined) placer.open(parent);
      const id = ids.get(task.id) as number;
      // Keep `workId` only if it names a new task: a folder that was here already has its own.
      const isWorkNew = (ids.get(task.workId ?? 0) ?? 0) >= draft.base.head.next.task;
      draft.put({
        ...task,
        id,
        uid: uids.has(task.uid) ? randomUid() : task.uid,
        parent,
        origin: originOf(task),
        order: undefined,
        needs: undefined,
        workId: isWorkNew ? ids.get(task.workId ?? 0) : undefined,
        items: task.items.map((item) => this.itemHere(task, item)),
        periods: task.periods.map((period) => ({ ...period, id: draft.nextId('period') })),
        gaps: task.gaps.map((gap) => ({ ...gap, id: draft.nextId('gap') })),
      });
      this.tally.periods += task.periods.length;
      this.tally.seconds += sumOf(task.periods);
    }
  }

  private updateWork(theirs: Task, own: Task, base: ImportedTask | undefined): void {
    const { draft } = this;
    const fresh = newItems(own, theirs, base?.given);
    const here = new Map(own.items.map((item) => [itemUidOf(own, item), item.id]));
    for (const item of theirs.items) {
      const id = fresh.includes(item) ? draft.nextId('item') : here.get(itemUidOf(theirs, item));
      if (id !== undefined) this.items.set(item.id, id);
    }
    const task = withTheirProgress(own, theirs, base?.given);
    const items = [...task.items, ...fresh.map((item) => this.itemHere(theirs, item))];
    if (!deepEqual({ ...task, items }, own)) this.tally.updated++;
    draft.putIfDifferent(withTheirTime(draft, { ...task, items }, theirs, base, this.tally));
  }

  /** Whether this version of their task, or a later one, has been imported. */
  private isSeen({ id, rev }: Task): boolean {
    const base = this.bases.get(id);
    return base?.copy?.storeId === this.exported.storeId && base.task === this.ids.get(id) && rev <= base.copy.rev;
  }

  /** A task can have another uid here than in their store. */
  private updateNeeds(): void {
    const { draft, ids, exported } = this;
    const tasks = exported.tasks.flatMap((theirs) => {
      const own = draft.find(ids.get(theirs.id) ?? 0);
      return own ? { theirs, own } : [];
    });
    const uids = new Map(
      tasks.flatMap(({ theirs, own }) => [
        [own.uid, own.uid],
        [theirs.uid, own.uid],
      ]),
    );
    const here = (needs: readonly string[] = []) => needs.flatMap((uid) => uids.get(uid) ?? []);
    const changes = tasks
      .filter(({ theirs }) => !this.isSeen(theirs))
      .map(({ theirs, own }) => ({
        task: own.id,
        before: here(this.bases.get(theirs.id)?.given.needs),
        theirs: here(theirs.needs),
      }));
    this.tally.updated += followNeeds(draft, changes, this.leftOut).filter((id) => draft.base.find(id)).length;
  }

  /** Updates children first, because a folder can close only after its tasks. */
  private updateAll(tasks: readonly Task[]): void {
    const { draft, leftOut } = this;
    const placer = new TaskPlacer(draft);
    const folders = new Set(this.exported.tasks.map(({ parent }) => parent));
    for (const theirs of tasks.toReversed()) {
      const [own, base] = [draft.task(this.ids.get(theirs.id) ?? 0), this.bases.get(theirs.id)];
      if (this.isSeen(theirs)) {
        this.tally.knownSeconds += sumOf(theirs.periods);
        continue;
      }
      draft.putIfDifferent(withTheirFields(own, theirs, base?.given, leftOut));
      const isEdited = !deepEqual(own, draft.task(own.id));
      const workTask = folders.has(theirs.id) ? undefined : placer.workTask(own.id);
      if (workTask) this.updateWork(theirs, workTask, base);
      else
        leftOut.add(
          'periods of tasks that are folders here; give each a child of its own title',
          theirs.periods.length,
        );
      if ((base && followClosing(draft, own.id, base.given, theirs, leftOut)) || isEdited) this.tally.updated++;
    }
  }

  run(): void {
    const { draft, ids } = this;
    const placer = new TaskPlacer(draft);
    for (const { task, children } of buildTree(this.exported.tasks).order) {
      const id = ids.get(task.id);
      const newTasks = children.map((child) => child.task).filter((child) => !ids.has(child.id));
      if (id !== undefined && newTasks.length > 0) this.followSplit(draft.task(id), task, newTasks);
    }
    const known = this.exported.tasks.filter(({ id }) => ids.has(id));
    this.addAll(this.newTasks(), placer);
    this.updateAll(known);
    placer.finish(this.leftOut);
    this.updateNeeds();
  }
}

/** Stores each exported task as the base for the next import, unless a later version of it is stored. */
function rememberCopies(draft: Draft, { storeId, tasks }: Exported, idOf: (task: Task) => number | undefined): void {
  const stored = new Map(draft.imports().map((entry) => [entry.origin, entry]));
  const entries = tasks.flatMap((task): ImportedTask[] => {
    const [origin, id] = [originFor(task), idOf(task)];
    const { copy, task: before } = stored.get(origin) ?? {};
    if (id === undefined || (before === id && copy?.storeId === storeId && copy.rev >= task.rev)) return [];
    return [{ origin, task: id, ...baseOf(task), copy: { storeId, rev: task.rev, at: draft.now } }];
  });
  draft.putImports(entries);
}

/** Imports the messages that had no task. Without them, the clocks that ran at the same time would gain their share. */
function addUnassigned(draft: Draft, { unassigned }: Exported, keepsIds: boolean): void {
  const keyOf = ({ session, start }: Unassigned) => `${session} ${start}`;
  const own = new Set(unassigned.length > 0 ? draft.unassignedDuring(ALL_TIME).map(keyOf) : []);
  for (const stretch of unassigned.filter((each) => !own.has(keyOf(each))))
    draft.putUnassigned(keepsIds ? stretch : { ...stretch, id: draft.nextId('gap') });
}

/**
 * A store that has never had a task gets everything unchanged, including ids and settings. In any other store, new
 * tasks get new ids, and tasks that were imported before are updated.
 */
export function applyExport(draft: Draft, exported: Exported, leftOut: LeftOut): Tally {
  const tally = new Tally();
  const { next, storeId } = draft.head;
  const storeMerge = next.task === 1 && next.gap === 1 ? undefined : new StoreMerge(draft, exported, tally, leftOut);
  if (!storeMerge && exported.tasks.length > 0)
    draft.set({ settings: exported.settings, next: idsAbove(exported.next, exported.tasks) });
  else if (!deepEqual(exported.settings, draft.settings)) leftOut.add("the other store's settings");
  storeMerge?.run();
  for (const task of storeMerge ? [] : exported.tasks) {
    tally.periods += draft.put(task).periods.length;
    tally.seconds += sumOf(task.periods);
  }
  for (const task of draft.changes())
    if (task.elsewhere && !draft.base.find(task.id)) draft.put(withoutRemoteClocks(task, draft.now, draft));
  addUnassigned(draft, exported, !storeMerge && exported.tasks.length > 0);
  if (storeId !== exported.storeId)
    rememberCopies(draft, exported, ({ id }) => (storeMerge ? storeMerge.ids.get(id) : id));
  const tasks = exported.tasks.filter(({ id }) => !storeMerge || storeMerge.ids.has(id));
  applyCosts(draft, exported, storeMerge?.ids);
  tally.invoices = applyInvoices(draft, { ...exported, tasks }, storeMerge?.ids, leftOut);
  return tally;
}
