import type { Field, Table } from './shapes.ts';
import { COUNT, DATE, FLAG, INSTANT, list, map, optional, record, text } from './shapes.ts';
import type { Task } from './task.ts';
import { TASK_FIELDS } from './task.ts';

// What earlier imports were given. Compared with a file, it shows what has changed in the source. Compared with the
// store, it shows what the person has changed here.

export interface RecordDetails {
  /** The record's description. */
  readonly text?: string;
  /** The record's id in the source, if that has stable ids. */
  readonly id?: string;
  /** True if only its day and length are known; it then starts at midnight. */
  readonly dateOnly?: boolean;
  readonly notBillable?: boolean;
  /** The day of a `dateOnly` record, which stays the same if the file is next read in another zone. */
  readonly date?: string;
  /** Where its time was placed, if not in its own range, as start, end, start, end… */
  readonly placed?: readonly number[];
}

export type RecordRow = readonly [start: number, end: number, details?: RecordDetails];

/** A task's fields as its source last gave them. `parent` is the local folder that `folders` resolved to. */
export interface Given extends Partial<Omit<Task, 'id' | 'rev' | 'periods' | 'gaps' | 'clock'>> {
  readonly folders?: readonly string[];
}

/** What was imported for one task of a source. */
export interface ImportedTask {
  /** The kind of source and the task's key there, separated by a space. */
  readonly origin: string;
  /** The id of the local task, which may have been removed since. */
  readonly task: number;
  /** True if the import created the task, rather than finding it by its path. */
  readonly made?: boolean;
  readonly given: Given;
  /** Its records, keyed by the file that last had them: a hash of its contents, or its path. */
  readonly files: Readonly<Record<string, readonly RecordRow[]>>;
  /** For a log of messages, when each was sent. */
  readonly beats?: readonly number[];
  /** For a copy from another store: that store, the task's revision there, and when it was read. */
  readonly copy?: { readonly storeId: string; readonly rev: number; readonly at: number };
}

/** A function, so that hooks do not pay for building the table. */
export function importedTaskFields(): Table<ImportedTask> {
  const details = {
    text: optional(text()),
    id: optional(text()),
    dateOnly: optional(FLAG),
    notBillable: optional(FLAG),
    date: optional(DATE),
    placed: optional(list(INSTANT)),
  } satisfies Table<RecordDetails>;
  const row = {
    start: { shape: INSTANT },
    end: { shape: INSTANT },
    details: optional(record(details)),
  } as const;
  const mayBeAbsent = ({ shape, unset }: Field): Field => ({
    shape,
    unset: unset === 'null' ? 'absent-or-null' : 'absent',
  });
  const given = Object.entries<Field>({ ...TASK_FIELDS, folders: { shape: list(text()) } });
  return {
    origin: { shape: text() },
    task: { shape: COUNT },
    made: optional(FLAG),
    given: { shape: record(Object.fromEntries(given.map(([name, field]) => [name, mayBeAbsent(field)]))) },
    files: { shape: map(list({ is: 'row', fields: row })) },
    beats: optional(list(INSTANT)),
    copy: optional(record({ storeId: { shape: text() }, rev: { shape: COUNT }, at: { shape: INSTANT } })),
  };
}
