import * as v from 'valibot';
import { isCalendarDate } from '../base/dates/calendar-date.ts';
import { readRepeat } from '../base/dates/repeat.ts';
import { isDisjoint } from '../base/range.ts';
import { costFields } from '../model/records/cost.ts';
import type { Head } from '../model/records/head.ts';
import { headFields } from '../model/records/head.ts';
import { importedTaskFields } from '../model/records/imports.ts';
import { invoiceFields } from '../model/records/invoice.ts';
import type { Field, Shape, Table } from '../model/records/shapes.ts';
import { record, text } from '../model/records/shapes.ts';
import type { Task } from '../model/records/task.ts';
import { TASK_FIELDS } from '../model/records/task.ts';
import { TAX_GROUNDS } from '../model/records/terms.ts';
import type { Gap, Period, Unassigned } from '../model/records/time.ts';
import { GAP_FIELDS, PERIOD_FIELDS, RANGE_FIELDS, UNASSIGNED_FIELDS } from '../model/records/time.ts';
import { isUid } from '../model/records/uid.ts';
import { isDataName } from './data-files.ts';
import type { PeriodFileRef, PeriodRow } from './period-files.ts';

/** Raise this, and add a migration, whenever an earlier release would misread what this one writes. */
export const FORMAT = 3;

const YEAR_10000 = 253_402_300_800;

/** The schema of each shape that has no parts. */
function leafSchemas() {
  const count = v.custom<number>((value) => Number.isSafeInteger(value) && (value as number) >= 0, 'a whole number');
  const positive = v.pipe(count, v.minValue(1));
  const matching = (pattern: RegExp, what: string) =>
    v.custom<string>((value) => typeof value === 'string' && pattern.test(value), what);
  return {
    count,
    id: count,
    positive,
    seconds: positive,
    repeat: v.custom<string>(
      (value) => typeof value === 'string' && readRepeat(value) === value,
      'a rule such as "week"',
    ),
    integer: v.custom<number>(Number.isSafeInteger, 'a whole number'),
    number: v.number(),
    fraction: v.pipe(v.number(), v.minValue(0), v.maxValue(1)),
    weekday: v.pipe(count, v.maxValue(6)),
    decimal: matching(/^-?\d{1,30}(\.\d{1,4})?$/, 'a number as text, such as "95.50"'),
    country: matching(/^[A-Z]{2}$/, 'the code of a country, such as "FR"'),
    tax: matching(new RegExp(`^(\\d{1,3}(\\.\\d{1,4})?|${TAX_GROUNDS.join('|')})$`), 'a rate of tax, such as "19"'),
    currency: matching(/^[A-Z]{3}$/, 'the code of a currency, such as "EUR"'),
    name: matching(/^[\w-]+$/, 'a name of letters, digits and dashes'),
    instant: v.custom<number>(
      (value) => Number.isInteger(value) && (value as number) >= 0 && (value as number) < YEAR_10000,
      'whole seconds since 1970',
    ),
    date: v.custom<string>(isCalendarDate, 'a date such as 2026-06-10'),
    flag: v.boolean(),
    uid: v.custom<string>((value) => typeof value === 'string' && isUid(value), 'a uid'),
  };
}

type Entries<T> = { [K in keyof Required<T>]: v.GenericSchema<T[K]> };

const MAY_BE_UNSET = { absent: v.optional, null: v.nullable, 'absent-or-null': v.nullish };

/** Derives the schemas from the tables of fields, and adds what only the stored form has. */
function buildSchemas() {
  const leaves = leafSchemas();

  // All objects are loose, so fields that this version does not know are kept untouched.
  function schemaOf(shape: Shape): v.GenericSchema {
    switch (shape.is) {
      case 'list':
        return shape.nonEmpty ? v.pipe(v.array(schemaOf(shape.of)), v.nonEmpty()) : v.array(schemaOf(shape.of));
      case 'map':
        return v.record(v.string(), schemaOf(shape.of));
      case 'row':
        return v.tuple(Object.values(shape.fields).map(fieldSchema));
      case 'record':
        return v.looseObject(entriesOf(shape.fields));
      case 'text':
        return shape.oneOf ? v.picklist(shape.oneOf) : v.string();
      default:
        return leaves[shape.is];
    }
  }
  const fieldSchema = ({ shape, unset }: Field): v.GenericSchema =>
    unset ? (MAY_BE_UNSET[unset] as (schema: v.GenericSchema) => v.GenericSchema)(schemaOf(shape)) : schemaOf(shape);
  const entriesOf = <T>(fields: Table<T>) =>
    Object.fromEntries(Object.entries<Field>(fields).map(([name, field]) => [name, fieldSchema(field)])) as Entries<T>;
  const recordOf = <T>(fields: Table<T>) => schemaOf(record(fields)) as v.GenericSchema<T>;

  const none = v.optional(v.never());
  const { id, start, end, kind, lastBeat: _, ...rest } = entriesOf<Period>(PERIOD_FIELDS);
  // A field that has a position in the row may not appear again among the named fields.
  const named = v.looseObject({ ...rest, id: none, start: none, end: none, kind: none, lastBeat: none });
  const periods = v.pipe(
    v.array(v.tuple([id, start, end, kind, v.nullish(leaves.instant), v.optional(named)])),
    v.check(
      (rows) => isDisjoint(rows.map((row) => ({ start: row[1], end: row[2] }))),
      'periods in order of time, each ending after it starts and before the next',
    ),
  );
  const gap = v.pipe(
    recordOf<Gap>(GAP_FIELDS),
    v.check((each) => each.start < each.end, 'a gap that ends after it starts'),
  );
  const task = v.looseObject({
    ...entriesOf(TASK_FIELDS),
    // A task that is stored without a uid gets one when it is read.
    uid: v.optional(leaves.uid),
    earlierPeriods: none,
    older: v.optional(v.array(recordOf<PeriodFileRef>({ file: { shape: text() }, ...RANGE_FIELDS }))),
    periods,
    gaps: v.array(gap),
  }) as v.GenericSchema as v.GenericSchema<StoredTask>;

  const file = v.pipe(v.string(), v.check(isDataName, 'the name of a file in archive/'));
  const archiveRef = v.looseObject({
    file,
    rev: leaves.count,
    sessions: v.optional(file),
    bindings: v.optional(file),
    deleted: v.optional(file),
    invoices: v.optional(file),
    imports: v.optional(file),
    costs: v.optional(file),
    olderCosts: v.optional(file),
    timeEnd: v.optional(leaves.instant),
    unassigned: v.optional(file),
    unassignedEnd: v.optional(leaves.instant),
  } satisfies Entries<ArchiveRef>);

  // Only an edited head is validated, and its sums are dropped anyway.
  const { summed: _summed, tasks: _tasks, ...fields } = headFields();
  const head = v.looseObject({
    format: v.literal(FORMAT),
    ...entriesOf<Omit<Head, 'summed' | 'tasks'>>(fields),
    archive: v.nullable(archiveRef),
    tasks: v.pipe(
      v.array(task),
      v.check((tasks) => new Set(tasks.map(({ id }) => id)).size === tasks.length, 'each task id once'),
    ),
  });

  return {
    head,
    task,
    archiveRef,
    count: leaves.count,
    unassigned: recordOf<Unassigned>(UNASSIGNED_FIELDS),
    invoice: recordOf(invoiceFields()),
    cost: recordOf(costFields()),
    importedTask: recordOf(importedTaskFields()),
  };
}

let built: ReturnType<typeof buildSchemas> | undefined;

/** The schemas are built on first use, which a hook almost never needs. */
export const schemas = (): ReturnType<typeof buildSchemas> => (built ??= buildSchemas());

export type StoredTask = Omit<Task, 'earlierPeriods' | 'periods'> & {
  readonly older?: readonly PeriodFileRef[];
  readonly periods: readonly PeriodRow[];
};

/** A head as it is parsed, before its tasks are decoded. */
export interface HeadFile extends Omit<Head, 'tasks'> {
  readonly format: number;
  readonly archive: ArchiveRef | null;
  readonly tasks: readonly StoredTask[];
  readonly seal?: number;
}

/** The manifest, and the files that a hook may need without it. */
export interface ArchiveRef {
  readonly file: string;
  readonly rev: number;
  readonly sessions?: string;
  readonly bindings?: string;
  readonly deleted?: string;
  readonly invoices?: string;
  readonly imports?: string;
  readonly costs?: string;
  readonly olderCosts?: string;
  readonly unassigned?: string;
  /** See `Archive`. Where this is absent, the archive may have time at any instant. */
  readonly timeEnd?: number;
  readonly unassignedEnd?: number;
}

/** Returns the validated value, or throws an error that says where the first fault is. */
export function conform<S extends v.GenericSchema>(schema: S, value: unknown): v.InferOutput<S> {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const wanted = issue.type === 'custom' || issue.type === 'check' ? issue.message : issue.expected;
  const place = v.getDotPath(issue) ?? 'the file';
  throw new SyntaxError(issue.input === undefined ? `${place} is missing` : `${place} should be ${wanted}`);
}
