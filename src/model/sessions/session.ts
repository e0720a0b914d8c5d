import { dayOf } from '../../base/dates/calendar.ts';
import { listSome, Refusal } from '../../base/errors/refusal.ts';
import { DAY, HOUR } from '../../base/range.ts';
import { isNight } from '../clock/night.ts';
import { LOCAL, type Session } from '../records/session.ts';
import type { Task } from '../records/task.ts';
import type { Gap } from '../records/time.ts';
import type { Draft } from '../state/draft.ts';
import type { State } from '../state/state.ts';
import { nameOf } from '../tasks/folder.ts';

/** Whether the session has not ended and has sent a beat within the window. */
export const hasRecentBeat = (session: Session, now: number, window: number): boolean =>
  !session.ended && session.lastBeat !== undefined && now - session.lastBeat <= window;

/** Whether the session has not ended, and has started or sent a beat within the window. */
export const isLive = (session: Session, now: number, window: number): boolean =>
  hasRecentBeat(session, now, window) || (!session.ended && now - (session.presence?.startedAt ?? -Infinity) <= window);

export const isAgent = (session: Session): boolean => session.id !== LOCAL;

/** The task that a command means when it names none. */
export function impliedTask(state: State, sessionId: string): Task {
  const bound = state.boundTask(sessionId);
  if (bound) return bound;
  const clocked = state.clocked();
  if (sessionId === LOCAL && clocked.length === 1) return clocked[0] as Task;
  throw new Refusal(
    'unbound',
    'This session is bound to no task.',
    clocked.length > 0 ? `Name one by its id: ${listSome(clocked.map(nameOf))}` : { step: 'name-task' },
  );
}

const RECENT_SESSIONS = 32;

/** Every hook reads the sessions in the head, so it keeps at most this many agent sessions. */
const HEAD_SESSIONS = 24;

/** The sessions that can move to the archive. The person's own never does. */
export function spareSessions(sessions: readonly Session[], now: number): Session[] {
  const newestFirst = sessions.filter(isAgent).sort((a, b) => b.seen - a.seen || (b.heard ?? 0) - (a.heard ?? 0));
  return [...new Set([...oldSessions(sessions, now), ...newestFirst.slice(HEAD_SESSIONS)])];
}

const BUSY_SESSIONS = 6;

/** The sessions whose tasks stay in the head, because a hook is likely to want them soon. */
export function busySessions(sessions: readonly Session[], now: number): Session[] {
  const newestFirst = sessions.toSorted((a, b) => b.seen - a.seen);
  return newestFirst.filter((session, rank) => !isAgent(session) || rank < BUSY_SESSIONS || now - session.seen < HOUR);
}

/** The sessions that are so old that only their bindings are still useful. */
export function oldSessions(sessions: readonly Session[], now: number): Session[] {
  const newestFirst = sessions.filter(isAgent).sort((a, b) => b.seen - a.seen);
  return newestFirst.filter(
    (session, rank) => now - session.seen > (rank < RECENT_SESSIONS ? 7 * DAY : session.ended ? HOUR : DAY),
  );
}

export const keepsBinding = ({ task, afterResume }: Session): boolean => task !== null || afterResume !== undefined;

/** Drops old sessions that have no binding. Old bound ones are kept until the next compaction archives them. */
export function forgetOldSessions(draft: Draft): void {
  for (const session of oldSessions(draft.sessions(), draft.now)) {
    if (!keepsBinding(session) && !session.archived) draft.forgetSession(session.id);
  }
}

/** The gaps to tell an agent about: today's, on its own task, that it has not heard of yet. */
export function unheardGaps(state: State, session: string, now: number): Gap[] {
  const heard = state.session(session)?.told?.gaps ?? [];
  return (state.boundTask(session)?.gaps ?? []).filter(
    (gap) =>
      now - gap.end < DAY && !heard.includes(gap.id) && gap.end > dayOf(now).start && !isNight(gap, state.settings),
  );
}
