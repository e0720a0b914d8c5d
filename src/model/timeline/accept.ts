import { Refusal } from '../../base/errors/refusal.ts';
import { overlaps, type Range, sumOf } from '../../base/range.ts';
import { withPeriodsLoaded } from '../clock/periods.ts';
import { LOCAL } from '../records/session.ts';
import type { Task } from '../records/task.ts';
import type { Period } from '../records/time.ts';
import type { Draft } from '../state/draft.ts';
import { requirePerson } from '../state/person.ts';
import { nameOf, subtree } from '../tasks/folder.ts';

/** Sets `marks` on a folder's periods that overlap a range and pass a test. Returns their seconds. */
function markPeriods(
  draft: Draft,
  folder: Task,
  range: Range,
  test: (period: Period) => boolean,
  marks: Partial<Period>,
): number {
  const inside = new Set(subtree(draft, folder).map(({ id }) => id));
  let seconds = 0;
  for (const stored of draft.tasksDuring(range).filter(({ id }) => inside.has(id))) {
    const task = withPeriodsLoaded(stored, range.start);
    const chosen = new Set(task.periods.filter((period) => test(period) && overlaps(period, range)));
    if (chosen.size === 0) continue;
    seconds += sumOf([...chosen]);
    draft.put({ ...task, periods: task.periods.map((each) => (chosen.has(each) ? { ...each, ...marks } : each)) });
  }
  return seconds;
}

/**
 * Makes the time that agents entered in a task or folder the person's own. No task's hours change. Returns the seconds.
 */
export function acceptTime(draft: Draft, folder: Task, range: Range): number {
  if (draft.author !== LOCAL)
    throw new Refusal(
      'unattended',
      'Only the person can accept time that an agent has entered.',
      'They can do it in their own terminal or the dashboard.',
    );
  draft.label = `accepting agents' time in ${nameOf(folder)}`;
  return markPeriods(draft, folder, range, ({ by }) => by !== undefined, { by: undefined, yields: true });
}

/** Removes the "not billable" mark that an import put on periods. Returns the seconds that had it. */
export function makeBillable(draft: Draft, folder: Task, range: Range): number {
  requirePerson(draft, 'make time billable');
  draft.label = `making time in ${nameOf(folder)} billable`;
  return markPeriods(draft, folder, range, ({ notBillable }) => notBillable === true, { notBillable: undefined });
}
