import { deepEqual } from '../../base/equal.ts';
import { expiryOf } from '../clock/clock.ts';
import type { Binding, Move } from '../records/session.ts';
import { LOCAL } from '../records/session.ts';
import type { Draft } from '../state/draft.ts';
import type { State } from '../state/state.ts';

// Each session keeps its recent bindings. Together with the beats, they are enough to replay the past.

const MAX_MOVES = 100;

export function bindingOf(state: State, session: string): Binding {
  const task = state.boundTask(session);
  const clock = session === LOCAL && task?.clock?.held ? task.clock : undefined;
  return {
    task: task?.id ?? null,
    paused: task?.pausedAt === undefined ? undefined : true,
    hold: clock && { until: expiryOf(clock), by: clock.by },
  };
}

export const moveTo = (draft: Draft, binding: Binding, at: number): Move => ({
  ...binding,
  at,
  rev: draft.rev,
  window: draft.settings.window,
});

/** A session's history of bindings. The first entry also covers all earlier time. */
export const movesOf = (state: State, session: string): readonly Move[] =>
  state.session(session)?.moves ?? [{ ...bindingOf(state, session), at: 0, rev: 0, window: 0 }];

export function setMoves(draft: Draft, session: string, moves: readonly Move[] | undefined): void {
  // Keep `seen` as it is: rewriting a session's history is not activity by that session.
  draft.updateSession(session, { moves: moves?.slice(-MAX_MOVES), seen: draft.session(session)?.seen ?? draft.now });
}

/** Appends a move for each session whose binding differs from its last recorded one. */
export function recordMoves(draft: Draft, cause: Partial<Pick<Move, 'at' | 'lapsed'>> = {}): void {
  for (const session of draft.sessions()) {
    // At a /clear the clock continues under the next conversation, so the old one does not count as leaving.
    if (session.afterResume !== undefined && session.task === null) continue;
    // Skip untouched sessions, because looking up their tasks could mean reading the archive.
    const isTouched =
      session.id === LOCAL || draft.changedSessions.has(session.id) || draft.changedTasks.has(session.task ?? 0);
    if (!isTouched) continue;
    const moves = session.moves ?? movesOf(draft.base, session.id);
    const { task, paused, hold, at } = moves.at(-1) as Move;
    const binding = bindingOf(draft, session.id);
    if (!deepEqual(binding, { task, paused, hold }))
      setMoves(draft, session.id, [...moves, { ...moveTo(draft, binding, Math.max(at, draft.now)), ...cause }]);
  }
}
