import * as v from 'valibot';
import { isCalendarDate } from '../base/dates/calendar-date.ts';
import { isDisjoint } from '../base/range.ts';
import type { ImportedTask } from '../model/records/imports.ts';
import type { Invoice } from '../model/records/invoice.ts';
import { invoiceFields } from '../model/records/invoice.ts';
import { ACTIVITIES } from '../model/records/session.ts';
import type { Field, Fields, Shape } from '../model/records/shapes.ts';
import type { Task } from '../model/records/task.ts';
import { TASK_FIELDS } from '../model/records/task.ts';
import type { Gap, Period, PeriodKind, Unassigned } from '../model/records/time.ts';
import { GAP_FIELDS, PERIOD_FIELDS, UNASSIGNED_FIELDS } from '../model/records/time.ts';
import { isUid } from '../model/records/uid.ts';
import { isDataName } from './data-files.ts';

/** Raise this, and add a migration, whenever an earlier release would misread what this one writes. */
export const FORMAT = 3;

/** The one archive file of format 1. */
export const OLD_ARCHIVE_NAME = /archive-\d+-[a-z0-9]+\.json/;

const YEAR_10000 = 253_402_300_800;

function buildSchemas() {
  // All objects are loose, so fields that this version does not know are kept untouched.
  const whole = v.custom<number>((value) => Number.isSafeInteger(value) && (value as number) >= 0, 'a whole number');
  const instant = v.custom<number>(
    (value) => Number.isInteger(value) && (value as number) >= 0 && (value as number) < YEAR_10000,
    'whole seconds since 1970',
  );
  const positive = v.pipe(whole, v.minValue(1));
  const text = v.string();
  const maybe = v.optional;
  const date = v.custom<string>(isCalendarDate, 'a date such as 2026-06-10');
  const integer = v.custom<number>(Number.isSafeInteger, 'a whole number');
  const matching = (pattern: RegExp, what: string) =>
    v.custom<string>((value) => typeof value === 'string' && pattern.test(value), what);
  const decimal = matching(/^-?\d{1,30}(\.\d{1,4})?$/, 'a number as text, such as "95.50"');
  const currency = matching(/^[A-Z]{3}$/, 'the code of a currency, such as "EUR"');
  const uid = v.custom<string>((value) => typeof value === 'string' && isUid(value), 'a uid');
  const flag = v.boolean();
  const fraction = v.pipe(v.number(), v.minValue(0), v.maxValue(1));
  const leaves = {
    count: whole,
    id: whole,
    positive,
    seconds: positive,
    integer,
    fraction,
    decimal,
    currency,
    instant,
    date,
    flag,
    uid,
  };

  function schemaOf(shape: Shape): v.GenericSchema {
    if (shape.is === 'list') return v.array(schemaOf(shape.of));
    if (shape.is === 'record') return v.looseObject(entriesOf(shape.fields));
    if (shape.is === 'text') return shape.oneOf ? v.picklist(shape.oneOf) : text;
    return leaves[shape.is];
  }

  function entriesOf<F extends Fields>(fields: F) {
    const entry = ({ shape, unset }: Field) =>
      unset === 'absent' ? maybe(schemaOf(shape)) : unset ? v.nullable(schemaOf(shape)) : schemaOf(shape);
    return Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, entry(field)])) as Record<
      keyof F,
      v.GenericSchema
    >;
  }

  const { id, start, end, kind, lastBeat: _, ...rest } = entriesOf(PERIOD_FIELDS);
  // A field that has a position in the row may not appear again among the named fields.
  const none = v.optional(v.never());
  const named = v.looseObject({ ...rest, id: none, start: none, end: none, kind: none, lastBeat: none });
  const periods = v.pipe(
    v.array(v.tuple([id, start, end, kind, v.nullish(instant), maybe(named)])) as v.GenericSchema<PeriodRow[]>,
    v.check(
      (rows) => isDisjoint(rows.map((row) => ({ start: row[1], end: row[2] }))),
      'periods in order of time, each ending after it starts and before the next',
    ),
  );
  const gap = v.pipe(
    v.looseObject(entriesOf(GAP_FIELDS)) as v.GenericSchema as v.GenericSchema<Gap>,
    v.check((each) => each.start < each.end, 'a gap that ends after it starts'),
  );
  const task = v.looseObject({
    ...entriesOf(TASK_FIELDS),
    periods,
    gaps: v.array(gap),
  }) as v.GenericSchema as v.GenericSchema<StoredTask>;
  const unassigned = v.looseObject(entriesOf(UNASSIGNED_FIELDS)) as v.GenericSchema as v.GenericSchema<Unassigned>;

  const stepName = v.pipe(text, v.regex(/^[\w-]+$/));
  const knowledge = {
    directories: v.array(text),
    task: v.nullable(whole),
    items: v.record(text, whole),
    gaps: v.array(whole),
  };

  const session = v.looseObject({
    id: text,
    task: v.nullable(whole),
    seen: instant,
    lastBeat: maybe(instant),
    previous: maybe(whole),
    afterHold: maybe(whole),
    afterResume: maybe(whole),
    pausedAll: maybe(instant),
    moves: maybe(
      v.pipe(
        v.array(
          v.looseObject({
            at: instant,
            rev: whole,
            window: whole,
            task: v.nullable(whole),
            hold: maybe(v.looseObject({ until: instant })),
          }),
        ),
        v.nonEmpty(),
      ),
    ),
    ended: maybe(v.boolean()),
    client: maybe(text),
    heard: maybe(v.number()),
    presence: maybe(
      v.looseObject({
        activity: v.picklist(ACTIVITIES),
        at: instant,
        directory: maybe(text),
        repository: maybe(text),
        pane: maybe(text),
        tmux: maybe(text),
        transcript: maybe(text),
        clientProcess: maybe(v.looseObject({ pid: whole, space: text })),
        subAgents: maybe(v.array(whole)),
        endedTurns: maybe(v.array(whole)),
        scheduled: maybe(v.array(whole)),
        dialogs: maybe(v.array(v.looseObject({ call: whole, at: instant }))),
      }),
    ),
    told: maybe(v.looseObject({ ...knowledge, before: maybe(v.looseObject(knowledge)) })),
    undo: maybe(stepName),
    redo: maybe(stepName),
  });

  const invoice = v.lazy(() =>
    v.looseObject(entriesOf(invoiceFields())),
  ) as v.GenericSchema as v.GenericSchema<Invoice>;

  const recordDetails = v.looseObject({ text: maybe(text), id: maybe(text), placed: maybe(v.array(instant)) });
  const importedTask = v.looseObject({
    origin: text,
    task: whole,
    given: v.partial(v.looseObject(entriesOf(TASK_FIELDS))),
    files: v.record(text, v.array(v.tuple([instant, instant, maybe(recordDetails)]))),
    beats: maybe(v.array(instant)),
    copy: maybe(v.looseObject({ storeId: text, rev: whole, at: instant })),
  }) as v.GenericSchema as v.GenericSchema<ImportedTask>;

  const titled = v.looseObject({ id: whole, title: text });

  const contents = {
    sessions: v.array(session),
    deleted: v.array(v.looseObject({ id: whole, rev: whole })),
    tasks: v.pipe(
      v.array(task),
      v.check((tasks) => new Set(tasks.map(({ id }) => id)).size === tasks.length, 'each task id once'),
    ),
  };

  const dataName = v.pipe(text, v.check(isDataName, 'the name of a file in archive/'));
  const archiveRef = v.union([
    v.looseObject({
      file: dataName,
      rev: whole,
      sessions: maybe(dataName),
      bindings: maybe(dataName),
      deleted: maybe(dataName),
      invoices: maybe(dataName),
      imports: maybe(dataName),
      timeEnd: maybe(instant),
      unassigned: maybe(dataName),
      unassignedEnd: maybe(instant),
    }),
    // Format 1: the file's length, and where its sessions end or 0.
    v.looseObject({
      file: v.pipe(text, v.regex(new RegExp(`^${OLD_ARCHIVE_NAME.source}$`))),
      rev: whole,
      bytes: whole,
      sessionBytes: whole,
    }),
  ]);

  const head = v.looseObject({
    format: v.picklist([1, 2, FORMAT]),
    storeId: text,
    firstRev: maybe(whole),
    rev: whole,
    next: v.looseObject({ task: positive, item: positive, period: positive, gap: positive }),
    settings: v.looseObject({
      window: positive,
      weekStart: v.pipe(whole, v.maxValue(6)),
      evening: maybe(whole),
      notWork: maybe(v.array(text)),
      presence: maybe(v.boolean()),
      notify: maybe(v.boolean()),
      startView: maybe(text),
      sender: maybe(text),
      invoicePattern: maybe(text),
    }),
    archive: v.nullable(archiveRef),
    unassigned: v.array(unassigned),
    work: v.array(v.looseObject({ task: whole, start: instant, end: instant })),
    places: v.array(v.looseObject({ directory: text, folder: maybe(titled), tasks: v.array(titled) })),
    clients: v.record(text, instant),
    invoices: maybe(v.array(invoice)),
    billedUntil: maybe(instant),
    exchange: maybe(text),
    edits: maybe(v.array(v.looseObject({ name: text, at: v.number() }))),
    editedAt: maybe(v.number()),
    restoredAt: maybe(v.number()),
    disputes: maybe(v.array(v.looseObject({ task: whole, at: instant }))),
    absenceId: maybe(whole),
    imports: maybe(v.array(importedTask)),
    ...contents,
  });

  return { head, task, unassigned, invoice, importedTask, archive: v.looseObject(contents) };
}

type Schemas = ReturnType<typeof buildSchemas>;
let built: Schemas | undefined;

/** The schemas are built on first use, which a hook almost never needs. */
export const schemas = (): Schemas => (built ??= buildSchemas());

/** A period as stored. A row parses several times faster than an object. */
export type PeriodRow = [
  id: number,
  start: number,
  end: number,
  kind: PeriodKind,
  lastBeat?: number | null,
  rest?: Partial<Period>,
];
export type StoredTask = Omit<Task, 'periods'> & { readonly periods: readonly PeriodRow[] };
export type HeadFile = v.InferOutput<Schemas['head']>;
/** The manifest, and the files that a hook may need without it. */
export interface ManifestRef {
  readonly file: string;
  readonly rev: number;
  readonly sessions?: string;
  readonly bindings?: string;
  readonly deleted?: string;
  readonly invoices?: string;
  readonly imports?: string;
  readonly unassigned?: string;
  /** See `Archive`. */
  readonly timeEnd?: number;
  readonly unassignedEnd?: number;
}

export interface OldArchiveRef {
  readonly file: string;
  readonly rev: number;
  readonly bytes: number;
  readonly sessionBytes: number;
}

export type ArchiveRef = ManifestRef | OldArchiveRef;

export const isOldArchive = (ref: ArchiveRef | null): ref is OldArchiveRef => ref !== null && 'bytes' in ref;

/** Returns the validated value, or throws an error that says where the first fault is. */
export function conform<S extends v.GenericSchema>(schema: S, value: unknown): v.InferOutput<S> {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const wanted = issue.type === 'custom' || issue.type === 'check' ? issue.message : issue.expected;
  const place = v.getDotPath(issue) ?? 'the file';
  throw new SyntaxError(issue.input === undefined ? `${place} is missing` : `${place} should be ${wanted}`);
}
