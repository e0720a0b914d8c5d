import { isRunning } from '../clock/clock.ts';
import { LOCAL, projectOf, type Session } from '../records/session.ts';
import type { Task } from '../records/task.ts';
import type { State } from '../state/state.ts';
import { topFolderOf } from '../tasks/folder.ts';
import { isForeignProject } from './project.ts';
import { hasRecentBeat, isAgent, isLive } from './session.ts';

// The dashboard has no session of its own. These functions choose the session that its keys act for.

const lastBeatFirst = (a: Session, b: Session) =>
  (b.lastBeat ?? 0) - (a.lastBeat ?? 0) || (b.heard ?? 0) - (a.heard ?? 0);

export const sessionOrNew = (state: State, id: string): Session => state.session(id) ?? { id, task: null, seen: 0 };

/**
 * The session that the header shows. The person on a hold comes first, then a session whose task is running or was just
 * paused, then any bound session. The latest beat breaks ties.
 */
export function currentSession(state: State, now: number): Session {
  const bound = state.sessions().flatMap((session) => {
    const task = session.ended ? undefined : state.boundTask(session.id);
    if (!task) return [];
    // The person's task also gets beats from unbound conversations.
    const followed = session.id === LOCAL ? task.clock?.beats?.filter((list) => list.followed) : undefined;
    const lastBeat = Math.max(session.lastBeat ?? 0, ...(followed ?? []).map(({ at }) => at.at(-1) ?? 0));
    const isCurrent =
      isRunning(task, now) || (task.pausedAt !== undefined && hasRecentBeat(session, now, state.settings.window));
    return [
      {
        session,
        rank: task.clock?.held && session.id === LOCAL ? 2 : Number(isCurrent),
        latest: { ...session, lastBeat },
      },
    ];
  });
  return (
    bound.sort((a, b) => b.rank - a.rank || lastBeatFirst(a.latest, b.latest))[0]?.session ?? sessionOrNew(state, LOCAL)
  );
}

/** The live sessions other than the person's own. */
export const liveAgents = (state: State, now: number): Session[] =>
  state.sessions().filter((session) => isAgent(session) && isLive(session, now, state.settings.window));

/** The sessions that a switch could apply to: the person's first, then the live agents'. */
export const switchCandidates = (state: State, now: number): Session[] => [
  sessionOrNew(state, LOCAL),
  ...liveAgents(state, now),
];

/**
 * The session that a switch to this task applies to, or undefined if the person must be asked. The task need not exist
 * yet.
 */
export function sessionToSwitch(state: State, task: Pick<Task, 'id' | 'parent'>, now: number): Session | undefined {
  const [only, ...others] = liveAgents(state, now);
  if (!only) return sessionOrNew(state, LOCAL);
  if (others.length > 0) return undefined;
  const own = state.boundTask(only.id);
  const fits = own
    ? topFolderOf(state, own) === topFolderOf(state, task)
    : !isForeignProject(state, projectOf(only.presence), task);
  return fits ? only : undefined;
}

/** The session that "go back" and backdating apply to: the current one if it is live, and otherwise the person's. */
export function sessionAtWork(state: State, now: number): Session {
  const session = currentSession(state, now);
  return isLive(session, now, state.settings.window) ? session : sessionOrNew(state, LOCAL);
}

/** Of the sessions on a task that have not ended, the one with the latest beat. */
export const sessionOnTask = (state: State, task: number): Session | undefined =>
  state
    .sessionsOn(task)
    .filter((session) => !session.ended)
    .sort(lastBeatFirst)[0];
