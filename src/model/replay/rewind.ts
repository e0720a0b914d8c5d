import type { Range } from '../../base/range.ts';
import { DAY, lengthOf, touching } from '../../base/range.ts';
import { beatsSince, beatsWhere, byInstant, listedBeats, unlistedPart } from '../clock/beat-list.ts';
import { expiryOf, SHORTEST_GAP } from '../clock/clock.ts';
import { withPeriodsLoaded } from '../clock/periods.ts';
import type { Move } from '../records/session.ts';
import type { Task } from '../records/task.ts';
import type { Beat, Clock, Period, Unassigned } from '../records/time.ts';
import type { State } from '../state/state.ts';
import { presenceIn } from '../time/lapse.ts';
import { isMovable } from '../time/unassigned.ts';

// Takes the beats since some instant back out of a task, so that they can be played again: see replay.ts.

/** How far back a switch or a pause can be backdated. */
export const BACKDATE_LIMIT = 7 * DAY;

/** A beat with the task that it counts for. Without `task`, it follows its session's binding. */
export interface PlacedBeat extends Beat {
  readonly task?: number;
}

/** Whether a clock on this machine made the period. Entered time and other machines' time are never replayed. */
export const isClocked = ({ kind, machine }: Period): boolean =>
  (kind === 'tracked' || kind === 'held') && machine === undefined;

/** Stands in for the session of an unlisted beat. */
export const UNKNOWN_SESSION = '';

/** The beats of a clock or a period. For an unlisted part, it invents the fewest that would keep the clock running. */
function beatsOf(stretch: Clock | Period, from: number, window: number, session = UNKNOWN_SESSION): Beat[] {
  const unlisted = unlistedPart(stretch);
  const beats = listedBeats(stretch);
  if (!unlisted || unlisted.end < from) return beats;
  const guessed = [{ at: unlisted.end, session, window }];
  for (let at = Math.max(unlisted.start, from); at < unlisted.end; at += window) guessed.push({ at, session, window });
  return [...guessed, ...beats].sort(byInstant);
}

/** The clock that a clock or a period was just before `from`. */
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

function beatsToReplay(task: Task, from: number, window: number, isSince: (beat: Beat) => boolean): PlacedBeat[] {
  return [
    ...task.periods.filter((period) => isClocked(period) && period.end >= from),
    ...(task.clock ? [task.clock] : []),
  ]
    .flatMap((stretch) => beatsOf(stretch, from, window))
    .filter(isSince)
    .map((beat) => ({ ...beat, task: task.id }));
}

const silenceAt = ({ gaps }: Task, at: number) => gaps.find(({ start, end }) => start < at && end >= at);

/** Loads every period that rewinding the task to `from` may change. */
export const rewindable = (task: Task, from: number): Task =>
  withPeriodsLoaded(task, (silenceAt(task, from + 1) ?? silenceAt(task, from))?.start ?? from);

/** The task as it was just before `from`, and the beats taken out of it. Time that was entered since then stays. */
export function rewindTask(stored: Task, from: number, window: number): Rewound {
  const task = rewindable(stored, from);
  const silence = silenceAt(task, from);
  const open =
    task.clock && task.clock.start < from
      ? task.clock
      : task.periods.find(
          (each) => isClocked(each) && each.start < from && (each.end >= from || each.end === silence?.start),
        );
  // If a period began where another ended, the beat that kept it running may be listed in the earlier one.
  const lastWindow = beatsSince(task, from - DAY).findLast(({ at }) => at < from)?.window ?? window;
  return {
    task: {
      ...task,
      clock: open ? clockBefore(open, from, lastWindow) : null,
      periods: task.periods.filter((each) => each !== open && !(isClocked(each) && each.start >= from)),
      gaps: task.gaps.filter((gap) => gap.start < from && !(open && gap === silence)),
    },
    beats: beatsToReplay(task, from, window, ({ at }) => at >= from),
  };
}

/**
 * Gives a rewound task its expired clock back, if the person was still away at `from`. That clock was stopped only when
 * they returned. It stays stopped if the absence has been answered, or ended when a session left the task.
 */
export function withSilenceAt(rewound: State, stored: Task, from: number, window: number): Task {
  const task = rewound.task(stored.id);
  const last = task.periods.findLast((period) => isClocked(period) && period.start < from);
  if (task.clock || last?.kind !== 'tracked' || task.pausedAt !== undefined || from - last.end > BACKDATE_LIMIT)
    return task;
  const clock = clockBefore(last, from, window);
  const since = { start: last.end, end: from };
  const isOpen =
    lengthOf(since) <= SHORTEST_GAP || stored.gaps.some(({ start, end }) => start === last.end && end >= from);
  const hasLeft = (moves: readonly Move[] = []) =>
    moves.some((move, index) => move.at > last.end && move.at < from && moves[index - 1]?.task === task.id);
  if (!isOpen || rewound.sessions().some(({ moves }) => hasLeft(moves))) return task;
  if (expiryOf(clock) !== last.end || touching(presenceIn(rewound, since), since).length > 0) return task;
  return {
    ...task,
    clock,
    periods: task.periods.filter((period) => period !== last),
    gaps: task.gaps.filter((gap) => gap.start < last.end),
  };
}

/** Like `rewindTask`, for a task whose state at `from` is known. That also separates the events within that second. */
export function rewindTaskTo(task: Task, then: Task, from: number, window: number): Rewound {
  const start = then.clock?.start ?? from;
  const isNew = <T extends Range & { id: number }>(each: T, old: readonly T[]) =>
    each.start >= start && !old.some(({ id }) => id === each.id);
  const keyOf = ({ at, session }: Beat) => `${at} ${session}`;
  const known = new Set(beatsToReplay(then, from, window, () => true).map(keyOf));
  return {
    task: {
      ...task,
      clock: then.clock,
      periods: task.periods.filter((each) => !(isClocked(each) && isNew(each, then.periods))),
      gaps: task.gaps.filter((gap) => !isNew(gap, then.gaps)),
    },
    beats: beatsToReplay(task, from, window, (beat) => beat.at >= from && !known.has(keyOf(beat))),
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
