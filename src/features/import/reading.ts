import { Refusal } from '../../base/errors/refusal.ts';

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

/** A file's decoded text, with all that a reader needs to report on it. */
export interface Reading extends Source {
  readonly text: string;
  /** The numbers of the lines that could not be decoded. */
  readonly undecoded: ReadonlySet<number>;
  readonly now: number;
  /** Call it once for each record, to show progress. */
  step(): void;
}

export const badFile = ({ name }: Pick<Reading, 'name'>, cause: string, remedy: string): Refusal =>
  new Refusal('bad-import', `${name}: ${cause}`, `Nothing was imported. ${remedy}`);

/** Stops the import, or with --skip-bad notes the record as left out. `cause` names the line. */
export function badRecord(source: Source, cause: string, remedy: string): void {
  if (!source.skipsBad) throw badFile(source, cause, `${remedy} To bring in the rest without it: --skip-bad`);
  source.leftOut.add(cause.replace(/\.$/, ''));
}
