import { isoInstant } from '../base/dates/format.ts';
import { expiryOf } from '../model/clock/clock.ts';
import { NO_PERIODS, withPeriodsLoaded } from '../model/clock/periods.ts';
import type { Leaf } from '../model/records/convert.ts';
import { mapFields } from '../model/records/convert.ts';
import { type Cost, costFields } from '../model/records/cost.ts';
import type { Invoice } from '../model/records/invoice.ts';
import { invoiceFields } from '../model/records/invoice.ts';
import type { Field, Fields } from '../model/records/shapes.ts';
import type { Task } from '../model/records/task.ts';
import { TASK_FIELDS } from '../model/records/task.ts';
import type { Unassigned } from '../model/records/time.ts';
import { UNASSIGNED_FIELDS } from '../model/records/time.ts';
import { formatId, parseId } from './id.ts';

// Converts records to and from the form that programs get: instants in ISO, and ids with their letters.

function toPortableValue(value: unknown, leaf: Leaf): unknown {
  if (leaf.is === 'instant') return isoInstant(value as number);
  return leaf.is === 'id' ? formatId(leaf.of, value as number) : value;
}

function printedFields(record: Record<string, unknown>, fields: Fields): Record<string, unknown> {
  const printed: Record<string, unknown> = {};
  for (const name in fields) {
    const json = fields[name]?.json;
    if (json) printed[name] = record[name] ?? fields[name]?.byDefault ?? (json === 'or-null' ? null : undefined);
  }
  return printed;
}

/** What `--json` prints of a record: the fields that its table marks for that. */
export const recordJson = (record: object, fields: Fields): Record<string, unknown> =>
  mapFields(record, { is: 'record', fields }, toPortableValue, printedFields) as Record<string, unknown>;

/** The task's optional fields that are null in JSON while they are unset. */
const withUnset = (task: object, unset: null | undefined) =>
  Object.fromEntries(
    Object.entries<Field>(TASK_FIELDS)
      .filter(([, field]) => field.unset === 'absent' && field.json === 'or-null')
      .map(([name]) => [name, Reflect.get(task, name) ?? unset]),
  );

/**
 * A task as `todo export` prints it, with every stored field, even unknown ones. A clock also gets `endsAt`, because
 * running out writes nothing and so never shows up as a change.
 */
export function toPortable(task: Task): object {
  const clock = task.clock && { ...task.clock, endsAt: isoInstant(expiryOf(task.clock)) };
  return mapFields(
    { ...withPeriodsLoaded(task), ...withUnset(task, null), clock },
    { is: 'record', fields: TASK_FIELDS },
    toPortableValue,
  ) as object;
}

function fromPortableValue(value: unknown, leaf: Leaf): unknown {
  if (leaf.is === 'instant') return Math.floor(Date.parse(String(value)) / 1000);
  return leaf.is === 'id' ? parseId(leaf.of, String(value)) : value;
}

export const unassignedToPortable = (stretch: Unassigned): unknown =>
  mapFields(stretch, { is: 'record', fields: UNASSIGNED_FIELDS }, toPortableValue);

export const unassignedFromPortable = (json: unknown): unknown =>
  mapFields(json, { is: 'record', fields: UNASSIGNED_FIELDS }, fromPortableValue);

export const invoiceToPortable = (invoice: Invoice): unknown =>
  mapFields(invoice, { is: 'record', fields: invoiceFields() }, toPortableValue);

export const invoiceFromPortable = (json: unknown): unknown =>
  mapFields(json, { is: 'record', fields: invoiceFields() }, fromPortableValue);

export const costToPortable = (cost: Cost): unknown =>
  mapFields(cost, { is: 'record', fields: costFields() }, toPortableValue);
export const costFromPortable = (json: unknown): unknown =>
  mapFields(json, { is: 'record', fields: costFields() }, fromPortableValue);

/** The caller must validate the result: a bad instant comes out as NaN. */
export function fromPortable(json: object): Task {
  const task = mapFields(json, { is: 'record', fields: TASK_FIELDS }, fromPortableValue) as Task;
  const clock = task.clock && { ...task.clock, endsAt: undefined };
  return { ...task, ...withUnset(task, undefined), clock, ...NO_PERIODS, periods: task.periods };
}
