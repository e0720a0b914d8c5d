import { gapKey, itemKey, periodKey } from '../../../components/entries.tsx';
import type { Item, Period, Task } from '../../core/model.ts';
import type { OwnedItem } from '../../core/tasks/item.ts';
import { type UncountedSpan, uncountedSpansOf } from '../../core/time/absence.ts';
import { periodsAt } from '../../core/time/clock.ts';
import { overlaps, type Range } from '../../core/time/range.ts';

export type TimeTarget = Range & { readonly key: string; readonly task: Task } & (
    | { readonly kind: 'period'; readonly period: Period }
    | { readonly kind: 'gap'; readonly uncounted: UncountedSpan }
  );

/** What the cursor can rest on in a list, and the keys then act on. */
export type Target =
  TimeTarget | { readonly kind: 'item'; readonly key: string; readonly task: Task; readonly item: Item };

export const itemTarget = ({ task, item }: OwnedItem): Target => ({ kind: 'item', key: itemKey(item), task, item });

export const ALL_TIME = { start: -Infinity, end: Infinity };

export function timeTargets(task: Task, range: Range, now: number): TimeTarget[] {
  const periods = periodsAt(task, now, range);
  const spans = uncountedSpansOf([task], now).filter((uncounted) => overlaps(uncounted, range));
  return [
    ...periods.map((period) => ({
      kind: 'period' as const,
      key: periodKey(task.id, period),
      task,
      period,
      start: period.start,
      end: period.end,
    })),
    ...spans.map((uncounted) => ({
      kind: 'gap' as const,
      key: gapKey(task.id, uncounted),
      task,
      uncounted,
      start: uncounted.start,
      end: uncounted.end,
    })),
  ];
}
