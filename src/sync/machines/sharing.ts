import type { DistantClock } from '../../core/model.ts';
import type { Draft } from '../../core/state/draft.ts';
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
  /** Shows that a long merge is alive. */
  touch(): void;
}

/** The map of what was set aside by a rule of ours and not by the document's, for `conflicts` to show. */
export const OVERRULED = 'overruled';

/** Begins the key of a period in it. Its value is its range, and `kept` the seconds of that range that the task had then. */
export const PERIOD = 'period ';

export interface Overruled {
  readonly value: unknown;
  readonly kept: unknown;
  readonly machine?: string;
}

export function noteOverruled({ document }: Sharing, map: string, key: string, overruled: Overruled): void {
  document.set(OVERRULED, `${map} ${key}`, overruled);
}
