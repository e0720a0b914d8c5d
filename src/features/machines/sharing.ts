import type { Range } from '../../base/range.ts';
import type { Edit } from '../../model/records/head.ts';
import type { DistantClock } from '../../model/records/time.ts';
import type { Draft } from '../../model/state/draft.ts';
import type { SharedDocument } from './document.ts';
import type { Ids } from './ids.ts';

/** Clocks are not in the document, which would then grow with every beat. Each machine states its own anew. */
export interface SharedClock extends DistantClock {
  /** A uid. */
  readonly task: string;
}

/** What each part of a merge works with. */
export interface Sharing {
  readonly draft: Draft;
  readonly document: SharedDocument;
  readonly ids: Ids;
  /** This machine's name. */
  readonly machine: string;
  readonly machineId: string;
  /** The person's edits since the last exchange, by name. It is empty once those have been sent. */
  edits: ReadonlyMap<string, Edit>;
  /** Set while a restore is being sent. It dates whatever has no edit of its own. */
  restoredAt?: number;
  /** Shows that a long merge is alive. */
  touch(): void;
}

/** The map of what was set aside by a rule of ours and not by the document's, for `conflicts` to show. */
export const OVERRULED = 'overruled';

/** Begins the key of a period in it. Its value is its range, and `kept` the seconds of that range that the task had then. */
export const PERIOD = 'period ';

/** Begins the key of a task or an item that only an older copy had. Its value describes it. */
export const REMOVED = 'only in a copy: ';

export interface Overruled {
  readonly value: unknown;
  readonly kept: unknown;
  readonly machine?: string;
  /** Of a period: the time that the task would have had in that range, if not all of it. */
  readonly other?: readonly Range[];
}

export function noteOverruled({ document }: Sharing, map: string, key: string, overruled: Overruled): void {
  document.set(OVERRULED, `${map} ${key}`, overruled);
}
