import type { Task } from './task.ts';

// What earlier imports were given. Comparing a file with this tells what has changed there; comparing the store with it
// tells what the person has changed here.

export interface RecordDetails {
  /** Its description. */
  readonly text?: string;
  /** The source's own name for it, where it has one that lasts. */
  readonly id?: string;
  /** It has no time of day: it starts when its day does, and only its length counts. */
  readonly dateOnly?: boolean;
  readonly notBillable?: boolean;
  /** That day, which begins at another instant when the file is next read in another zone. */
  readonly date?: string;
  /** Where its time lies here, if that is not its own range: start, end, start, end… */
  readonly placed?: readonly number[];
}

export type RecordRow = readonly [start: number, end: number, details?: RecordDetails];

/** A task's fields as its source last gave them. Its `parent` is the folder here that `folders` led to. */
export interface Given extends Partial<Omit<Task, 'id' | 'rev' | 'periods' | 'gaps' | 'clock'>> {
  readonly folders?: readonly string[];
}

/** One task of a source. */
export interface ImportedTask {
  /** The kind of source, a space, and what that knows the task by. */
  readonly origin: string;
  /** The task here, which may have been removed since. */
  readonly task: number;
  /** The import made that task, and did not find it by its path. */
  readonly made?: boolean;
  readonly given: Given;
  /** Its records, by a hash of the file that last had them. Format 2 has its path. */
  readonly files: Readonly<Record<string, readonly RecordRow[]>>;
  /** From a log of messages: when each was sent. */
  readonly beats?: readonly number[];
  /** From another store: which, the task's revision there, and when it was read. */
  readonly copy?: { readonly storeId: string; readonly rev: number; readonly at: number };
}
