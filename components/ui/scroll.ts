import { createContext } from 'react';

/** After a click, the key of the entry that stays in the middle of its list, so that nothing moves under the pointer. */
export const AnchorContext = createContext<string | undefined>(undefined);

/** The place of the entry to keep in the middle: the anchor if this list has it, and otherwise the selected one. */
export function middleOf(keys: readonly (string | undefined)[], anchor?: string, selected?: string): number {
  const middle = [anchor, selected].find((key) => key !== undefined && keys.includes(key));
  return middle === undefined ? 0 : keys.indexOf(middle);
}

/** The first row to show. It follows from one place in the list, and not from how that was reached. */
export const scrollOffset = (selected: number, count: number, height: number): number =>
  Math.max(0, Math.min(selected - Math.floor((height - 1) / 2), count - height));

/** Where a move through a list of `count` lands. From nowhere (-1) it starts at the top. */
export const moved = (index: number, by: number, count: number): number =>
  Math.max(0, Math.min(count - 1, Math.max(0, index) + by));
