import { LOCAL } from '../model.ts';
import { setAsideFuture } from '../replay/future.ts';
import { endLapsedHold } from '../sessions/hold.ts';
import { noteMoves } from '../sessions/moves.ts';
import { noteProjects } from '../sessions/project.ts';
import { Draft } from './draft.ts';
import { requireInvariants } from './invariants.ts';
import { State } from './state.ts';

/** The state as it stands at `now`, with what the passing of time has done and no write has recorded yet. */
export function stateAt(state: State, now: number): State {
  const draft = new Draft(state, now, LOCAL);
  setAsideFuture(draft);
  endLapsedHold(draft);
  return draft.changed ? new State({ ...draft.head, rev: state.head.rev }, state.archive) : state;
}

/** Checks a finished change, and brings up to date what follows from it. */
export function finishDraft(draft: Draft): void {
  requireInvariants(draft);
  noteMoves(draft);
  noteProjects(draft);
}
