/** The first row to show. It follows from the selection alone, so a screen never depends on how it was reached. */
export const scrollOffset = (selected: number, count: number, height: number): number =>
  Math.max(0, Math.min(selected - Math.floor((height - 1) / 2), count - height));

/** Where a move through a list of `count` lands. From nowhere (-1) it starts at the top. */
export const moved = (index: number, by: number, count: number): number =>
  Math.max(0, Math.min(count - 1, Math.max(0, index) + by));
