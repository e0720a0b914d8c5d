import { beatClock, stopClock } from './clock.ts';
import type { Draft } from './draft.ts';
import { nameOf, requireLeaf, requireOpen } from './folder.ts';
import { LOCAL, type Session, type Task } from './model.ts';
import { DAY, HOUR } from './range.ts';
import { Refusal, some } from './refusal.ts';
import type { State } from './state.ts';
import { endUnassigned, noteUnassigned } from './unassigned.ts';

/** It has not ended, and it has sent a beat within the window. */
export const isLive = (session: Session, now: number, window: number): boolean =>
  !session.ended && session.lastBeat !== undefined && now - session.lastBeat <= window;

export const isAgent = (session: Session): boolean => session.id !== LOCAL;

/** Counts a moment of the session's for its task, or as unassigned time if no task is there to take it. */
export function earn(draft: Draft, sessionId: string, at: number): Task | undefined {
  const task = draft.boundTask(sessionId);
  if (task && task.pausedAt === undefined && task.closedAt === undefined) {
    endUnassigned(draft, sessionId, at);
    return draft.put(beatClock(task, at, draft.settings.window, draft));
  }
  noteUnassigned(draft, sessionId, at);
  return task;
}

/** Returns the session's task, which earned nothing if it is paused. */
export function beat(draft: Draft, sessionId: string, at = draft.now): Task | undefined {
  const lastBeat = Math.max(at, draft.session(sessionId)?.lastBeat ?? at);
  draft.updateSession(sessionId, { lastBeat, ended: undefined });
  return earn(draft, sessionId, at);
}

/** Returns the task that the session left. It never asks: a silence is kept as a gap. */
export function unbind(draft: Draft, sessionId: string): Task | undefined {
  const task = draft.boundTask(sessionId);
  if (!task) return undefined;
  draft.updateSession(sessionId, { task: null, previous: task.id });
  const runsOn = draft
    .sessions()
    .some((other) => other.task === task.id && isLive(other, draft.now, draft.settings.window));
  return runsOn ? task : draft.put(stopClock(task, draft.now, draft));
}

export interface Switch {
  readonly task: Task;
  readonly left?: Task;
}

export function bind(draft: Draft, sessionId: string, taskId: number): Switch {
  const task = requireOpen(requireLeaf(draft, draft.task(taskId)));
  const left = draft.session(sessionId)?.task === taskId ? undefined : unbind(draft, sessionId);
  if (task.pausedAt !== undefined) draft.put({ ...task, pausedAt: undefined });
  draft.updateSession(sessionId, { task: taskId });
  beat(draft, sessionId);
  return { task: draft.task(taskId), left };
}

/** The task that a command means when it names none. */
export function impliedTask(state: State, sessionId: string): Task {
  const bound = state.boundTask(sessionId);
  if (bound) return bound;
  const clocked = state.clocked();
  if (sessionId === LOCAL && clocked.length === 1) return clocked[0] as Task;
  throw new Refusal(
    'unbound',
    'This session is bound to no task.',
    clocked.length > 0
      ? `Name one by its id: ${some(clocked.map(nameOf))}`
      : 'Name one by its id; list them with: todo task ls',
  );
}

const RECENT_SESSIONS = 32;

/** The sessions that need not stay in the head. The person's own always stays. */
export function oldSessions(sessions: readonly Session[], now: number): Session[] {
  const newestFirst = sessions.filter(isAgent).sort((a, b) => b.seen - a.seen);
  return newestFirst.filter(
    (session, rank) => now - session.seen > (rank < RECENT_SESSIONS ? 7 * DAY : session.ended ? HOUR : DAY),
  );
}

/** An old session with no binding has nothing to come back to. Old bindings wait for the next fold. */
export function forgetOldSessions(draft: Draft): void {
  for (const session of oldSessions(draft.sessions(), draft.now)) {
    if (session.task === null && !session.archived) draft.forgetSession(session.id);
  }
}
