import { dayOf, monthOf, weekOf } from '../../../base/dates/calendar.ts';
import type { Range } from '../../../base/range.ts';
import { modelOf } from '../../../dashboard/state/model.ts';
import { selector } from '../../../dashboard/state/selector.ts';
import type { TreeNode } from '../../../model/tasks/tree.ts';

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

/** Looks up the figure that the tree shows for a task or folder. */
export const shownSecondsOf = selector(
  (ui) => [modelOf(ui), periodRangeOf(ui)],
  ({ timeline }, range) =>
    (node: TreeNode): number =>
      timeline.secondsOn(node.task.id, range),
);
