import { Refusal } from '../../base/errors/refusal.ts';
import type { Range } from '../../base/range.ts';
import { bestEffort } from '../../base/system/errors.ts';
import { fitText } from '../../base/text/text.ts';
import type { Given, RecordDetails } from '../../model/records/imports.ts';
import { LIMITS } from '../../model/records/limits.ts';
import { tagOf } from '../../model/tasks/tags.ts';

/** A stretch of time as another tool knew it. */
export interface IncomingRecord extends Range, Omit<RecordDetails, 'placed' | 'date'> {
  /** Its end before a break was taken off. */
  readonly fullEnd?: number;
  readonly line?: number;
}

/** A task as another tool knew it. */
export interface Incoming {
  /** Finds it again at the next import, whatever it has been renamed to. */
  readonly origin: string;
  /** Its folders, and last its title. They begin at the top level, or in the task `under`. */
  readonly path: readonly string[];
  readonly under?: number;
  /** A task that already has this path is the same task. */
  readonly joinsByPath?: boolean;
  readonly created?: number;
  /** It has been deleted there, so it is closed if it came in before, and otherwise left out. */
  readonly isDeleted?: boolean;
  fields: Pick<Given, 'type' | 'closedAt' | 'due' | 'planned' | 'priority'>;
  readonly tags: Set<string>;
  readonly notes: Set<string>;
  readonly records: IncomingRecord[];
}

/** What was not imported: each reason, with how often it applied. */
export class LeftOut {
  readonly counts = new Map<string, number>();
  /** About what did come in, where the person should check it. */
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
  /** Of its bytes. */
  readonly hash: string;
  readonly skipsBad: boolean;
  readonly leftOut: LeftOut;
}

/** What a reader is given. */
export interface Reading extends Source {
  readonly text: string;
  /** The numbers of the lines whose bytes were no text. */
  readonly undecoded: ReadonlySet<number>;
  readonly now: number;
  /** Called once for each record. */
  step(): void;
}

export const badFile = ({ name }: Pick<Reading, 'name'>, cause: string, remedy: string): Refusal =>
  new Refusal('bad-import', `${name}: ${cause}`, `Nothing was imported. ${remedy}`);

/** Stops the import, unless it was asked to go on without such records. `cause` names the line. */
export function badRecord(source: Source, cause: string, remedy: string): void {
  if (!source.skipsBad) throw badFile(source, cause, `${remedy} To bring in the rest without it: --skip-bad`);
  source.leftOut.add(cause.replace(/\.$/, ''));
}

export const fitTitle = (title: string): string => fitText(title, LIMITS.title);

/** Gathers records under their tasks. */
export function taskIn(
  tasks: Map<string, Incoming>,
  origin: string,
  make: () => Omit<Incoming, 'origin' | 'fields' | 'tags' | 'notes' | 'records'>,
): Incoming {
  const task = tasks.get(origin) ?? { origin, fields: {}, tags: new Set(), notes: new Set(), records: [], ...make() };
  tasks.set(origin, task);
  return task;
}

/** Other tools let a tag have several words. */
export function addTags({ tags }: Incoming, given: readonly string[], leftOut: LeftOut): void {
  for (const text of given.map((each) => each.trim()).filter(Boolean)) {
    const tag = bestEffort(() => tagOf(text.replace(/[\s,"]+/g, '-')));
    if (tag) tags.add(tag);
    else leftOut.add(`tags of more than ${LIMITS.tag} characters, or of none`);
  }
}
