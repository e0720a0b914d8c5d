import type { Span } from '../ui/Line.tsx';

const LEVELS = ' ▁▂▃▄▅▆▇█';

/** Upright bars, `height` rows tall and `each` cells wide, spaced where there is room. */
export function uprightBars(values: readonly number[], height: number, each: number): Span[][] {
  const most = Math.max(1, ...values);
  const eighths = values.map((value) => (value > 0 ? Math.max(1, Math.round((value * height * 8) / most)) : 0));
  return Array.from({ length: height }, (_, row) =>
    eighths.map((level): Span => {
      if (level === 0 && row === height - 1) return { text: '·'.padEnd(each), tone: 'dim' };
      const glyph = LEVELS[Math.max(0, Math.min(8, level - 8 * (height - 1 - row)))] as string;
      return { text: glyph.repeat(Math.max(1, each - 1)).padEnd(each), tone: 'running' };
    }),
  );
}
