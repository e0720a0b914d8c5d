import type { Range } from '../../base/range.ts';
import { bestEffort } from '../../base/system/errors.ts';
import { fitText } from '../../base/text/text.ts';
import type { Given, RecordDetails } from '../../model/records/imports.ts';
import { LIMITS } from '../../model/records/limits.ts';
import type { EditableName } from '../../model/tasks/edit.ts';
import { tagOf } from '../../model/tasks/tags.ts';
import type { LeftOut } from './reading.ts';

// What a reader makes of a file: tasks and their records of time, not yet matched with the store.

/** A stretch of time, as read from a file. */
export interface IncomingRecord extends Range, Omit<RecordDetails, 'placed' | 'date'> {
  /** Its end before a break was taken off. */
  readonly fullEnd?: number;
  readonly line?: number;
}

export interface IncomingItem {
  readonly text: string;
  readonly isDone: boolean;
}

/** A task, as read from a file. */
export interface IncomingTask {
  /** A stable key, by which the next import finds the task even if it has been renamed here. */
  readonly origin: string;
  /** Its folders, then its title. The path begins at the top level, or in the task `under`. */
  readonly path: readonly string[];
  readonly under?: number;
  /** The origin of the task that holds it. If that is here, it takes the place of the path's folders. */
  readonly parent?: string;
  /** It is an entry of a task list, and not just a name for rows of time. */
  readonly isListed?: boolean;
  /** The fields that this file says nothing about. They stay as an earlier file gave them. */
  readonly omits?: readonly (keyof Given)[];
  /** If a task here already has this path, use that and create none. */
  readonly joinsByPath?: boolean;
  readonly created?: number;
  /** It was deleted at the source. It is closed if it was imported before, and otherwise left out. */
  readonly isDeleted?: boolean;
  fields: Pick<Given, Exclude<EditableName, 'title' | 'note'> | 'closedAt'>;
  readonly tags: Set<string>;
  readonly notes: Set<string>;
  readonly items?: readonly IncomingItem[];
  /** The origins of the tasks that it waits for. */
  readonly needs?: Set<string>;
  readonly records: IncomingRecord[];
}

/** The origin of a task that has no id at its source. `under` is the uid of the task in which the path begins. */
export const pathOrigin = (kind: string, under: string | undefined, path: readonly string[]): string =>
  `${kind} ${under ?? ''}${JSON.stringify(path).toLowerCase()}`;

export const idOrigin = (kind: string, under: string | undefined, id: string): string => `${kind} ${under ?? ''}#${id}`;

export const isPathOrigin = (origin: string): boolean => /^\w+ \w*\[/.test(origin);

/** An origin's kind of source, with the task in which its path begins. */
export const scopeOf = (origin: string): string => /^\w+(?: \w*(?=[[#]))?/.exec(origin)?.[0] ?? '';

export const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim().normalize();

export const fitTitle = (title: string): string => fitText(title, LIMITS.title);

/** The task with this origin. If there is none yet, adds the one that `make` describes. */
export function findOrAddTask(
  tasks: Map<string, IncomingTask>,
  origin: string,
  make: () => Omit<IncomingTask, 'origin' | 'fields' | 'tags' | 'notes' | 'records'>,
): IncomingTask {
  const task = tasks.get(origin) ?? { origin, fields: {}, tags: new Set(), notes: new Set(), records: [], ...make() };
  tasks.set(origin, task);
  return task;
}

/** Other tools allow spaces in a tag. Here they become dashes. */
export function addTags({ tags }: IncomingTask, given: readonly string[], leftOut: LeftOut): void {
  for (const text of given.map((each) => each.trim()).filter(Boolean)) {
    const tag = bestEffort(() => tagOf(text.replace(/[\s,"]+/g, '-')));
    if (tag) tags.add(tag);
    else leftOut.add(`tags of more than ${LIMITS.tag} characters, or of none`);
  }
}
