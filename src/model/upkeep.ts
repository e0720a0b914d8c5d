import { union } from '../base/range.ts';
import { endLapsedHold } from './binding/hold.ts';
import { expiryOf } from './clock/clock.ts';
import { LOCAL } from './records/session.ts';
import { setAsideFuture } from './replay/future.ts';
import { recordMoves } from './sessions/moves.ts';
import { recordProjects } from './sessions/project.ts';
import { Draft } from './state/draft.ts';
import { State } from './state/state.ts';
import { requireInvariants } from './tasks/invariants.ts';
import { endLapsedClocks, numberAbsence, trimGaps } from './time/lapse.ts';
import { changedGaps, changedMessages, changedTime, summedAfter } from './timeline/changes.ts';

/** Updates all clocks and gaps to match the time after a change. It is safe to call more than once. */
export function settleTime(draft: Draft): void {
  endLapsedClocks(draft);
  // If the system's time was set back, a clock may be about to earn time that is already a gap.
  const ahead = [...draft.changes()].flatMap(({ clock }) =>
    clock && expiryOf(clock) > draft.now ? { start: draft.now, end: expiryOf(clock) } : [],
  );
  trimGaps(draft, union([...ahead, ...changedTime(draft), ...changedMessages(draft), ...changedGaps(draft)]));
}

/** A draft's contents as a state, without a new revision. The next write records them. */
export const uncommitted = (draft: Draft): State =>
  draft.changed
    ? new State({ ...draft.head, rev: draft.base.head.rev, summed: summedAfter(draft) }, draft.archive)
    : draft.base;

/** The state at `now`, including the effects of passing time that no write has recorded yet. */
export function stateAt(state: State, now: number): State {
  const draft = new Draft(state, now, LOCAL);
  setAsideFuture(draft);
  endLapsedHold(draft);
  settleTime(draft);
  numberAbsence(draft);
  return uncommitted(draft);
}

/** Checks a finished change, and updates everything that is derived from it. */
export function finishDraft(draft: Draft): void {
  requireInvariants(draft);
  settleTime(draft);
  recordMoves(draft);
  recordProjects(draft);
  draft.set({ summed: summedAfter(draft) });
}
