import { nameOf } from './folder.ts';
import { Conflict } from './merge.ts';
import type { Period, Task } from './model.ts';
import type { Step } from './step.ts';

interface Run {
  readonly start: number;
  readonly lastBeat: number;
}

/** Beats that would keep a clock running through the part of a run that lies at or after `from`. */
export function beatsOf(run: Run, from: number, window: number): number[] {
  const beats: number[] = [];
  for (let at = Math.max(run.start, from); at < run.lastBeat; at += window) beats.push(at);
  return run.lastBeat >= from ? [...beats, run.lastBeat] : [];
}

/**
 * Beats are not logged, but the periods and the clock that they made tell when they came. This takes
 * them back out of a task, to where a step left it, so that they can be played again without the step.
 */
export function rewind(current: Task, after: Task, step: Step, window: number): { task: Task; beats: number[] } {
  const from = after.clock?.start ?? step.at;
  const isSince = (each: Period) => each.kind === 'tracked' && each.id >= step.next.period && each.start >= from;
  const since = current.periods.filter(isSince);
  const runs: Run[] = since.map(({ start, lastBeat }) => ({ start, lastBeat: lastBeat ?? start }));
  if (current.clock) runs.push(current.clock);

  const wasCutShort = since.some(
    (each) => each.end - (each.lastBeat ?? each.end) < Math.min(window, after.clock?.window ?? window),
  );
  const lostItsClock = after.clock && !runs.some((run) => run.start === from);
  if (wasCutShort || lostItsClock || current.pausedAt !== after.pausedAt || current.closedAt !== after.closedAt) {
    throw new Conflict(`someone has stopped or started ${nameOf(current)} since`);
  }
  // If the time had been set back, the clock was already ahead of the step, and those beats came before it.
  const ahead = after.clock && after.clock.lastBeat > step.at ? after.clock.lastBeat : -Infinity;
  return {
    task: {
      ...current,
      clock: after.clock,
      periods: current.periods.filter((each) => !isSince(each)),
      gaps: current.gaps.filter((gap) => gap.id < step.next.gap || gap.start < from),
    },
    beats: runs.flatMap((run) => beatsOf(run, Math.max(step.at, ahead), window)).filter((at) => at > ahead),
  };
}
