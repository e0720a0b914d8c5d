import { formatTime } from '../../src/base/dates/format.ts';
import { lengthOf, type Range } from '../../src/base/range.ts';
import type { TimeSource } from '../../src/model/records/time.ts';
import type { Span } from '../ui/Line.tsx';
import { dim } from '../ui/Line.tsx';

/** The kinds of time that are drawn differently. A quiet gap needs no answer. */
export type Texture = TimeSource | 'gap' | 'quiet gap';

/** Where two share a cell, the one that is listed first is drawn. */
export const TEXTURES: Record<Texture, Span> = {
  observed: { text: '█', tone: 'running' },
  credited: { text: '▓', tone: 'running' },
  held: { text: '▓', tone: 'running' },
  manual: { text: '▒', tone: 'running' },
  imported: { text: '▒', tone: 'running' },
  tail: { text: '▄', tone: 'running' },
  gap: { text: '░', tone: 'warn' },
  'quiet gap': { text: '░', tone: 'dim' },
};
const RANK = Object.keys(TEXTURES);

/** A range of time, and how to draw it. */
export interface Stroke extends Range {
  readonly texture: Texture;
}

const cellAt = (at: number, window: Range, width: number) =>
  Math.round(((at - window.start) * width) / lengthOf(window));

/** The cell of the mark for now, or -1. It depends on no stroke, so the marks of all lanes make one line. */
function nowCellOf(window: Range, width: number, now?: number): number {
  if (now === undefined || now < window.start || now >= window.end) return -1;
  return Math.min(width - 1, Math.max(1, cellAt(now, window, width)));
}

/** The cells that a range covers when `window` is drawn `width` cells wide: at least one. The past stays left of the mark for now. */
export function cellsOf(range: Range, window: Range, width: number, now?: number): Range {
  const nowCell = nowCellOf(window, width, now);
  const limit = now !== undefined && range.end <= now && nowCell > 0 ? nowCell : width;
  const start = Math.max(0, Math.min(limit - 1, cellAt(range.start, window, width)));
  return { start, end: Math.max(start + 1, Math.min(limit, cellAt(range.end, window, width))) };
}

/** A range of time as a row of cells, with a mark where now is. */
export function band(strokes: readonly Stroke[], window: Range, width: number, now?: number): Span[] {
  const cells = new Array<Texture | undefined>(Math.max(0, width)).fill(undefined);
  for (const stroke of strokes.toSorted((a, b) => RANK.indexOf(b.texture) - RANK.indexOf(a.texture))) {
    if (stroke.end <= window.start || stroke.start >= window.end) continue;
    const { start, end } = cellsOf(stroke, window, width, now);
    cells.fill(stroke.texture, start, end);
  }
  const nowCell = nowCellOf(window, width, now);
  return cells.map((texture, index): Span => {
    if (index === nowCell) return { text: '│', tone: 'key' };
    if (texture) return TEXTURES[texture];
    return { text: nowCell >= 0 && index > nowCell ? ' ' : '·', tone: 'dim' };
  });
}

/** The mark of a kind of time in a list, where full blocks would run together from row to row. */
export const timeMark = (texture: Texture): Span =>
  texture === 'observed' ? { ...TEXTURES.observed, text: '▆' } : TEXTURES[texture];

/** Some hours of a day. */
export interface Strip {
  readonly window: Range;
  readonly strokes: readonly Stroke[];
  readonly now: number;
}

const hourOf = (at: number) => formatTime(at).slice(0, 2);

/** The band between its first hour and its last. */
export const stripSpans = ({ window, strokes, now }: Strip, width: number): Span[] => [
  dim(` ${hourOf(window.start)} `),
  ...band(strokes, window, width - 8, now),
  dim(` ${hourOf(window.end).replace('00', '24')}`),
];
