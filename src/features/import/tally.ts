import { sumOf } from '../../base/range.ts';
import { closedTimeOf, withoutSharedPast } from '../../model/clock/periods.ts';
import type { Task } from '../../model/records/task.ts';
import type { Draft } from '../../model/state/draft.ts';
import { type NewPeriod, withPeriods } from '../../model/time/period.ts';

/** A task that a timesheet makes comes in closed if its last time is older than this. */
export const OLD_AFTER_DAYS = 90;

/** Counts what an import has brought in. */
export class Tally {
  invoices = 0;
  periods = 0;
  seconds = 0;
  /** Time that the store already had, or that the file has twice. */
  knownSeconds = 0;
  /** The time of earlier rows that their file no longer has. */
  removedSeconds = 0;
  /** Records and tasks that were imported before, and have been updated. */
  updated = 0;
  /** New tasks that were closed because their time is old. */
  old = 0;

  /** Adds time to a task, and counts it. */
  add(draft: Draft, task: Task, periods: readonly NewPeriod[]): Task {
    const after = withPeriods(task, periods, draft.now, draft);
    const seconds = closedTimeOf(after).seconds - closedTimeOf(task).seconds;
    this.periods += after.periods.length - withoutSharedPast(task, after)[0].periods.length;
    this.seconds += seconds;
    this.knownSeconds += sumOf(periods) - seconds;
    return after;
  }
}
