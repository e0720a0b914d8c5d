import type { Task } from '../model.ts';
import { LOCAL } from '../model.ts';
import { Refusal } from '../refusal.ts';
import type { Draft } from '../state/draft.ts';
import { nameOf, subtree } from '../tasks/folder.ts';
import { withOlder } from '../time/older.ts';
import { overlaps, type Range, sumOf } from '../time/range.ts';

/** The person makes their own what agents have entered in a task or folder. No second changes hands. Returns how many. */
export function acceptTime(draft: Draft, folder: Task, range: Range): number {
  if (draft.author !== LOCAL)
    throw new Refusal(
      'unattended',
      'Only the person can accept time that an agent has entered.',
      'They can do it in their own terminal or the dashboard.',
    );
  const inside = new Set(subtree(draft, folder).map(({ id }) => id));
  let seconds = 0;
  for (const stored of draft.tasksDuring(range).filter(({ id }) => inside.has(id))) {
    const task = withOlder(stored, range.start);
    const entered = task.periods.filter((period) => period.by !== undefined && overlaps(period, range));
    if (entered.length === 0) continue;
    seconds += sumOf(entered);
    const periods = task.periods.map((each) =>
      entered.includes(each) ? { ...each, by: undefined, yields: true } : each,
    );
    draft.put({ ...task, periods });
  }
  draft.label = `accepting agents' time in ${nameOf(folder)}`;
  return seconds;
}
