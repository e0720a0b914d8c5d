import * as v from 'valibot';
import type { Draft } from '../core/draft.ts';
import { becomeFolder, hasTime } from '../core/folder.ts';
import { LIMITS, requiredText } from '../core/limits.ts';
import type { Finding, Item, Task } from '../core/model.ts';
import { sumOf } from '../core/range.ts';
import { same } from '../core/step.ts';
import { buildTree } from '../core/tree.ts';
import { fromPortable } from '../format/portable.ts';
import { decodeTask, encodeTask, idsAbove } from '../storage/codec.ts';
import { conform, headSchema, taskSchema } from '../storage/schema.ts';
import { Tally } from './apply.ts';
import { badFile, type LeftOut, type Reading } from './batch.ts';

const REMEDY = 'Make the file with todo export, without --since.';

const exportSchema = v.object({
  storeId: v.string(),
  since: v.optional(v.literal(0)),
  settings: headSchema.entries.settings,
  next: headSchema.entries.next,
  tasks: v.array(
    v.looseObject({
      periods: v.array(v.looseObject({})),
      gaps: v.array(v.looseObject({})),
      items: v.array(v.looseObject({})),
    }),
  ),
});

export interface Exported extends Omit<v.InferOutput<typeof exportSchema>, 'tasks'> {
  /** Folders before their tasks. */
  readonly tasks: readonly Task[];
}

function requireSound(tasks: readonly Task[]): Task[] {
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
  const odd = order.find(
    ({ task, children, depth }) => depth >= LIMITS.depth || (children.length > 0 && hasTime(task)),
  );
  if (odd) throw new Error(`task ${odd.task.id} is too deep, or is a folder with time of its own`);
  return order.map(({ task }) => task);
}

export function readExport(reading: Reading): Exported {
  let where = '';
  try {
    const { tasks: portable, ...rest } = conform(exportSchema, JSON.parse(reading.text));
    const tasks = portable.map((json, index) => {
      reading.step();
      where = `task number ${index + 1}: `;
      // Through the store's own check, so that nothing comes in that could not be read back.
      const task = decodeTask(conform(taskSchema, encodeTask(fromPortable(json))));
      requiredText('title', task.title);
      return task;
    });
    where = '';
    return { ...rest, tasks: requireSound(tasks) };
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
    items: task.items.map(item),
    periods: task.periods.map((period) => ({ ...period, id: draft.nextId('period') })),
    gaps: task.gaps.map((gap) => ({ ...gap, id: draft.nextId('gap') })),
  };
}

/**
 * Into a store that has never had a task, everything comes as it was, ids and settings too. Otherwise new tasks get
 * new ids, and those that came before gain only the time that they lack.
 */
export function applyExport(draft: Draft, exported: Exported, leftOut: LeftOut): Tally {
  const tally = new Tally();
  const { next } = draft.head;
  const isFresh = next.task === 1 && next.gap === 1;
  const existing = draft.tasks();
  const folders = new Set(existing.map(({ parent }) => parent));
  const originOf = (task: Task) => task.origin ?? `todo ${task.id} ${task.created}`;
  const known = new Map(existing.map((task) => [originOf(task), task.id]));
  const added = exported.tasks.filter((task) => !known.has(originOf(task)));
  const items = new Map(
    isFresh ? [] : added.flatMap((task) => task.items.map(({ id }) => [id, draft.nextId('item')] as const)),
  );
  const ids = new Map<number | null, number>();
  if (isFresh && added.length > 0)
    draft.set({ settings: exported.settings, next: idsAbove(exported.next, exported.tasks) });
  else if (!same(exported.settings, draft.settings)) leftOut.add("the other store's settings");

  for (const task of exported.tasks) {
    const id = known.get(originOf(task));
    if (id === undefined) {
      const parent = ids.get(task.parent) ?? null;
      const placed = draft.put(isFresh ? task : { ...renumbered(draft, task, items), parent, origin: originOf(task) });
      if (parent !== null && !isFresh) becomeFolder(draft, draft.task(parent));
      folders.add(parent);
      ids.set(task.id, placed.id);
      tally.periods += task.periods.length;
      tally.seconds += sumOf(task.periods);
      continue;
    }
    ids.set(task.id, id);
    const own = draft.task(id);
    if (folders.has(id)) leftOut.add('periods of tasks that are folders here', task.periods.length);
    const after = folders.has(id)
      ? own
      : tally.add(
          draft,
          own,
          task.periods.map((period) => ({ ...period, id: undefined })),
        );
    if (after !== own) draft.put(after);
  }
  return tally;
}
