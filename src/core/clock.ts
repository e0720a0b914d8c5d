import type { Clock, IdSource, Period, Task } from './model.ts';
import { byStart, hull, type Range, subtract, sumOf } from './range.ts';

/** The instant at which a clock stops earning unless another beat comes. */
export const capOf = (clock: Clock): number => clock.lastBeat + clock.window;

export const isSilent = (task: Task, now: number): boolean => task.clock !== null && now > capOf(task.clock);

/** Its last beat came with the system's clock set ahead, and beats will be ignored until that time comes. */
export const isAhead = ({ clock }: Task, now: number): boolean => clock !== null && clock.start - now > clock.window;

/** The id of a period that is still the clock's. */
export const LIVE = 0;

function trackedUntil(task: Task, end: number): Period[] {
  const { clock } = task;
  if (!clock) return [];
  // The clock can only meet the task's periods when the system's time was set back.
  return subtract({ start: clock.start, end }, task.periods).map((range) => ({
    id: LIVE,
    ...range,
    kind: 'tracked',
    lastBeat: clock.lastBeat,
  }));
}

/** What the clock has earned so far. The cap applies here, on read. */
export const livePeriods = (task: Task, now: number): Period[] =>
  task.clock ? trackedUntil(task, Math.min(now, capOf(task.clock))) : [];

/** All of a task's time, in order. */
export const periodsAt = (task: Task, now: number): readonly Period[] =>
  task.clock ? [...task.periods, ...livePeriods(task, now)].sort(byStart) : task.periods;

export const ownSeconds = (task: Task, now: number): number => sumOf(task.periods) + sumOf(livePeriods(task, now));

/** The stretch since the cap, if the person has not already filled it with time of their own. */
export function silenceOf(task: Task, now: number): Range | null {
  return task.clock ? hull(subtract({ start: capOf(task.clock), end: now }, task.periods)) : null;
}

/** The furthest that the clock is known to have come, even if the system's time has since been set back. */
export const reachOf = (clock: Clock, now: number): number => Math.max(clock.lastBeat, Math.min(now, capOf(clock)));

/** Turns the clock into a period and says nothing about any silence after it. */
export function closeClock(task: Task, now: number, ids: IdSource): Task {
  if (!task.clock) return task;
  const closed = trackedUntil(task, reachOf(task.clock, now)).map((period) => ({
    ...period,
    id: ids.nextId('period'),
  }));
  return { ...task, clock: null, periods: [...task.periods, ...closed].sort(byStart) };
}

/** Closes the clock, and keeps any silence after it as a gap. */
export function stopClock(task: Task, now: number, ids: IdSource): Task {
  if (!task.clock) return task;
  const gaps = subtract({ start: capOf(task.clock), end: now }, task.periods)
    .flatMap((range) => subtract(range, task.gaps))
    .map((range) => ({ id: ids.nextId('gap'), ...range }));
  return { ...closeClock(task, now, ids), gaps: [...task.gaps, ...gaps].sort(byStart) };
}

export function beatClock(task: Task, at: number, window: number, ids: IdSource): Task {
  if (!task.clock || isSilent(task, at)) {
    return { ...stopClock(task, at, ids), clock: { start: at, lastBeat: at, window } };
  }
  return at > task.clock.lastBeat ? { ...task, clock: { ...task.clock, lastBeat: at, window } } : task;
}
