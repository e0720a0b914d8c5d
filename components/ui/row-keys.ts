import type { Item } from '../../src/model/records/item.ts';
import type { Period } from '../../src/model/records/time.ts';

// The keys by which the cursor knows an item, a period and a gap.

export const itemKey = (item: Item): string => `i${item.id}`;

/** By its start, which a clock has too and which it keeps when it becomes a period. */
export const periodKey = (task: number, period: Period): string => `p${task}@${period.start}`;

export const gapKey = (task: number, range: { start: number }): string => `g${task}@${range.start}`;
