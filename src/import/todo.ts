import * as v from 'valibot';
import type { Invoice } from '../core/billing-model.ts';
import { deepEqual } from '../core/equal.ts';
import type { Finding, Item, Task } from '../core/model.ts';
import { requireWithinLimits } from '../core/records.ts';
import type { Draft } from '../core/state/draft.ts';
import { becomeFolder, hasTime } from '../core/tasks/folder.ts';
import { buildTree } from '../core/tasks/tree.ts';
import { dayNoteOf, setDayNote } from '../core/time/day-note.ts';
import { allPeriods } from '../core/time/older.ts';
import { sumOf } from '../core/time/range.ts';
import { fromPortable, invoiceFromPortable } from '../format/portable.ts';
import { decodeTask, encodeTask, idsAbove } from '../storage/codec.ts';
import { conform, schemas } from '../storage/schema.ts';
import { Tally } from './apply.ts';
import { badFile, type LeftOut, type Reading } from './batch.ts';
import { applyInvoices } from './invoices.ts';
import { jsonIn } from './records.ts';

const REMEDY = 'Make the file with todo export, without --since.';

const exportSchema = v.object({
  storeId: v.string(),
  since: v.optional(v.literal(0)),
  settings: schemas().head.entries.settings,
  next: schemas().head.entries.next,
  invoices: v.optional(v.array(v.unknown()), []),
  tasks: v.array(
    v.looseObject({
      periods: v.array(v.looseObject({})),
      gaps: v.array(v.looseObject({})),
      items: v.array(v.looseObject({})),
    }),
  ),
});

export interface Exported extends Omit<v.InferOutput<typeof exportSchema>, 'tasks' | 'invoices'> {
  readonly invoices: readonly Invoice[];
  /** Folders before their tasks. */
  readonly tasks: readonly Task[];
}

/** Folders before their tasks. The rules of the tree are checked when the tasks are written. */
function inTreeOrder(tasks: readonly Task[]): Task[] {
  const { order, warnings } = buildTree(tasks);
  const lists = [
    tasks,
    ...(['items', 'periods', 'gaps'] as const).map((part) =>
      tasks.flatMap((task): readonly { id: number }[] => task[part]),
    ),
  ];
  if (lists.some((list) => new Set(list.map(({ id }) => id)).size < list.length))
    throw new Error('an id is used twice');
  if (warnings.length > 0) throw new Error('a task is in a folder that is missing, or inside itself');
  return order.map(({ task }) => task);
}

export function readExport(reading: Reading): Exported {
  const whole = jsonIn(reading, REMEDY);
  let where = '';
  try {
    const { tasks: portable, ...rest } = conform(exportSchema, whole);
    const tasks = portable.map((json, index) => {
      reading.step();
      where = `task number ${index + 1}: `;
      // Through the store's own check, so that nothing comes in that could not be read back.
      const task = decodeTask(conform(schemas().task, encodeTask(fromPortable(json))));
      requireWithinLimits(task);
      return task;
    });
    const invoices = rest.invoices.map((json, index) => {
      where = `invoice number ${index + 1}: `;
      return conform(schemas().invoice, invoiceFromPortable(json));
    });
    where = '';
    return { ...rest, invoices, tasks: inTreeOrder(tasks) };
  } catch (error) {
    throw badFile(reading, `it is not a full export: ${where}${(error as Error).message.replace(/\.$/, '')}.`, REMEDY);
  }
}

/** Gives a task's parts ids of this store. `items` has the new id of every item. */
function renumbered(draft: Draft, task: Task, items: ReadonlyMap<number, number>): Task {
  const ids = (list: readonly number[] | undefined) => list?.flatMap((id) => items.get(id) ?? []);
  const finding = <T extends Finding>(each: T): T => ({ ...each, from: ids(each.from) });
  const item = (each: Item): Item => ({
    ...finding(each),
    id: items.get(each.id) as number,
    after: ids(each.after),
    earlier: each.earlier?.map(finding),
  });
  return {
    ...task,
    id: draft.nextId('task'),
    // These two are counted in the other store's ids.
    order: undefined,
    workId: undefined,
    items: task.items.map(item),
    periods: task.periods.map((period) => ({ ...period, id: draft.nextId('period') })),
    gaps: task.gaps.map((gap) => ({ ...gap, id: draft.nextId('gap') })),
  };
}

const birthOf = (task: Task) => `todo ${task.id} ${task.created}`;
const originOf = (task: Task) => task.origin ?? birthOf(task);

/**
 * The id here of each exported task that this store has, found by its origin, else by its first id and creation.
 * A script can make those two alike in any two stores, so they count only if something more shows a common past.
 */
function knownTasks(draft: Draft, { storeId, tasks }: Exported): Map<number, number> {
  const pairs = (keyOf: (own: Task) => string | undefined) => {
    const here = new Map(draft.tasks().map((own) => [keyOf(own), own]));
    return tasks.flatMap((theirs) => {
      const own = here.get(originOf(theirs)) ?? here.get(birthOf(theirs));
      return own ? [{ own, theirs }] : [];
    });
  };
  const byBirth = pairs(birthOf);
  const isKin =
    storeId === draft.head.storeId ||
    byBirth.some(
      ({ own, theirs }) =>
        own.title === theirs.title || (theirs.periods[0] && deepEqual(allPeriods(own)[0], theirs.periods[0])),
    );
  const known = new Map<number, number>();
  const claimed = new Set<number>();
  for (const { own, theirs } of [...pairs(({ origin }) => origin), ...(isKin ? byBirth : [])]) {
    if (known.has(theirs.id) || claimed.has(own.id)) continue;
    known.set(theirs.id, own.id);
    claimed.add(own.id);
  }
  return known;
}

/**
 * A task that came before has since become a folder in the other store, where a child took over its work. It must do
 * the same here, and be known as that child, or its time would come in a second time.
 */
function followSplit(draft: Draft, own: Task, theirs: Task, newcomers: Task[], known: Map<number, number>): void {
  const workChild = becomeFolder(draft, own);
  const asOld = newcomers.filter(({ created }) => created === theirs.created);
  const twin = asOld.find(({ title }) => title === theirs.title) ?? asOld.find(hasTime);
  if (!workChild || !twin) return;
  draft.put({ ...draft.task(own.id), origin: own.origin });
  known.set(twin.id, draft.put({ ...workChild, origin: originOf(twin) }).id);
}

/**
 * Into a store that has never had a task, everything comes as it was, ids and settings too. Otherwise new tasks get
 * new ids, and those that came before gain only the time that they lack.
 */
export function applyExport(draft: Draft, exported: Exported, leftOut: LeftOut): Tally {
  const tally = new Tally();
  const { next } = draft.head;
  const isFresh = next.task === 1 && next.gap === 1;
  const known = knownTasks(draft, exported);
  for (const { task, children } of buildTree(exported.tasks).order) {
    const id = known.get(task.id);
    const newcomers = children.map((child) => child.task).filter((child) => !known.has(child.id));
    if (id !== undefined && newcomers.length > 0) followSplit(draft, draft.task(id), task, newcomers, known);
  }
  const folders = new Set(draft.tasks().map(({ parent }) => parent));
  const added = exported.tasks.filter((task) => !known.has(task.id));
  const items = new Map(
    isFresh ? [] : added.flatMap((task) => task.items.map(({ id }) => [id, draft.nextId('item')] as const)),
  );
  const ids = new Map<number | null, number>();
  if (isFresh && added.length > 0)
    draft.set({ settings: exported.settings, next: idsAbove(exported.next, exported.tasks) });
  else if (!deepEqual(exported.settings, draft.settings)) leftOut.add("the other store's settings");

  for (const task of exported.tasks) {
    const id = known.get(task.id);
    if (id === undefined) {
      const parent = ids.get(task.parent) ?? null;
      const placed = draft.put(isFresh ? task : { ...renumbered(draft, task, items), parent, origin: originOf(task) });
      folders.add(parent);
      ids.set(task.id, placed.id);
      tally.periods += task.periods.length;
      tally.seconds += sumOf(task.periods);
      continue;
    }
    ids.set(task.id, id);
    if (task.terms && !draft.task(id).terms) draft.put({ ...draft.task(id), terms: task.terms });
    // Where it has become a folder here, its child of the same title has its time.
    let own: Task | undefined = draft.task(id);
    while (own && task.periods.length > 0 && folders.has(own.id)) {
      const { title }: Task = own;
      own = draft.children(own).find((child) => child.title === title);
    }
    if (!own) {
      leftOut.add('periods of tasks that are folders here; give each a child of its own title', task.periods.length);
      continue;
    }
    const after = tally.add(
      draft,
      own,
      task.periods.map((period) => ({ ...period, id: undefined })),
    );
    if (after !== own) draft.put(after);
    for (const { date, text } of task.dayNotes ?? [])
      if (!dayNoteOf(after, date)) setDayNote(draft, own.id, date, text);
  }
  tally.invoices = applyInvoices(draft, exported, isFresh ? undefined : ids, leftOut);
  return tally;
}
