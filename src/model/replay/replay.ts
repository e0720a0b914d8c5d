import { DAY, union } from '../../base/range.ts';
import { beatsSince, byInstant, listedBeats } from '../clock/beat-list.ts';
import type { Move } from '../records/session.ts';
import { LOCAL } from '../records/session.ts';
import type { Task } from '../records/task.ts';
import { sessionOnTask } from '../sessions/acting.ts';
import { newBeat } from '../sessions/beat.ts';
import { movesOf } from '../sessions/moves.ts';
import type { Draft } from '../state/draft.ts';
import { workingTask } from '../tasks/folder.ts';
import type { TaskVersions } from './corrections.ts';
import { answeredGaps, correctedTime, correctedUnassigned, isAffected } from './corrections.ts';
import type { PlacedBeat, Rewound } from './rewind.ts';
import { rewindable, rewindTask, rewindTaskTo, rewindUnassigned, UNKNOWN_SESSION, withSilenceAt } from './rewind.ts';
import type { ReplayStart } from './simulate.ts';
import { isSince, simulate, wasPausedBy } from './simulate.ts';

// Undo and backdating change the past in the same way. They take the beats since some instant out of the tasks, alter
// the beats or the sessions' moves, and play them again by the ordinary rules.

export interface Replay extends ReplayStart {
  /** Tasks that may gain time, besides those that any session has been bound to since `from`. */
  readonly tasks?: readonly number[];
  /** Tasks whose exact state at `from` is known. */
  readonly snapshots?: readonly Task[];
}

/**
 * Clears the task of these sessions' beats, and of beats that followed the person, so that the replay assigns them
 * anew.
 */
export const withoutFixedTasks = (beats: readonly PlacedBeat[], sessions: readonly string[]): PlacedBeat[] =>
  beats.map((beat) => (beat.followed || sessions.includes(beat.session) ? { ...beat, task: undefined } : beat));

function tasksInUse(draft: Draft, origin: ReplayStart): number[] {
  return draft.sessions().flatMap(({ id }) => {
    const moves = movesOf(draft, id);
    const isOver = (index: number) => index + 1 < moves.length && !isSince(moves[index + 1] as Move, origin);
    return moves.flatMap(({ task }, index) => (isOver(index) ? [] : (workingTask(draft, task)?.id ?? [])));
  });
}

/** Gives each beat of unknown origin to the session on its task that sent a beat last. */
function withSessions(draft: Draft, { task, beats }: Rewound): PlacedBeat[] {
  const owner = () => sessionOnTask(draft, task.id)?.id ?? LOCAL;
  return beats.map((beat) => (beat.session === UNKNOWN_SESSION ? { ...beat, session: owner() } : beat));
}

/**
 * Rewinds the draft and calls `change`, which may alter the draft and the sessions' moves, and returns the beats to
 * play. Only the tasks whose time comes out differently are rewritten.
 */
export function replay(
  draft: Draft,
  request: Replay,
  change: (beats: readonly PlacedBeat[]) => readonly PlacedBeat[],
): void {
  const { from, tasks = [], snapshots = [] } = request;
  const { window } = draft.settings;
  const ids = [...new Set([...tasks, ...snapshots.map(({ id }) => id), ...tasksInUse(draft, request)])];
  const stored = new Map(ids.flatMap((id) => draft.find(id) ?? []).map((task) => [task.id, rewindable(task, from)]));
  const storedUnassigned = draft.unassigned;
  const first = draft.head.next;

  const loose = rewindUnassigned(storedUnassigned, from);
  draft.set({ unassigned: loose.stretches });
  const beats = [...stored.values()]
    .flatMap((task) => {
      const then = snapshots.find(({ id }) => id === task.id);
      const rewound = then
        ? rewindTaskTo(task, then, from, window)
        : rewindTask(task, request.rev === undefined ? from : from + 1, window);
      draft.put(rewound.task);
      return withSessions(draft, rewound);
    })
    .concat(loose.beats);
  for (const [id, task] of stored) {
    const isInUse = draft
      .sessions()
      .some((session) => movesOf(draft, session.id).findLast((move) => !isSince(move, request))?.task === id);
    if (isInUse && !snapshots.some((then) => then.id === id)) draft.put(withSilenceAt(draft, task, from, window));
  }

  const unchanged = simulate(draft, request, ids, beats);
  const changedBeats = change(beats);
  const changed = simulate(draft, request, ids, changedBeats);

  const all = ids.flatMap((id): TaskVersions[] => {
    const task = changed.find(id);
    return task ? [{ stored: stored.get(id), unchanged: unchanged.find(id), changed: task }] : [];
  });
  const affected = all.filter(isAffected);
  const answered = union(affected.flatMap(answeredGaps));
  for (const versions of all) {
    const task = draft.task(versions.changed.id);
    const { clock, periods, gaps } = affected.includes(versions)
      ? correctedTime(draft, versions, answered, first)
      : (versions.stored ?? task);
    const isResumed = clock || (wasPausedBy(task, from) && versions.changed.pausedAt === undefined);
    draft.putIfDifferent({ ...task, clock, periods, gaps, pausedAt: isResumed ? undefined : task.pausedAt });
  }
  draft.set({
    unassigned: correctedUnassigned(draft, [storedUnassigned, unchanged.unassigned, changed.unassigned], first),
  });
}

/** Counts a beat that is reported late, for the task that its session was on at the time. */
export function addLateBeat(draft: Draft, session: string, at: number, project: string): void {
  const late = newBeat(draft, session, { at, project });
  replay(draft, { from: at }, (beats) => [...beats, late]);
}

/** Takes back a beat that turned out not to come from a person. */
export function withdrawBeat(draft: Draft, session: string, at: number): void {
  replay(draft, { from: at }, (beats) => beats.filter((beat) => beat.session !== session || beat.at !== at));
  const tasks = [session, LOCAL].flatMap((id) => draft.boundTask(id) ?? []);
  const own = [...tasks.flatMap((task) => beatsSince(task, at - DAY)), ...draft.unassigned.flatMap(listedBeats)];
  draft.updateSession(session, { lastBeat: own.sort(byInstant).findLast((beat) => beat.session === session)?.at });
}
