import type { IdSource, Task } from '../records/task.ts';
import { withPeriods } from '../time/period.ts';
import { earnedElsewhere } from './clock.ts';

/** For a store that will not hear of other machines' clocks again: what they have earned becomes periods. */
export const withoutDistantClocks = (task: Task, now: number, ids: IdSource): Task =>
  task.elsewhere ? { ...withPeriods(task, earnedElsewhere(task, now), now, ids), elsewhere: undefined } : task;
