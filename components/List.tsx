import { Lines, type Size } from './Lines.tsx';
import type { Line } from './line.ts';
import { scrollOffset } from './scroll.ts';

/** Something in a scrolling list. Only those on or near the screen are ever drawn. */
export interface Entry {
  /** Absent for what cannot be selected. */
  readonly key?: string;
  draw(selected: boolean): readonly Line[];
}

export const fixed = (...lines: Line[]): Entry => ({ draw: () => lines });

function listLines(entries: readonly Entry[], selected: string | undefined, height: number): Line[] {
  const index = Math.max(
    0,
    entries.findIndex(({ key }) => key !== undefined && key === selected),
  );
  const draw = (entry: Entry) => entry.draw(entry.key !== undefined && entry.key === selected);
  const above = entries.slice(Math.max(0, index - height), index).flatMap(draw);
  const own = entries.slice(index, index + 1).flatMap(draw);
  const lines = [...above, ...own, ...entries.slice(index + 1, index + 1 + height).flatMap(draw)];
  const middle = above.length + Math.floor(own.length / 2);
  const offset = Math.min(above.length, scrollOffset(middle, lines.length, height));
  return lines.slice(offset, offset + height);
}

export function List({ entries, selected, width, height }: Size & { entries: readonly Entry[]; selected?: string }) {
  return <Lines lines={listLines(entries, selected, height)} width={width} height={height} />;
}
