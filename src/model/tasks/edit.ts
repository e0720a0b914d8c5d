import { parseComingDate } from '../../base/dates/coming-date.ts';
import { formatAmount, parseDuration } from '../../base/dates/duration.ts';
import { parseRepeat } from '../../base/dates/repeat.ts';
import { BadInput } from '../../base/errors/refusal.ts';
import { HOUR, MINUTE } from '../../base/range.ts';
import { clearable } from '../../base/text/clearable.ts';
import { optionalText, requiredText } from '../records/limits.ts';
import type { Field } from '../records/shapes.ts';
import type { Task } from '../records/task.ts';
import { TASK_FIELDS } from '../records/task.ts';
import type { Draft } from '../state/draft.ts';
import { nameOf } from './folder.ts';
import { withSeries } from './repeat.ts';
import type { TagEdit } from './tags.ts';
import { tagsAfter } from './tags.ts';
import { typeOf, UNTYPED } from './task.ts';

// Edits the fields of a task that have `edit` in the table of fields.

type TaskFields = typeof TASK_FIELDS;
export type EditableName = {
  [K in keyof TaskFields]: TaskFields[K] extends { edit: object } ? K : never;
}[keyof TaskFields];

export interface EditableField extends NonNullable<Field['edit']>, Pick<Field, 'shape' | 'unset' | 'byDefault'> {
  readonly name: EditableName;
  readonly option: string;
  /** Whether it is free text, rather than a choice, a date or a duration. */
  readonly isText: boolean;
}

/** The editable fields, in the table's order. */
export const editableFields = (): EditableField[] =>
  Object.entries<Field>(TASK_FIELDS).flatMap(([name, { edit, shape, unset, byDefault }]) => {
    if (!edit) return [];
    const [option, isText] = [edit.label.toLowerCase(), shape.is === 'text' && !shape.oneOf];
    return { ...edit, shape, unset, byDefault, name: name as EditableName, option, isText };
  });

/** A field that is absent stays as it is, and null clears it. */
export type TaskEdit = { readonly [K in EditableName]?: Task[K] | null } & TagEdit;

export const MAX_ESTIMATE = 100_000 * HOUR;

export function parseSeconds(text: string): number {
  const seconds = parseDuration(text);
  if (seconds >= MINUTE && seconds <= MAX_ESTIMATE) return seconds;
  throw new BadInput(
    'bad-duration',
    `An estimate is from a minute to 100,000 hours, not "${text}".`,
    'To have no estimate, give none.',
  );
}

function parseValue({ shape, option }: EditableField, text: string, now: number, weekStart?: number): string | number {
  if (shape.is === 'date') return parseComingDate(text, now, weekStart);
  if (shape.is === 'repeat') return parseRepeat(text);
  if (shape.is !== 'text' || !shape.oneOf) return parseSeconds(text);
  const choice = shape.oneOf.find((each) => each === text.trim().toLowerCase());
  if (choice) return choice;
  const choices = `${shape.oneOf.slice(0, -1).join(', ')} or ${shape.oneOf.at(-1)}`;
  throw new BadInput('usage', `"${text}" is not a ${option}.`, `Pick ${choices}.`);
}

/** Parses typed values, which are keyed by each field's option. "none" clears any field that is not free text. */
export const parseEdit = (typed: object, now: number, weekStart?: number): TaskEdit =>
  Object.fromEntries(
    editableFields().flatMap((field) => {
      const text: string | undefined = Reflect.get(typed, field.option);
      if (text === undefined) return [];
      return [[field.name, field.isText ? text : clearable(text, (each) => parseValue(field, each, now, weekStart))]];
    }),
  );

/** A field's value, written as a person would type it. */
export function typedValue(task: Task, { name, shape }: EditableField): string | undefined {
  const value = task[name];
  return value === undefined ? value : shape.is === 'seconds' ? formatAmount(Number(value)) : String(value);
}

function storedValue({ name, shape, unset, byDefault, isText }: EditableField, value: string | number | null) {
  if (name === 'type') return typeOf(String(value ?? UNTYPED));
  if (isText && shape.is === 'text')
    return (unset ? optionalText : requiredText)(shape.limit ?? 'note', String(value ?? ''));
  return value === byDefault ? undefined : value || undefined;
}

/** Applies an edit. Empty text clears an optional text field. */
export function editTask(draft: Draft, id: number, edit: TaskEdit): Task {
  const task = draft.task(id);
  const changes = editableFields().flatMap((field) => {
    const value = edit[field.name];
    return value === undefined ? [] : [[field.name, storedValue(field, value)]];
  });
  const edited = { ...task, ...Object.fromEntries(changes), tags: tagsAfter(task, edit) };
  draft.putIfDifferent(edit.every === undefined ? edited : withSeries(draft, edited));
  draft.label ??= `editing ${nameOf(draft.task(id))}`;
  return draft.task(id);
}

/** The fields that are set and are shown by the generic line, such as the note and the link. */
export const plainFieldsOf = (task: Task): { field: EditableField; text: string }[] =>
  editableFields().flatMap((field) => {
    const text = field.hasOwnWords ? undefined : typedValue(task, field);
    return text ? { field, text } : [];
  });
