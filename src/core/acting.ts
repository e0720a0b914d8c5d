import { LOCAL, type Session } from './model.ts';
import { isAgent, isLive } from './session.ts';
import type { State } from './state.ts';

// The dashboard has no session of its own to bind: its keys act for one of these.

const lastBeatFirst = (a: Session, b: Session) =>
  (b.lastBeat ?? 0) - (a.lastBeat ?? 0) || (b.heard ?? 0) - (a.heard ?? 0);

const orNew = (state: State, id: string): Session => state.session(id) ?? { id, task: null, seen: 0 };

/** The pinned session, else the one that beat last, else the person's own. */
export function actingSession(state: State, pinned?: string): Session {
  if (pinned !== undefined) return orNew(state, pinned);
  const beaten = state.sessions().filter((session) => !session.ended && session.lastBeat !== undefined);
  return beaten.sort(lastBeatFirst)[0] ?? orNew(state, LOCAL);
}

export const liveSessions = (state: State, now: number): Session[] =>
  state.sessions().filter((session) => isLive(session, now, state.settings.window));

/** Whom a switch could be for: the person first, then the live agents. */
export const switchCandidates = (state: State, now: number): Session[] => [
  orNew(state, LOCAL),
  ...liveSessions(state, now).filter(isAgent),
];

/** The session bound to a task that beat last, if one is still there. */
export const sessionOnTask = (state: State, task: number): Session | undefined =>
  state
    .sessionsOn(task)
    .filter((session) => !session.ended)
    .sort(lastBeatFirst)[0];
