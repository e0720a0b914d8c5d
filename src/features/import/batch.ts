import { Refusal } from '../../base/errors/refusal.ts';
import type { Range } from '../../base/range.ts';
import { bestEffort } from '../../base/system/errors.ts';
import { fitText } from '../../base/text/text.ts';
import type { Given, RecordDetails } from '../../model/records/imports.ts';
import { LIMITS } from '../../model/records/limits.ts';
import { tagOf } from '../../model/tasks/tags.ts';

/** A stretch of time, as read from a file. */
export interface IncomingRecord extends Range, Omit<RecordDetails, 'placed' | 'date'> {
  /** Its end before a break was taken off. */
  readonly fullEnd?: number;
  readonly line?: number;
}

/** A task, as read from a file. */
export interface Incoming {
  /** A stable key, by which the next import finds the task even if it has been renamed here. */
  readonly origin: string;
  /** Its folders, then its title. The path begins at the top level, or in the task `under`. */
  readonly path: readonly string[];
  readonly under?: number;
  /** If a task here already has this path, use that and create none. */
  readonly joinsByPath?: boolean;
  readonly created?: number;
  /** It was deleted at the source. It is closed if it was imported before, and otherwise left out. */
  readonly isDeleted?: boolean;
  fields: Pick<Given, 'type' | 'closedAt' | 'due' | 'planned' | 'priority'>;
  readonly tags: Set<string>;
  readonly notes: Set<string>;
  readonly records: IncomingRecord[];
}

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

export const fitTitle = (title: string): string => fitText(title, LIMITS.title);

/** The task with this origin. If there is none yet, adds the one that `make` describes. */
export function taskIn(
  tasks: Map<string, Incoming>,
  origin: string,
  make: () => Omit<Incoming, 'origin' | 'fields' | 'tags' | 'notes' | 'records'>,
): Incoming {
  const task = tasks.get(origin) ?? { origin, fields: {}, tags: new Set(), notes: new Set(), records: [], ...make() };
  tasks.set(origin, task);
  return task;
}

/** Other tools allow spaces in a tag. Here they become dashes. */
export function addTags({ tags }: Incoming, given: readonly string[], leftOut: LeftOut): void {
  for (const text of given.map((each) => each.trim()).filter(Boolean)) {
    const tag = bestEffort(() => tagOf(text.replace(/[\s,"]+/g, '-')));
    if (tag) tags.add(tag);
    else leftOut.add(`tags of more than ${LIMITS.tag} characters, or of none`);
  }
}
