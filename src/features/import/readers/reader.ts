import type { Context } from '../../../app/context.ts';
import type { Variant, VariantOption } from '../../../cli/variants.ts';
import { parseTaskId } from '../../../format/id.ts';
import type { Task } from '../../../model/records/task.ts';
import type { Draft } from '../../../model/state/draft.ts';
import type { IncomingTask } from '../incoming.ts';
import type { LeftOut, OpenFile, Reading } from '../reading.ts';
import type { Tally } from '../tally.ts';

export interface ReaderInput {
  readonly context: Context;
  /** The reader's own options as they were typed, by their names in camel case. */
  readonly options: Readonly<Record<string, string | undefined>>;
  /** The file that the person named. "-" is stdin. */
  readonly file?: string;
  readonly leftOut: LeftOut;
  /** Reads and decodes a file: by default, the one that was named. */
  open(file?: string): Reading;
  /** The file that was named, not decoded. */
  openBytes(): OpenFile;
}

/** Writes what was read to the store. It runs under the store's lock, and may run more than once. */
export type Apply = (draft: Draft, leftOut: LeftOut) => Tally;

/**
 * One source of `todo import`. Its file is loaded whenever the command is declared, so `read` imports any library or
 * large module itself, and builds its own schemas.
 */
export interface Reader extends Variant {
  /** The names of its files. If several readers match, the first that `recognises` the text wins, or else the first. */
  readonly fileName?: RegExp;
  /** The first bytes of its files, if they are not text. */
  readonly signature?: string;
  /** Whether a text that is not JSON is its own. */
  readonly recognises?: (reading: Reading, input: ReaderInput) => boolean | Promise<boolean>;
  /** Whether a JSON file is its own, going by the first record. */
  readonly recognisesJson?: (record: unknown) => boolean;
  /** It can find its own files, so the person need not name one. */
  readonly findsFiles?: boolean;
  /** Each line stands alone, so --skip-bad can skip one that is not valid text. */
  readonly hasRecordPerLine?: boolean;
  /** Most readers return tasks, which are then merged with earlier imports. Others return their own way to apply. */
  read(input: ReaderInput): IncomingTask[] | Promise<IncomingTask[] | Apply>;
}

export const FOLDER_OPTION: VariantOption = {
  flags: '--task <id>',
  help: "the folder to put it all in, and the task for a timesheet's rows that name none",
};

/** The task that was named with FOLDER_OPTION. */
export const folderOf = ({ context, options: { task } }: ReaderInput): Task | undefined =>
  task === undefined ? undefined : context.store.read((state) => state.task(parseTaskId(state, task)));
