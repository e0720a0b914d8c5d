import type { IdSource, Task } from '../model.ts';
import type { Draft } from '../state/draft.ts';
import { earnedElsewhere, periodsAt, silenceOf, stopClock } from './clock.ts';
import { cutGaps, withPeriods } from './period.ts';
import { DAY, touching, union } from './range.ts';

// Time that other machines' clocks have earned.

/** For a store that will not hear of those clocks again: what they have earned becomes periods. */
export const withoutDistantClocks = (task: Task, now: number, ids: IdSource): Task =>
  task.elsewhere ? { ...withPeriods(task, earnedElsewhere(task, now), now, ids), elsewhere: undefined } : task;

/** Older gaps are not asked about anyway. */
const ASKED_FOR = 7 * DAY;

/** While the person worked on another machine, nothing about a silence here is in doubt. */
export function excuseSilences(draft: Draft): void {
  const { now } = draft;
  const week = { start: now - ASKED_FOR, end: now };
  const tasks = draft.tasksDuring(week);
  const away = union(
    tasks.flatMap((task) => periodsAt(task, now, week).filter(({ machine }) => machine !== undefined)),
  );
  for (const before of away.length > 0 ? tasks : []) {
    const silence = before.clock && silenceOf({ ...before, periods: [], older: undefined }, now);
    const task = silence && touching(away, silence).length > 0 ? stopClock(before, now, draft) : before;
    const gaps = task.gaps.flatMap((gap) => (gap.machine === undefined ? cutGaps([gap], away, draft) : gap));
    draft.putIfDifferent({ ...task, gaps });
  }
}
