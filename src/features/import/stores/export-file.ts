import * as v from 'valibot';
import {
  costFromPortable,
  fromPortable,
  invoiceFromPortable,
  unassignedFromPortable,
} from '../../../format/portable.ts';
import { requireWithinLimits } from '../../../model/records/convert.ts';
import type { Cost } from '../../../model/records/cost.ts';
import type { Invoice } from '../../../model/records/invoice.ts';
import type { Task } from '../../../model/records/task.ts';
import type { Unassigned } from '../../../model/records/time.ts';
import { buildTree } from '../../../model/tasks/tree.ts';
import { decodeTask, encodeTask } from '../../../store/codec.ts';
import { conform, schemas } from '../../../store/schema.ts';
import { jsonIn } from '../json-records.ts';
import { badFile, type Reading } from '../reading.ts';

const REMEDY = 'Make the file with todo export, without --since.';

const exportSchema = v.object({
  storeId: v.string(),
  since: v.optional(v.literal(0)),
  settings: schemas().head.entries.settings,
  next: schemas().head.entries.next,
  invoices: v.optional(v.array(v.unknown()), []),
  unassigned: v.optional(v.array(v.unknown()), []),
  costs: v.optional(v.array(v.unknown()), []),
  copies: v.optional(v.array(schemas().importedTask), []),
  tasks: v.array(
    v.looseObject({
      periods: v.array(v.looseObject({})),
      gaps: v.array(v.looseObject({})),
      items: v.array(v.looseObject({})),
    }),
  ),
});

export interface Exported
  extends Omit<v.InferOutput<typeof exportSchema>, 'tasks' | 'invoices' | 'unassigned' | 'costs'> {
  readonly costs: readonly Cost[];
  readonly unassigned: readonly Unassigned[];
  readonly invoices: readonly Invoice[];
  /** Folders before their tasks. */
  readonly tasks: readonly Task[];
}

/** Sorts folders before their tasks. The other rules of the tree are checked when the tasks are written. */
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
      // Check it with the store's own schema, so that nothing is imported that could not be read back.
      const task = decodeTask(conform(schemas().task, encodeTask(fromPortable(json))));
      requireWithinLimits(task);
      return task;
    });
    const invoices = rest.invoices.map((json, index) => {
      where = `invoice number ${index + 1}: `;
      return conform(schemas().invoice, invoiceFromPortable(json));
    });
    where = '';
    const unassigned = rest.unassigned.map((json) => conform(schemas().unassigned, unassignedFromPortable(json)));
    const costs = rest.costs.map((json) => conform(schemas().cost, costFromPortable(json)));
    return { ...rest, invoices, unassigned, costs, tasks: inTreeOrder(tasks) };
  } catch (error) {
    throw badFile(reading, `it is not a full export: ${where}${(error as Error).message.replace(/\.$/, '')}.`, REMEDY);
  }
}
