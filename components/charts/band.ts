import { lengthOf, type Range } from '../../src/core/time/range.ts';
import type { TimeSource } from '../../src/core/time/source.ts';
import type { ChartRow, Span } from './Chart.tsx';

/** The kinds of time that are drawn differently. A quiet gap needs no answer. */
export type Texture = TimeSource | 'gap' | 'quiet gap';

/** Where two share a cell, the earlier here is drawn. */
export const TEXTURES: Record<Texture, Span> = {
  observed: { text: '█', tone: 'running' },
  credited: { text: '▓', tone: 'credited' },
  held: { text: '▓', tone: 'manual' },
  manual: { text: '▒', tone: 'manual' },
  imported: { text: '▒', tone: 'accent' },
  tail: { text: '▄', tone: 'running' },
  gap: { text: '░', tone: 'warn' },
  'quiet gap': { text: '░', tone: 'dim' },
};
const RANK = Object.keys(TEXTURES);

/** A range of time, and how to draw it. */
export interface Stroke extends Range {
  readonly texture: Texture;
}

/** The cells that a range covers when `window` is drawn `width` cells wide: always at least one. */
export function cellsOf(range: Range, window: Range, width: number): Range {
  const cell = (at: number) => ((at - window.start) * width) / lengthOf(window);
  const start = Math.max(0, Math.min(width - 1, Math.round(cell(range.start))));
  return { start, end: Math.max(start + 1, Math.min(width, Math.round(cell(range.end)))) };
}

/** A range of time as a row of cells, with a mark where now is. */
export function band(strokes: readonly Stroke[], window: Range, width: number, now?: number): ChartRow {
  const cells = new Array<Texture | undefined>(Math.max(0, width)).fill(undefined);
  for (const stroke of strokes.toSorted((a, b) => RANK.indexOf(b.texture) - RANK.indexOf(a.texture))) {
    if (stroke.end <= window.start || stroke.start >= window.end) continue;
    const { start, end } = cellsOf(stroke, window, width);
    cells.fill(stroke.texture, start, end);
  }
  const isShown = now !== undefined && now >= window.start && now < window.end;
  const nowCell = isShown ? cells.indexOf(undefined, cellsOf({ start: now, end: now }, window, width).start) : -1;
  return cells.map((texture, index): Span => {
    if (texture) return TEXTURES[texture];
    if (index === nowCell) return { text: '│', tone: 'key' };
    return { text: nowCell >= 0 && index > nowCell ? ' ' : '·', tone: 'dim' };
  });
}
