import { gapKey, itemKey, periodKey } from '../../../components/ui/row-keys.ts';
import { overlaps, type Range } from '../../base/range.ts';
import { periodsAt } from '../../model/clock/clock.ts';
import type { Task } from '../../model/records/task.ts';
import type { State } from '../../model/state/state.ts';
import type { OwnedItem } from '../../model/tasks/item.ts';
import { gapsOn } from '../../model/timeline/gaps.ts';
import type { Target, TimeTarget } from './types.ts';

export const itemTarget = ({ task, item }: OwnedItem): Target => ({ kind: 'item', key: itemKey(item), task, item });

export function timeTargets(state: State, task: Task, range: Range, now: number): TimeTarget[] {
  const periods = periodsAt(task, now, range);
  const gaps = gapsOn(state, task, now).filter((gap) => overlaps(gap, range));
  return [
    ...periods.map((period) => ({
      kind: 'period' as const,
      key: periodKey(task.id, period),
      task,
      period,
      start: period.start,
      end: period.end,
    })),
    ...gaps.map((gap) => ({
      kind: 'gap' as const,
      key: gapKey(task.id, gap),
      task,
      gap,
      start: gap.start,
      end: gap.end,
    })),
  ];
}
