import type { Task } from '../model.ts';
import type { State } from '../state/state.ts';
import { daysIn } from '../time/calendar.ts';
import { periodsAt } from '../time/clock.ts';
import type { Range } from '../time/range.ts';
import { focusIn } from './focus.ts';

/** The person's time on some tasks, as a report would give it: on the days of a range, or on all days. */
export type YourTime = (tasks: readonly Task[], range?: Range) => number;

/** It reads only what ran on the days that it is asked about, and works each day out once. */
export function yourTimeIn(state: State, now: number): YourTime {
  const byDay = new Map<number, ReadonlyMap<number, number>>();
  const focusOn = (day: Range) => {
    const focus = byDay.get(day.start) ?? focusIn(state.tasksDuring(day), day, now);
    byDay.set(day.start, focus);
    return focus;
  };
  const ofOne = (task: Task, range?: Range) => {
    let [seconds, counted] = [0, range?.start ?? 0];
    for (const period of periodsAt(task, now, range)) {
      const rest = { start: Math.max(period.start, counted), end: Math.min(period.end, range?.end ?? Infinity) };
      for (const day of rest.start < rest.end ? daysIn(rest) : []) {
        seconds += focusOn(day).get(task.id) ?? 0;
        counted = day.end;
      }
    }
    return seconds;
  };
  return (tasks, range) => tasks.reduce((sum, task) => sum + ofOne(task, range), 0);
}
