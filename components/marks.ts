import type { TaskState } from '../src/core/tasks/tree.ts';
import { lengthOf, type Range } from '../src/core/time/range.ts';
import type { TimeSource } from '../src/core/time/source.ts';
import { STATE_GLYPHS } from '../src/format/task.ts';
import { type Line, type Span, span } from './line.ts';
import type { Role } from './theme.ts';

const STATE_ROLES: Record<TaskState, Role> = {
  running: 'running',
  silent: 'warn',
  paused: 'paused',
  idle: 'dim',
  closed: 'dim',
  folder: 'dim',
};

/** A silence that needs no answer, such as a night, is marked quietly. */
export const stateMark = (state: TaskState, quiet = false): Span =>
  span(STATE_GLYPHS[state], quiet && state === 'silent' ? 'dim' : STATE_ROLES[state]);

export type Texture = TimeSource | 'gap' | 'quiet gap';

/** Where two meet in one cell equally, the earlier here wins. */
const TEXTURES: Record<Texture, [string, Role]> = {
  observed: ['█', 'running'],
  credited: ['▓', 'credited'],
  held: ['▓', 'manual'],
  manual: ['▒', 'manual'],
  imported: ['▒', 'accent'],
  tail: ['▄', 'running'],
  gap: ['░', 'warn'],
  'quiet gap': ['░', 'dim'],
};
const RANK = Object.keys(TEXTURES);

export const textureMark = (texture: Texture, width = 1): Span =>
  span(TEXTURES[texture][0].repeat(width), TEXTURES[texture][1]);

/** For a list, where full blocks would run together from row to row. */
export const listMark = (texture: Texture): Span =>
  texture === 'observed' ? span('▆', 'running') : textureMark(texture);

export interface Stroke extends Range {
  readonly texture: Texture;
}

/** The cells that a range covers when `window` is drawn `width` cells wide: always at least one. */
export function cellsOf(range: Range, window: Range, width: number): Range {
  const cell = (at: number) => ((at - window.start) * width) / lengthOf(window);
  const start = Math.max(0, Math.min(width - 1, Math.round(cell(range.start))));
  return { start, end: Math.max(start + 1, Math.min(width, Math.round(cell(range.end)))) };
}

/** A stretch of time as a row of cells, with a mark where now is. */
export function band(strokes: readonly Stroke[], window: Range, width: number, now?: number): Line {
  const cells = new Array<Texture | undefined>(Math.max(0, width)).fill(undefined);
  for (const stroke of strokes.toSorted((a, b) => RANK.indexOf(b.texture) - RANK.indexOf(a.texture))) {
    if (stroke.end <= window.start || stroke.start >= window.end) continue;
    const { start, end } = cellsOf(stroke, window, width);
    cells.fill(stroke.texture, start, end);
  }
  const isShown = now !== undefined && now >= window.start && now < window.end;
  const nowCell = isShown ? cells.indexOf(undefined, cellsOf({ start: now, end: now }, window, width).start) : -1;
  const line: Span[] = [];
  cells.forEach((texture, index) => {
    const mark = texture
      ? textureMark(texture)
      : index === nowCell
        ? span('│', 'key')
        : span(nowCell >= 0 && index > nowCell ? ' ' : '·', 'dim');
    const last = line.at(-1);
    if (last?.role === mark.role) line[line.length - 1] = span(last.text + mark.text, mark.role);
    else line.push(mark);
  });
  return line;
}

const LEVELS = ' ▁▂▃▄▅▆▇█';

/** Upright bars, `height` rows tall and `each` cells wide, spaced where there is room. */
export function columns(values: readonly number[], height: number, each: number): Line[] {
  const most = Math.max(1, ...values);
  const eighths = values.map((value) => (value > 0 ? Math.max(1, Math.round((value * height * 8) / most)) : 0));
  return Array.from({ length: height }, (_, row) =>
    eighths.map((level) => {
      const glyph = LEVELS[Math.max(0, Math.min(8, level - 8 * (height - 1 - row)))] as string;
      const isEmptyFloor = level === 0 && row === height - 1;
      return span(
        (isEmptyFloor ? '·' : glyph).repeat(isEmptyFloor ? 1 : Math.max(1, each - 1)).padEnd(each),
        isEmptyFloor ? 'dim' : 'running',
      );
    }),
  );
}
