import { optionalText, requiredText } from './limits.ts';
import type { Field, Fields, Shape } from './shapes.ts';
import type { Task } from './task.ts';
import { TASK_FIELDS } from './task.ts';

// Operations that work on any record, driven by its table of fields.

const emptyValueOf = ({ unset, shape }: Field) =>
  unset === 'null' ? null : !unset && shape.is === 'list' ? [] : undefined;

/** Splits a record by each field's `onSplit`. `made` lacks the fields that stay, such as the id. */
export function split<T extends object>(whole: T, fields: Fields): { kept: T; made: Partial<T> } {
  const kept = { ...whole } as Record<string, unknown>;
  const made: Record<string, unknown> = {};
  for (const [name, field] of Object.entries(fields)) {
    if (field.onSplit !== 'stays') made[name] = kept[name];
    if (field.onSplit === 'moves') kept[name] = emptyValueOf(field);
  }
  return { kept: kept as T, made: made as Partial<T> };
}

export type Leaf = Exclude<Shape, { is: 'list' | 'record' }>;

/**
 * Copies a value, and applies `convert` to every field that the table lists. `pick` chooses each record's fields first.
 * Without it all are kept, including those that the table does not list.
 */
export function mapFields(
  value: unknown,
  shape: Shape,
  convert: (value: unknown, leaf: Leaf) => unknown,
  pick?: (record: Record<string, unknown>, fields: Fields) => Record<string, unknown>,
): unknown {
  if (value === undefined || value === null) return value;
  if (shape.is === 'list')
    return Array.isArray(value) ? value.map((each) => mapFields(each, shape.of, convert, pick)) : value;
  if (shape.is !== 'record') return convert(value, shape);
  if (typeof value !== 'object') return value;
  const record: Record<string, unknown> = pick ? pick(value as Record<string, unknown>, shape.fields) : { ...value };
  for (const name in shape.fields)
    if (record[name] !== undefined)
      record[name] = mapFields(record[name], (shape.fields[name] as Field).shape, convert, pick);
  return record;
}

/** Refuses a task with any text that is over its limit. */
export function requireWithinLimits(task: Task): void {
  for (const name of ['title', 'type'] as const) requiredText(name, task[name]);
  mapFields(
    { ...task, periods: [] },
    { is: 'record', fields: TASK_FIELDS },
    (value, leaf) => leaf.is === 'text' && leaf.limit && optionalText(leaf.limit, String(value)),
  );
}
