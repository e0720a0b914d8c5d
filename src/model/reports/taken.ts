import type { Range } from '../../base/range.ts';
import { hull, MINUTE, subtract } from '../../base/range.ts';
import { periodsAt } from '../clock/clock.ts';
import { withoutSharedPast, withRecentPeriodsOnly } from '../clock/periods.ts';
import type { Task } from '../records/task.ts';
import type { Draft } from '../state/draft.ts';
import type { State } from '../state/state.ts';
import { sumOfRange } from '../timeline/day-sum.ts';

export interface Taken {
  readonly task: Task;
  readonly seconds: number;
}

/** The range around all the time that a change has added to tasks. */
function gainedStretch(draft: Draft): Range | null {
  return hull(
    [...draft.changes()].flatMap((task) => {
      const old = draft.base.find(task.id);
      const isUnchanged = old ? old.periods === task.periods && old.clock?.start === task.clock?.start : task.tookOver;
      if (isUnchanged) return [];
      if (!old && !task.clock) return hull(task.periods) ?? [];
      const [had = [], has = []] = (old ? withoutSharedPast(old, task) : [undefined, withRecentPeriodsOnly(task)]).map(
        (each) => each && periodsAt(each, draft.now),
      );
      return has.flatMap((period) => subtract(period, had));
    }),
  );
}

/**
 * The tasks that lose a minute or more of the person's time because a change added time to others, largest loss first.
 */
export function timeLostIn(draft: Draft): Taken[] {
  const range = gainedStretch(draft);
  if (!range) return [];
  const focusIn = (state: State) =>
    new Map(sumOfRange(state, range, draft.now).tasks.map(({ id, focus }) => [id, focus]));
  const before = focusIn(draft.base);
  const after = before.size > 0 ? focusIn(draft) : before;
  return [...before]
    .flatMap(([id, seconds]) => {
      const task = draft.find(id);
      const lost = seconds - (after.get(id) ?? 0);
      return task && lost >= MINUTE ? [{ task, seconds: lost }] : [];
    })
    .sort((a, b) => b.seconds - a.seconds);
}
