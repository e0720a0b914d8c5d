import type { Context } from '../../../app/context.ts';
import type { Variant } from '../../../cli/variants.ts';
import type { Draft } from '../../../model/state/draft.ts';
import type { LeftOut, Reading } from '../reading.ts';
import type { IncomingTask } from '../incoming.ts';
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
}

/** Writes what was read to the store. It runs under the store's lock, and may run more than once. */
export type Apply = (draft: Draft, leftOut: LeftOut) => Tally;

/**
 * One source of `todo import`. Its file is loaded whenever the command is declared, so `read` imports any library or
 * large module itself, and builds its own schemas.
 */
export interface Reader extends Variant {
  /** It can find its own files, so the person need not name one. */
  readonly findsFiles?: boolean;
  /** Each line stands alone, so --skip-bad can skip one that is not valid text. */
  readonly hasRecordPerLine?: boolean;
  /** Most readers return tasks, which are then merged with earlier imports. Others return their own way to apply. */
  read(input: ReaderInput): IncomingTask[] | Promise<IncomingTask[] | Apply>;
}
