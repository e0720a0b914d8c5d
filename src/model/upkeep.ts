import { union } from '../base/range.ts';
import { endLapsedHold } from './binding/hold.ts';
import { capOf } from './clock/clock.ts';
import { LOCAL } from './records/session.ts';
import { setAsideFuture } from './replay/future.ts';
import { noteMoves } from './sessions/moves.ts';
import { noteProjects } from './sessions/project.ts';
import { Draft } from './state/draft.ts';
import { State } from './state/state.ts';
import { requireInvariants } from './tasks/invariants.ts';
import { endLapsedClocks, numberAbsence, trimGaps } from './time/lapse.ts';
import { changedGaps, changedMessages, changedTime, summedAfter } from './timeline/changes.ts';

/** Makes the clocks and gaps of all tasks agree with the time that a change has left. It may be called more than once. */
export function settleTime(draft: Draft): void {
  endLapsedClocks(draft);
  // With the system's time set back, a clock can be about to earn what is a gap.
  const ahead = [...draft.changes()].flatMap(({ clock }) =>
    clock && capOf(clock) > draft.now ? { start: draft.now, end: capOf(clock) } : [],
  );
  trimGaps(draft, union([...ahead, ...changedTime(draft), ...changedMessages(draft), ...changedGaps(draft)]));
}

/** What a draft has become, as the same revision. The next write records it. */
export const uncommitted = (draft: Draft): State =>
  draft.changed
    ? new State({ ...draft.head, rev: draft.base.head.rev, summed: summedAfter(draft) }, draft.archive)
    : draft.base;

/** The state as it stands at `now`, with what the passing of time has done and no write has recorded yet. */
export function stateAt(state: State, now: number): State {
  const draft = new Draft(state, now, LOCAL);
  setAsideFuture(draft);
  endLapsedHold(draft);
  settleTime(draft);
  numberAbsence(draft);
  return uncommitted(draft);
}

/** Checks a finished change, and brings up to date what follows from it. */
export function finishDraft(draft: Draft): void {
  requireInvariants(draft);
  settleTime(draft);
  noteMoves(draft);
  noteProjects(draft);
  draft.set({ summed: summedAfter(draft) });
}
