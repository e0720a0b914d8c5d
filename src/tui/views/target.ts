import { gapKey, itemKey, periodKey } from '../../../components/entries.ts';
import { type Doubt, doubtsOf } from '../../core/absence.ts';
import { periodsAt } from '../../core/clock.ts';
import type { OwnedItem } from '../../core/item.ts';
import type { Item, Period, Task } from '../../core/model.ts';
import { overlaps, type Range, touching } from '../../core/range.ts';

export type TimeTarget = Range & { readonly key: string; readonly task: Task } & (
    | { readonly kind: 'period'; readonly period: Period }
    | { readonly kind: 'gap'; readonly doubt: Doubt }
  );

/** What the cursor can rest on in a list, and the keys then act on. */
export type Target =
  TimeTarget | { readonly kind: 'item'; readonly key: string; readonly task: Task; readonly item: Item };

export const itemTarget = ({ task, item }: OwnedItem): Target => ({ kind: 'item', key: itemKey(item), task, item });

export const ALL_TIME = { start: -Infinity, end: Infinity };

export function timeTargets(task: Task, range: Range, now: number): TimeTarget[] {
  const periods = touching(periodsAt(task, now), range);
  const doubts = doubtsOf([task], now).filter((doubt) => overlaps(doubt, range));
  return [
    ...periods.map((period) => ({
      kind: 'period' as const,
      key: periodKey(task.id, period),
      task,
      period,
      start: period.start,
      end: period.end,
    })),
    ...doubts.map((doubt) => ({
      kind: 'gap' as const,
      key: gapKey(task.id, doubt),
      task,
      doubt,
      start: doubt.start,
      end: doubt.end,
    })),
  ];
}
