import type { Range } from '../../base/range.ts';
import { DAY, lengthOf, touching } from '../../base/range.ts';
import { beatsSince, beatsWhere, byInstant, listedBeats, unlistedPart } from '../clock/beat-list.ts';
import { capOf, SHORTEST_GAP } from '../clock/clock.ts';
import { withOlder } from '../clock/periods.ts';
import type { Move } from '../records/session.ts';
import type { Task } from '../records/task.ts';
import type { Beat, Clock, Period, Unassigned } from '../records/time.ts';
import type { State } from '../state/state.ts';
import { presenceIn } from '../time/lapse.ts';
import { isMovable } from '../time/unassigned.ts';

// Takes the beats since some instant back out of a task, so that they can be played again: see replay.ts.

/** How far back a repair reaches. */
export const FURTHEST_BACK = 7 * DAY;

/** A beat with the task that it counts for. One with no task goes wherever its session's binding sends it. */
export interface PlacedBeat extends Beat {
  readonly task?: number;
}

/** Made by a clock here, and not by someone's saying so afterwards. Another machine's beats are never played again. */
export const isClocked = ({ kind, machine }: Period): boolean =>
  (kind === 'tracked' || kind === 'held') && machine === undefined;

/** Stands in for the session of beats that format 1 did not list. */
export const UNKNOWN_SESSION = '';

/** Its beats. For those that format 1 did not list, there are as few as would have kept the clock running. */
function beatsOf(stretch: Clock | Period, from: number, window: number, session = UNKNOWN_SESSION): Beat[] {
  const unlisted = unlistedPart(stretch);
  const beats = listedBeats(stretch);
  if (!unlisted || unlisted.end < from) return beats;
  const guessed = [{ at: unlisted.end, session, window }];
  for (let at = Math.max(unlisted.start, from); at < unlisted.end; at += window) guessed.push({ at, session, window });
  return [...guessed, ...beats].sort(byInstant);
}

/** A clock or a period as the clock that it was just before `from`. */
function clockBefore(stretch: Clock | Period, from: number, window: number): Clock {
  const beats = beatsWhere(stretch.beats, (at) => at < from);
  const { start, by } = stretch;
  if ('kind' in stretch ? stretch.kind === 'held' : stretch.held)
    return {
      start,
      lastBeat: start,
      window: 'kind' in stretch ? lengthOf(stretch) : stretch.window,
      beats,
      held: true,
      by,
    };
  const unlistedUntil = stretch.unlistedUntil === undefined ? undefined : Math.min(stretch.unlistedUntil, from);
  const listed = listedBeats({ beats });
  const last = listed.find(({ at }) => at === listed.at(-1)?.at);
  if (last) return { start, lastBeat: last.at, window: last.window, beats, unlistedUntil };
  const { lastBeat = start } = stretch;
  const ownWindow = 'kind' in stretch ? Math.max(window, stretch.end - lastBeat) : stretch.window;
  return { start, lastBeat: Math.min(unlistedUntil ?? lastBeat, from), window: ownWindow, beats, unlistedUntil };
}

export interface Rewound {
  readonly task: Task;
  readonly beats: readonly PlacedBeat[];
}

function takenOut(task: Task, from: number, window: number, isSince: (beat: Beat) => boolean): PlacedBeat[] {
  return [
    ...task.periods.filter((period) => isClocked(period) && period.end >= from),
    ...(task.clock ? [task.clock] : []),
  ]
    .flatMap((stretch) => beatsOf(stretch, from, window))
    .filter(isSince)
    .map((beat) => ({ ...beat, task: task.id }));
}

const silenceAt = ({ gaps }: Task, at: number) => gaps.find(({ start, end }) => start < at && end >= at);

/** The task, with every period that rewinding it to `from` may touch among its `periods`. */
export const rewindable = (task: Task, from: number): Task =>
  withOlder(task, (silenceAt(task, from + 1) ?? silenceAt(task, from))?.start ?? from);

/** The task as it was just before `from`, but for the time that has been stated since. */
export function rewindTask(stored: Task, from: number, window: number): Rewound {
  const task = rewindable(stored, from);
  const silence = silenceAt(task, from);
  const open =
    task.clock && task.clock.start < from
      ? task.clock
      : task.periods.find(
          (each) => isClocked(each) && each.start < from && (each.end >= from || each.end === silence?.start),
        );
  // A period that began where another ended can be running on a beat that is listed in that one.
  const lastWindow = beatsSince(task, from - DAY).findLast(({ at }) => at < from)?.window ?? window;
  return {
    task: {
      ...task,
      clock: open ? clockBefore(open, from, lastWindow) : null,
      periods: task.periods.filter((each) => each !== open && !(isClocked(each) && each.start >= from)),
      gaps: task.gaps.filter((gap) => gap.start < from && !(open && gap === silence)),
    },
    beats: takenOut(task, from, window, ({ at }) => at >= from),
  };
}

/**
 * A clock that had run out by `from` was stopped when the person came back. If they were still away at `from`, a rewound
 * task has that clock again, unless the absence has been answered or a session's leaving ended it.
 */
export function withSilenceAt(rewound: State, stored: Task, from: number, window: number): Task {
  const task = rewound.task(stored.id);
  const last = task.periods.findLast((period) => isClocked(period) && period.start < from);
  if (task.clock || last?.kind !== 'tracked' || task.pausedAt !== undefined || from - last.end > FURTHEST_BACK)
    return task;
  const clock = clockBefore(last, from, window);
  const since = { start: last.end, end: from };
  const isOpen =
    lengthOf(since) <= SHORTEST_GAP || stored.gaps.some(({ start, end }) => start === last.end && end >= from);
  const hasLeft = (moves: readonly Move[] = []) =>
    moves.some((move, index) => move.at > last.end && move.at < from && moves[index - 1]?.task === task.id);
  if (!isOpen || rewound.sessions().some(({ moves }) => hasLeft(moves))) return task;
  if (capOf(clock) !== last.end || touching(presenceIn(rewound, since), since).length > 0) return task;
  return {
    ...task,
    clock,
    periods: task.periods.filter((period) => period !== last),
    gaps: task.gaps.filter((gap) => gap.start < last.end),
  };
}

/** The same for a task whose state at `from` is known, which also tells apart what happened within that second. */
export function rewindTaskTo(task: Task, then: Task, from: number, window: number): Rewound {
  const start = then.clock?.start ?? from;
  const isNew = <T extends Range & { id: number }>(each: T, old: readonly T[]) =>
    each.start >= start && !old.some(({ id }) => id === each.id);
  const keyOf = ({ at, session }: Beat) => `${at} ${session}`;
  const known = new Set(takenOut(then, from, window, () => true).map(keyOf));
  return {
    task: {
      ...task,
      clock: then.clock,
      periods: task.periods.filter((each) => !(isClocked(each) && isNew(each, then.periods))),
      gaps: task.gaps.filter((gap) => !isNew(gap, then.gaps)),
    },
    beats: takenOut(task, from, window, (beat) => beat.at >= from && !known.has(keyOf(beat))),
  };
}

export function rewindUnassigned(
  stretches: readonly Unassigned[],
  from: number,
): { stretches: Unassigned[]; beats: Beat[] } {
  const rewound = (stretch: Unassigned): Unassigned =>
    !isMovable(stretch) || (stretch.lastBeat < from && (stretch.end ?? from) <= from)
      ? stretch
      : { ...stretch, ...clockBefore(stretch, from, stretch.window), end: undefined };
  return {
    stretches: stretches.filter((each) => each.start < from || !isMovable(each)).map(rewound),
    beats: stretches
      .filter(isMovable)
      .flatMap((each) => beatsOf(each, from, each.window, each.session))
      .filter(({ at }) => at >= from),
  };
}
