import { dayOf } from '../../base/dates/calendar.ts';
import { DAY } from '../../base/range.ts';
import { beatsSince } from '../clock/beat-list.ts';
import { beatClock, expiryOf, isRunning, stopClock } from '../clock/clock.ts';
import { periodsIn } from '../clock/periods.ts';
import { LOCAL } from '../records/session.ts';
import type { Task } from '../records/task.ts';
import type { Beat } from '../records/time.ts';
import type { Draft } from '../state/draft.ts';
import type { State } from '../state/state.ts';
import { endLapsedClocks } from '../time/lapse.ts';
import { endUnassigned, recordUnassigned } from '../time/unassigned.ts';
import { projectFitsTask } from './project.ts';
import { hasRecentBeat } from './session.ts';

function hasRunToday(task: Task, now: number): boolean {
  if (isRunning(task, now)) return true;
  const today = { start: dayOf(now).start, end: now };
  return task.clock
    ? expiryOf(task.clock) >= today.start
    : periodsIn(task, today).some(({ kind }) => kind === 'tracked' || kind === 'held');
}

/** The person's own task, if a message to an unbound conversation in this project counts for it. */
export function followedTask(state: State, project: string, now: number): Task | undefined {
  const task = state.boundTask(LOCAL);
  return task && task.pausedAt === undefined && projectFitsTask(state, project, task) && hasRunToday(task, now)
    ? task
    : undefined;
}

/** Counts a beat for a task, or as unassigned time if there is none or it is paused. Returns the task that took it. */
export function countFor(draft: Draft, task: Task | undefined, beat: Beat): Task | undefined {
  const takesIt = task && task.pausedAt === undefined && task.closedAt === undefined;
  endLapsedClocks(draft, beat.at);
  if (takesIt) {
    endUnassigned(draft, beat);
    draft.put(beatClock(draft.task(task.id), beat, draft));
  } else recordUnassigned(draft, { ...beat, followed: undefined });
  endLapsedClocks(draft, beat.at);
  return takesIt ? draft.task(task.id) : undefined;
}

/** Counts a beat for the session's task, the person's task or unassigned time. Returns the task that took it. */
export function countBeat(draft: Draft, beat: Beat): Task | undefined {
  const { session, project, at } = beat;
  const own = draft.boundTask(session);
  if (session === LOCAL)
    return countFor(
      draft,
      own && project !== undefined && !projectFitsTask(draft, project, own) ? undefined : own,
      beat,
    );
  if (own || project === undefined) return countFor(draft, own, { ...beat, followed: undefined });
  return countFor(draft, followedTask(draft, project, at), { ...beat, followed: true });
}

/** Records that a session has sent a beat, and returns the beat without counting it. */
export function newBeat(
  draft: Draft,
  session: string,
  { at = draft.now, project }: Partial<Pick<Beat, 'at' | 'project'>>,
): Beat {
  const made = { at, session, window: draft.settings.window, project };
  draft.beats.push(made);
  draft.updateSession(session, { lastBeat: Math.max(at, draft.session(session)?.lastBeat ?? at), ended: undefined });
  return made;
}

/** Records and counts a beat. Returns the task that took it, if any. */
export const beat = (
  draft: Draft,
  session: string,
  fields: Partial<Pick<Beat, 'at' | 'project'>> = {},
): Task | undefined => countBeat(draft, newBeat(draft, session, fields));

/** Ends a hold with no tail. The clock continues if another session on the task has sent a beat within the window. */
function afterHold(draft: Draft, task: Task, at: number): Task {
  const last = beatsSince(task, at - DAY).findLast(({ session }) => draft.session(session)?.task === task.id);
  const stopped = stopClock(task, at, draft);
  const goesOn = last && last.at + last.window > at;
  return goesOn ? { ...stopped, clock: { start: at, lastBeat: last.at, window: last.window, beats: [] } } : stopped;
}

/**
 * Takes a session off its task, and returns that task. The clock stops unless another session on the task has sent a
 * beat within the window, and any silence is kept as a gap. A hold ends only when the person leaves.
 */
export function leaveTask(draft: Draft, sessionId: string, at: number, window: number): Task | undefined {
  const task = draft.boundTask(sessionId);
  if (!task) return undefined;
  draft.updateSession(sessionId, { task: null, previous: task.id });
  if (task.clock?.held) return sessionId === LOCAL ? draft.put(afterHold(draft, task, at)) : task;
  // A session with a recent beat on this clock may since have moved to the archive, so look those up too.
  const recentLists = task.clock?.beats?.filter((list) => at - (list.at.at(-1) ?? 0) <= window) ?? [];
  const others = [...draft.sessions(), ...recentLists.flatMap(({ session }) => draft.session(session) ?? [])];
  const runsOn = others.some((other) => other.task === task.id && hasRecentBeat(other, at, window));
  return runsOn ? task : draft.put(stopClock(task, at, draft));
}
