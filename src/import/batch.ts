import { LIMITS } from '../core/limits.ts';
import { Refusal } from '../core/refusal.ts';
import type { Range } from '../core/time/range.ts';

/** A task as another tool knew it. */
export interface Incoming {
  /** Finds it again at the next import, whatever it has been renamed to. */
  readonly origin: string;
  /** Its folders, and last its title. */
  readonly path: readonly string[];
  /** A task that already has this path is the same task. */
  readonly joinsByPath?: boolean;
  readonly type?: string;
  readonly created?: number;
  readonly closedAt?: number;
  readonly notes: string[];
  readonly periods: Range[];
}

/** What was not imported: each reason, with how often it applied. */
export class LeftOut {
  readonly counts = new Map<string, number>();

  add(reason: string, count = 1): void {
    if (count > 0) this.counts.set(reason, (this.counts.get(reason) ?? 0) + count);
  }
}

/** What a reader is given. */
export interface Reading {
  /** The file's name, for messages. */
  readonly name: string;
  readonly text: string;
  readonly now: number;
  readonly leftOut: LeftOut;
  /** Called once for each record. */
  step(): void;
}

export const badFile = ({ name }: Pick<Reading, 'name'>, cause: string, remedy: string): Refusal =>
  new Refusal('bad-import', `${name}: ${cause}`, `Nothing was imported. ${remedy}`);

export const fitTitle = (title: string): string =>
  title.length > LIMITS.title ? `${[...title.slice(0, LIMITS.title - 1)].slice(0, -1).join('')}…` : title;

/** Gathers records under their tasks. */
export function taskIn(
  tasks: Map<string, Incoming>,
  origin: string,
  fields: () => Omit<Incoming, 'origin' | 'notes' | 'periods'>,
): Incoming {
  const task = tasks.get(origin) ?? { origin, notes: [], periods: [], ...fields() };
  tasks.set(origin, task);
  return task;
}
