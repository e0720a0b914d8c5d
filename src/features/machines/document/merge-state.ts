import type { Range } from '../../../base/range.ts';
import type { Edit } from '../../../model/records/head.ts';
import type { RemoteClock } from '../../../model/records/time.ts';
import type { Draft } from '../../../model/state/draft.ts';
import type { SharedDocument } from './document.ts';
import type { Ids } from './ids.ts';

/**
 * Clocks are not in the document, which would otherwise grow with every beat. Each machine lists its own in its header.
 */
export interface SharedClock extends RemoteClock {
  /** The task's uid. */
  readonly task: string;
}

/** The state that all steps of a merge share. */
export interface MergeState {
  readonly draft: Draft;
  readonly document: SharedDocument;
  readonly ids: Ids;
  /** This machine's name. */
  readonly machine: string;
  readonly machineId: string;
  /** The person's edits since the last exchange, by name. Empty once they have been sent. */
  edits: ReadonlyMap<string, Edit>;
  /** Set while a restore is being sent. It is the time of every change that has no edit of its own. */
  restoredAt?: number;
  /** Renews the store's lock during a long merge. */
  touch(): void;
}

/** The map of values that lost by one of our rules and not by Loro's. `conflicts` lists them. */
export const OVERRULED = 'overruled';

/** The prefix for a period in that map. `value` is its range, and `kept` how many seconds of it the task still had. */
export const PERIOD = 'period ';

/** The prefix for a task or an item that only an older copy of a store had. `value` describes it. */
export const REMOVED = 'only in a copy: ';

export interface Overruled {
  readonly value: unknown;
  readonly kept: unknown;
  readonly machine?: string;
  /** For a period: the time that the task would have had in the range, if that is not all of it. */
  readonly other?: readonly Range[];
}

export function noteOverruled({ document }: MergeState, map: string, key: string, overruled: Overruled): void {
  document.set(OVERRULED, `${map} ${key}`, overruled);
}

/** What a task had when it was removed, as far as that machine knew. Any further time or item brings the task back. */
export interface Removal {
  readonly machine: string;
  readonly time: readonly Range[];
  readonly items: readonly string[];
}
