import { Refusal } from '../../base/errors/refusal.ts';
import { hintOf } from '../../format/remedy.ts';

/** What was not imported: each reason, with how often it applied. */
export class LeftOut {
  readonly counts = new Map<string, number>();
  /** Things that were imported, but that the person should check. */
  readonly remarks = new Set<string>();

  add(reason: string, count = 1): void {
    if (count > 0) this.counts.set(reason, (this.counts.get(reason) ?? 0) + count);
  }
}

export interface Source {
  /** The file's name, for messages. */
  readonly name: string;
  /** Its full path. Stdin has none. */
  readonly file?: string;
  /** A hash of the file's bytes. */
  readonly hash: string;
  readonly skipsBad: boolean;
  readonly leftOut: LeftOut;
}

/** A file, with all that a reader needs to report on it. */
export interface OpenFile extends Source {
  readonly bytes: Buffer;
  readonly now: number;
  /** Call it once for each record, to show progress. */
  step(): void;
}

/** A file with its decoded text. */
export interface Reading extends OpenFile {
  readonly text: string;
  /** The numbers of the lines that could not be decoded. */
  readonly undecoded: ReadonlySet<number>;
}

export const badFile = ({ name }: Pick<Reading, 'name'>, cause: string, remedy: string): Refusal =>
  new Refusal('bad-import', `${name}: ${cause}`, `Nothing was imported. ${remedy}`);

/** Stops the import, or with --skip-bad notes the record as left out. `cause` names the line. */
export function badRecord(source: Source, cause: string, remedy: string): void {
  if (!source.skipsBad) throw badFile(source, cause, `${remedy} To bring in the rest without it: --skip-bad`);
  source.leftOut.add(cause.replace(/\.$/, ''));
}

/** Runs `read`, and reports its refusal as a bad record on this line. */
export function readLine<T>(source: Source, line: number, read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    badRecord(source, `line ${line}: ${error.message}`, hintOf(error));
    return undefined;
  }
}
