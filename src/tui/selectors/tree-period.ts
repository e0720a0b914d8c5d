import type { Task } from '../../core/model.ts';
import { lineage, type TreeNode } from '../../core/tasks/tree.ts';
import { dayOf, monthOf, weekOf } from '../../core/time/calendar.ts';
import { periodsAt } from '../../core/time/clock.ts';
import { clip, type Range, sumOf } from '../../core/time/range.ts';
import type { Data } from '../data.ts';
import { modelOf } from '../model.ts';
import { selector } from '../selector.ts';

/** The days that the tree's figures cover. Undefined for all time. */
export const periodRangeOf = selector(
  (ui) => [ui.period, dayOf(ui.now).start, ui.data.state.settings.weekStart],
  (period, today, weekStart): Range | undefined =>
    ({
      today: dayOf(today),
      'this week': weekOf(today, weekStart),
      'this month': monthOf(today),
      'all time': undefined,
    })[period],
);

/** The time of each task and folder within a range. `until` says how far a task's clock counts. */
export function secondsIn({ state, tree }: Data, range: Range, until: (task: Task) => number): Map<TreeNode, number> {
  const totals = new Map<TreeNode, number>();
  for (const task of state.tasksDuring(range)) {
    const seconds = sumOf(clip(periodsAt(task, until(task), range), range));
    // A task that was closed weeks ago may not be in the tree, but its folders have its time.
    const listed = tree.byId.has(task.id) ? task : state.ancestors(task).findLast(({ id }) => tree.byId.has(id));
    const node = listed && tree.byId.get(listed.id);
    for (const each of node ? lineage(node) : []) totals.set(each, (totals.get(each) ?? 0) + seconds);
  }
  return totals;
}

/** Looks up the figure that the tree shows for a task or folder. */
export const shownSecondsOf = selector(
  (ui) => [modelOf(ui), periodRangeOf(ui)],
  (model, range): ((node: TreeNode) => number) => {
    const inRange = range && secondsIn(model, range, () => model.now);
    return (node) => (inRange ? (inRange.get(node) ?? 0) : model.totalsOf(node).seconds);
  },
);
