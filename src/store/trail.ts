import fs from 'node:fs';
import type { Range } from '../base/range.ts';
import { DAY } from '../base/range.ts';
import type { Move, Session } from '../model/records/session.ts';
import { isAgent } from '../model/sessions/session.ts';
import type { Draft } from '../model/state/draft.ts';
import type { StoreDirectory } from './directory.ts';

// A session keeps only its latest bindings, and is forgotten after a week. Its transcript may be read much later than
// that, so each write also appends to a log what it has learnt about conversations. Only `todo cost` reads the log.

export const TRAIL = 'trail';

export type TrailMove = Pick<Move, 'at' | 'task'>;

/** Where a conversation runs from `at` on. With no `directory`, it has ended. */
export interface TrailPlace {
  readonly at: number;
  readonly directory?: string;
  readonly repository?: string;
}

export interface TrailEntry {
  readonly session: string;
  /** These bindings replace all from `since` on. */
  readonly bound?: { readonly since: number; readonly moves: readonly TrailMove[] };
  readonly place?: TrailPlace;
  readonly worked?: Range;
}

/** Appends a line to a file of the trail, in one write, so that it needs no lock. */
export function appendToTrail(store: StoreDirectory, name: string, row: object): void {
  fs.mkdirSync(store.path(TRAIL), { recursive: true, mode: 0o700 });
  // The leading line break ends any line that a full disk has torn.
  fs.appendFileSync(store.path(TRAIL, name), `\n${JSON.stringify(row)}\n`, { mode: store.mode });
}

function changedMoves(before: readonly Move[] = [], after: readonly Move[] = []): TrailEntry['bound'] {
  if (before === after) return undefined;
  const missingFrom = (list: readonly Move[]) => (move: Move) =>
    move.at > 0 && !list.some(({ at, task }) => at === move.at && task === move.task);
  // Moves before the first that is left were only dropped for lack of room.
  const removed = before.filter(missingFrom(after)).filter(({ at }) => at >= (after[0]?.at ?? 0));
  const since = Math.min(...[...removed, ...after.filter(missingFrom(before))].map(({ at }) => at));
  const moves = after.filter(({ at }) => at === 0 || at >= since).map(({ at, task }) => ({ at, task }));
  return since === Infinity ? undefined : { since, moves };
}

const directoryOf = (session: Session | undefined) => (session?.ended ? undefined : session?.presence?.directory);

export function recordTrail(store: StoreDirectory, draft: Draft): void {
  for (const id of draft.changedSessions) {
    const [before, after] = [draft.base.session(id), draft.session(id)];
    if (!after || !isAgent(after)) continue;
    const directory = directoryOf(after);
    const repository = directory && after.presence?.repository;
    const entry = {
      session: id,
      bound: changedMoves(before?.moves, after.moves),
      place: directory === directoryOf(before) ? undefined : { at: draft.now, directory, repository },
      worked: draft.worked.get(id),
    } satisfies TrailEntry;
    // A new file every 30 days, so that old ones can be removed.
    if (entry.bound || entry.place || entry.worked)
      appendToTrail(store, `sessions-${Math.floor(draft.now / (30 * DAY))}.jsonl`, entry);
  }
}
