import type { Range } from '../../base/range.ts';
import { HOUR, hull, lengthOf } from '../../base/range.ts';
import { byInstant } from '../clock/beat-list.ts';
import { stopClock } from '../clock/clock.ts';
import { LOCAL } from '../records/session.ts';
import type { Task } from '../records/task.ts';
import type { Unassigned } from '../records/time.ts';
import type { Draft } from '../state/draft.ts';
import type { State } from '../state/state.ts';
import { recordUnassigned } from '../time/unassigned.ts';
import { isClocked, rewindTask } from './rewind.ts';

// A beat sent while the system's clock was set ahead would stop its task from counting until that date. Such beats are
// moved to unassigned time, which does not count but can still be credited if the date was right after all.

function instantsOf({ clock, periods, gaps }: Task): number[] {
  return [
    ...periods.filter(isClocked).map(({ start }) => start),
    ...gaps.map(({ end }) => end),
    ...(clock ? [clock.start, clock.lastBeat] : []),
  ];
}

/** A smaller jump back is taken for a correction of the system's clock, and is simply waited out. */
const MIN_CLOCK_JUMP = 2 * HOUR;

/**
 * Whether the store has records that are wrongly dated in the future. The current time could be the wrong one instead,
 * so those records must stand apart: further from now than the range that they span, in a store that was in use before
 * now.
 */
function hasMisdated({ head }: State, now: number): boolean {
  const horizon = now + MIN_CLOCK_JUMP;
  if (!head.sessions.some(({ seen }) => seen > horizon)) return false;
  const all = [
    ...head.tasks.flatMap((task) => [task.created, ...instantsOf(task)]),
    ...head.sessions.map(({ seen }) => seen),
    ...head.unassigned.map(({ start }) => start),
  ];
  const later = hull(all.filter((at) => at > now).map((at) => ({ start: at, end: at + 1 }))) as Range;
  return all.some((at) => at <= now) && later.start > horizon && later.start - now > lengthOf(later);
}

export function setAsideFuture(draft: Draft): void {
  const { now, base, settings } = draft;
  if (!hasMisdated(base, now)) return;
  for (const task of base.head.tasks.filter((each) => instantsOf(each).some((at) => at > now))) {
    const { task: rewound, beats } = rewindTask(task, now + 1, settings.window);
    const isInUse = task.pausedAt === undefined && draft.sessionsOn(task.id).length > 0;
    draft.put(isInUse ? rewound : stopClock(rewound, now, draft));
    for (const beat of beats.toSorted(byInstant))
      recordUnassigned(draft, { ...beat, session: beat.session || LOCAL, followed: undefined });
  }
  // When their date comes, these messages must take no time from the work that is done then.
  for (const stretch of draft.unassigned.filter(({ start }) => start > now))
    draft.putUnassigned({ ...stretch, yields: true });
  const past = (at: number | undefined) => (at !== undefined && at > now ? undefined : at);
  for (const { id, lastBeat, moves, presence } of base.sessions().filter(({ seen }) => seen > now)) {
    draft.updateSession(id, {
      seen: now,
      lastBeat: past(lastBeat),
      moves: moves?.map((move) => ({ ...move, at: Math.min(move.at, now) })),
      presence: presence && {
        ...presence,
        at: Math.min(presence.at, now),
        startedAt: past(presence.startedAt),
        typedAt: past(presence.typedAt),
      },
    });
  }
}

/** The unassigned time that is dated in the future. */
export const setAsideIn = (state: State, now: number): Unassigned[] =>
  state.unassigned.filter(({ start, window, answered }) => start - now > window && !answered);
