import { byStart, hull, lengthOf, MINUTE, type Range, subtract, sumOf, touching, union } from '../../base/range.ts';
import type { IdSource } from '../records/head.ts';
import type { Binding } from '../records/session.ts';
import { hasClock, type Task } from '../records/task.ts';
import type { Beat, Clock, Period, RemoteClock, Unassigned } from '../records/time.ts';
import { clockFrom, cutPeriod, extendedByBeat } from './beat-list.ts';
import { allPeriods, changePeriodsFrom, closedTimeOf, periodsIn } from './periods.ts';
import { tailStartOf } from './source.ts';

/** The instant at which a clock stops earning unless another beat comes. */
export const expiryOf = (clock: Clock): number => clock.lastBeat + clock.window;

/** The range that a clock will have earned if no further beat comes. */
export const spanOf = (clock: Clock): Range => ({ start: clock.start, end: expiryOf(clock) });

/** A shorter absence is not asked about. */
export const SHORTEST_GAP = MINUTE;

/** Whether the task's clock has run out. Only the clock that ran out last stays on its task: see time/lapse.ts. */
export const isSilent = (task: Task, now: number): boolean => task.clock !== null && now > expiryOf(task.clock);

/** Whether the clock starts in the future, because the system's time was set ahead. Beats are ignored until then. */
export const isAhead = ({ clock }: Task, now: number): boolean => clock !== null && clock.start - now > clock.window;

/** The id given to time that is still on a clock, when it is shown as a period. */
export const LIVE = 0;

/** A clock as one period, up to `end`. */
export function periodOfClock({ start, lastBeat, beats, unlistedUntil, by, held }: Clock, end: number): Period {
  return held
    ? { id: LIVE, start, end, kind: 'held', beats, by }
    : { id: LIVE, start, end, kind: 'tracked', lastBeat, beats, unlistedUntil };
}

/** What the clock has earned up to `end`, less any time that the task's periods already cover. */
export function trackedUntil(task: Task, end: number): Period[] {
  if (!task.clock) return [];
  const whole = periodOfClock(task.clock, end);
  return cutPeriod(whole, subtract(whole, periodsIn(task, whole)));
}

/**
 * When the task was paused or closed, unless this clock has a later beat. The clock's own machine will stop it at that
 * instant after the next exchange.
 */
export const stoppedAtOf = ({ pausedAt, closedAt }: Task, clock: Clock): number | undefined =>
  [closedAt ?? pausedAt].find((at = -1) => at >= clock.lastBeat);

export const remoteEndOf = (task: Task, clock: Clock) =>
  Math.min(expiryOf(clock), stoppedAtOf(task, clock) ?? Infinity);

export const runningElsewhere = (task: Task, now: number): RemoteClock | undefined =>
  task.elsewhere?.find((clock) => now <= expiryOf(clock) && stoppedAtOf(task, clock) === undefined);

/** What other machines' clocks have earned, less any time that the task's periods or `own` already cover. */
export function earnedElsewhere(task: Task, now: number, own: readonly Period[] = []): Period[] {
  const earned: Period[] = [];
  for (const clock of task.elsewhere ?? []) {
    const whole = { ...periodOfClock(clock, Math.min(now, remoteEndOf(task, clock))), machine: clock.machine };
    earned.push(...cutPeriod(whole, subtract(whole, union([...periodsIn(task, whole), ...own, ...earned]))));
  }
  return earned;
}

/** What the task's clocks have earned so far. No process stops a clock that runs out, so the limit is applied here. */
export function livePeriods(task: Task, now: number): Period[] {
  const own = task.clock ? trackedUntil(task, Math.min(now, expiryOf(task.clock))) : [];
  return task.elsewhere ? [...own, ...earnedElsewhere(task, now, own)].sort(byStart) : own;
}

/** A task's periods in order, including what its clocks have earned. With `range`, only those that overlap it. */
export function periodsAt(task: Task, now: number, range?: Range): readonly Period[] {
  const closed = range ? periodsIn(task, range) : allPeriods(task);
  if (!hasClock(task)) return closed;
  const live = livePeriods(task, now);
  return [...closed, ...(range ? touching(live, range) : live)].sort(byStart);
}

/** All the time that a task ran, including seconds that counted for another task. */
export const totalSecondsOf = (task: Task, now: number): number =>
  closedTimeOf(task).seconds + sumOf(livePeriods(task, now));

/** The time since the task's clock ran out, unless the task's periods already cover it. */
export function silenceOf(task: Task, now: number): Range | null {
  return hull(silentParts(task, now));
}

/** A hold ends as planned, so no silence follows it. */
function silentParts(task: Task, now: number): Range[] {
  const since = task.clock && !task.clock.held && { start: expiryOf(task.clock), end: now };
  return since && since.start < now ? subtract(since, periodsIn(task, since)) : [];
}

/**
 * The instant up to which a clock has earned. It is never before the last beat, even if the system's time was set back.
 */
export const earnedUntil = (clock: Clock, now: number): number =>
  Math.max(clock.lastBeat, Math.min(now, expiryOf(clock)));

/** Turns the clock into periods. Any silence after it is dropped. */
export function closeClock(task: Task, now: number, ids: IdSource): Task {
  if (!task.clock) return task;
  const closed = trackedUntil(task, earnedUntil(task.clock, now)).map((period) => ({
    ...period,
    id: ids.nextId('period'),
  }));
  const withClosed = (periods: readonly Period[]) => [...periods, ...closed].sort(byStart);
  return { ...changePeriodsFrom(task, task.clock.start + 1, withClosed), clock: null };
}

/** Closes the clock, and keeps any silence after it as a gap. */
export function stopClock(task: Task, now: number, ids: IdSource): Task {
  if (!task.clock) return task;
  const gaps = silentParts(task, now)
    .flatMap((range) => subtract(range, task.gaps))
    .filter((range) => lengthOf(range) >= SHORTEST_GAP)
    .map((range, index) => ({ id: ids.nextId(index === 0 ? 'absence' : 'gap'), ...range, night: task.clock?.night }));
  return { ...closeClock(task, now, ids), gaps: [...task.gaps, ...gaps].sort(byStart) };
}

export function beatClock(task: Task, beat: Beat, ids: IdSource): Task {
  if (!task.clock || isSilent(task, beat.at)) return { ...stopClock(task, beat.at, ids), clock: clockFrom(beat) };
  const clock = beat.at < task.clock.start ? task.clock : extendedByBeat(task.clock, beat);
  return clock === task.clock ? task : { ...task, clock };
}

/** Stops any clock, and starts one that runs until `until` without needing beats. */
export const holdClock = (
  task: Task,
  at: number,
  { until, by }: NonNullable<Binding['hold']>,
  ids: IdSource,
): Task => ({
  ...stopClock(task, at, ids),
  clock: { start: at, lastBeat: at, window: until - at, beats: [], held: true, by },
});

/** The union of these tasks' periods that overlap a range. */
export function coveredTimeOf(tasks: readonly Task[], range: Range, now: number, withoutTail = false): Range[] {
  const periods = tasks.flatMap((task) => periodsAt(task, now, range));
  return union(withoutTail ? periods.map((period) => ({ start: period.start, end: tailStartOf(period) })) : periods);
}

export const isRunning = (task: Task, now: number): boolean => task.clock !== null && !isSilent(task, now);

/** The range that unassigned messages will have earned if no further message comes. */
export const spanOfUnassigned = (stretch: Unassigned): Range => ({
  start: stretch.start,
  end: stretch.end ?? expiryOf(stretch),
});
