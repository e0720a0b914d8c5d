import { DAY } from '../../base/range.ts';
import { beatsSince } from '../clock/beat-list.ts';
import { holdClock, stopClock } from '../clock/clock.ts';
import type { Move } from '../records/session.ts';
import { LOCAL } from '../records/session.ts';
import type { Task } from '../records/task.ts';
import { countBeat, countFor, leaveTask } from '../sessions/beat.ts';
import { movesOf } from '../sessions/moves.ts';
import type { Draft } from '../state/draft.ts';
import { workingTask } from '../tasks/folder.ts';
import { endLapsedClocks, trimGaps } from '../time/lapse.ts';
import type { PlacedBeat } from './rewind.ts';

/** Where a replay begins. */
export interface ReplayStart {
  readonly from: number;
  /** The replay covers only what came after this revision. Without it, it covers the whole second `from`. */
  readonly rev?: number;
}

export const isSince = (move: Move, { from, rev = -1 }: ReplayStart): boolean => move.at >= from && move.rev > rev;

export const wasPausedBy = ({ pausedAt }: Task, at: number): boolean => pausedAt !== undefined && pausedAt <= at;

type Event = PlacedBeat | (Move & { readonly session: string });

function playMove(draft: Draft, { session, at, window, task: id, paused, hold }: Move & { session: string }): void {
  const target = workingTask(draft, id)?.id ?? null;
  const old = draft.boundTask(session);
  if (old?.id !== target || (session === LOCAL && old.clock?.held && !hold)) leaveTask(draft, session, at, window);
  draft.updateSession(session, { task: target });
  if (target === null) return;
  const task = draft.task(target);
  if (paused) draft.put({ ...stopClock(task, at, draft), pausedAt: at });
  else draft.put({ ...(hold ? holdClock(task, at, hold, draft) : task), pausedAt: undefined });
}

function playBeat(draft: Draft, { task, ...beat }: PlacedBeat): void {
  draft.updateSession(beat.session, { lastBeat: beat.at, ended: undefined });
  if (task === undefined) countBeat(draft, beat);
  else countFor(draft, draft.find(task), beat);
}

/** Sorts events by time. Within a second, moves come first, except that a beat precedes a move that stops its task. */
function inOrder(moves: readonly (Move & { session: string })[], beats: readonly PlacedBeat[]): Event[] {
  const lastMoves = new Map(moves.map((move) => [`${move.at} ${move.session}`, move]));
  const rank = (event: Event) => {
    if ('rev' in event) return event.rev;
    const move = lastMoves.get(`${event.at} ${event.session}`);
    return move && event.task !== undefined && (move.task !== event.task || move.paused) ? -1 : Number.MAX_SAFE_INTEGER;
  };
  return [...moves, ...beats].sort((a, b) => a.at - b.at || rank(a) - rank(b));
}

/** Plays the sessions' moves and these beats on a copy of a draft whose `tasks` have been rewound to `origin`. */
export function simulate(
  rewound: Draft,
  origin: ReplayStart,
  tasks: readonly number[],
  beats: readonly PlacedBeat[],
): Draft {
  const draft = rewound.fork();
  // The replay's ids are temporary, so it must not use up the absence's real one.
  draft.set({ absenceId: undefined });
  for (const task of tasks.flatMap((id) => draft.find(id) ?? []))
    draft.put({ ...task, pausedAt: wasPausedBy(task, origin.from) ? task.pausedAt : undefined, closedAt: undefined });
  const moves = rewound.sessions().flatMap(({ id, lastBeat }) => {
    const all = movesOf(rewound, id);
    const then = all.findLast((move) => !isSince(move, origin));
    const task = workingTask(draft, then?.task);
    if (task && then?.paused) draft.put({ ...task, pausedAt: then.at });
    const listed = (task ? beatsSince(task, origin.from - DAY) : []).findLast(({ session }) => session === id);
    draft.updateSession(id, {
      task: task?.id ?? null,
      lastBeat: (lastBeat ?? 0) < origin.from ? lastBeat : listed?.at,
    });
    return all.filter((move) => isSince(move, origin)).map((move) => ({ ...move, session: id }));
  });
  for (const event of inOrder(moves, beats)) {
    endLapsedClocks(draft, event.at);
    if ('rev' in event) playMove(draft, event);
    else playBeat(draft, event);
  }
  endLapsedClocks(draft);
  trimGaps(draft, [{ start: origin.from - 1, end: draft.now }]);
  return draft;
}
