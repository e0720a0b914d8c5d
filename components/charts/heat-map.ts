import { formatMonth, formatWeekday } from '../../src/base/dates/format.ts';
import { HOUR, type Range } from '../../src/base/range.ts';
import type { Span } from '../ui/Line.tsx';
import { dim } from '../ui/Line.tsx';

const SHADES = ['░', '▒', '▓', '█'];
const HOURS_A_SHADE = 2;
const LABEL = 3;

function shade(seconds: number): Span {
  if (seconds === 0) return dim('· ');
  const level = Math.min(SHADES.length - 1, Math.floor(seconds / (HOURS_A_SHADE * HOUR)));
  return { text: `${SHADES[level]} `, tone: 'running' };
}

/** A column for each week, as many of the latest as fit. `days` begins on the first day of a week. */
export function heatMap(days: readonly { day: Range; seconds: number }[], width: number): Span[][] {
  const weeks = Math.ceil(days.length / 7);
  const shown = days.slice(7 * Math.max(0, weeks - Math.floor((width - LABEL) / 2)));
  let months = ' ';
  shown.forEach(({ day }, index) => {
    const isNew = index % 7 === 0 && formatMonth(day.start) !== formatMonth(shown[index - 7]?.day.start ?? day.start);
    const column = LABEL + (2 * index) / 7;
    if (isNew && column + 3 <= width) months = months.padEnd(column) + formatMonth(day.start);
  });
  const rows = shown
    .slice(0, 7)
    .map(({ day }, weekday) => [
      dim(formatWeekday(day.start).slice(0, 2).padEnd(LABEL)),
      ...shown.filter((_, index) => index % 7 === weekday).map(({ seconds }) => shade(seconds)),
    ]);
  const legend = SHADES.flatMap((text, index): Span[] => [
    { text, tone: 'running' },
    dim(index < 3 ? ` <${HOURS_A_SHADE * (index + 1)}h  ` : ' more'),
  ]);
  return [[dim(months)], ...rows, [dim(' '.repeat(LABEL)), ...legend]];
}
