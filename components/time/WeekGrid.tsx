import { fromUnixTime, isWeekend } from 'date-fns';
import { useContext } from 'react';
import { formatWeekday } from '../../src/base/dates/format.ts';
import type { Range } from '../../src/base/range.ts';
import { MINUTE } from '../../src/base/range.ts';
import type { ClickTarget, Point } from '../ui/Clickable.tsx';
import { Clickable } from '../ui/Clickable.tsx';
import type { Span } from '../ui/Line.tsx';
import { dim, Lines, span } from '../ui/Line.tsx';
import type { Size } from '../ui/layout.tsx';
import type { ThingRow } from '../ui/rows.tsx';
import { HasCursorContext, thingSpans } from '../ui/rows.tsx';
import { AnchorContext, middleOf, scrollOffset } from '../ui/scroll.ts';
import { firstThatFits } from '../ui/text-width.ts';
import { ThemeContext } from '../ui/theme.ts';

export interface GridRow extends Pick<ThingRow, 'depth' | 'mark' | 'name'> {
  readonly key: string;
  /** For each day of the week. */
  readonly seconds: readonly number[];
  /** What its agents cost that week. */
  readonly cost?: string;
}

export interface WeekGridProps {
  readonly title: string;
  readonly days: readonly Range[];
  readonly now: number;
  /** The first is the sum of the days, and stays while the others scroll. */
  readonly rows: readonly GridRow[];
  readonly selected?: string;
  /** The place of the selected day in `days`. */
  readonly day: number;
}

/** From this width a cell has hours and minutes. Below it, hours with one decimal. */
const ROOMY = 66;
const SHORTEST_LABEL = 11;

function cellText(seconds: number, isRoomy: boolean): string {
  const minutes = Math.floor(seconds / MINUTE);
  if (minutes === 0) return '·';
  if (isRoomy) return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, '0')}`;
  return minutes < 597 ? Math.max(0.1, minutes / 60).toFixed(1) : String(Math.round(minutes / 60));
}

/** The days on show: an empty weekend is left out, and in a very narrow pane, those furthest from the cursor. */
function shownDays({ days, rows, day }: WeekGridProps, most: number): number[] {
  const wanted = days.flatMap(({ start }, index) =>
    index === day ||
    most > 8 ||
    !isWeekend(fromUnixTime(start)) ||
    rows.some(({ seconds }) => (seconds[index] ?? 0) >= MINUTE)
      ? index
      : [],
  );
  const first = scrollOffset(wanted.indexOf(day), wanted.length, most);
  return wanted.slice(first, first + most);
}

export function WeekGrid({ width, height, ...grid }: WeekGridProps & Size) {
  const { title, days, now, rows, selected, day } = grid;
  const isRoomy = width >= ROOMY;
  const cell = isRoomy ? 6 : 4;
  const most = Math.max(1, Math.floor((width - 1 - SHORTEST_LABEL) / cell));
  const shown = shownDays(grid, most);
  const hasSum = shown.length < most;
  const costWidth = isRoomy ? Math.max(...rows.map(({ cost }) => (cost ? cost.length + 1 : 0))) : 0;
  const labelWidth = width - cell * (shown.length + Number(hasSum)) - costWidth;
  const costCell = (text = '') => (costWidth > 0 ? [dim(text.padStart(costWidth - 1))] : []);
  const pointed = useContext(HasCursorContext) ? selected : undefined;
  const hasStyles = useContext(ThemeContext).styles !== 'none';

  /** Each cell has a space before it, which a bracket takes where there are no styles. */
  const cells = (texts: readonly Span[], chosen = -1) =>
    [...texts, span('')].flatMap(({ text, tone }, place) => [
      span(hasStyles || chosen < 0 ? ' ' : place === chosen ? '[' : place === chosen + 1 ? ']' : ' '),
      span(text.padStart(text ? cell - 1 : 0), place === chosen ? 'cursor' : tone),
    ]);
  const label = (row: ThingRow, isSelected = false) =>
    thingSpans({ ...row, depth: (row.depth ?? 0) / (isRoomy ? 1 : 2) }, labelWidth, isSelected);
  const rowSpans = (row: GridRow) => {
    const total = row.seconds.reduce((sum, seconds) => sum + seconds, 0);
    const figures = [...shown.map((index) => row.seconds[index] ?? 0), ...(hasSum ? [total] : [])];
    const texts = figures.map((seconds) => span(cellText(seconds, isRoomy), seconds < MINUTE ? 'dim' : row.name.tone));
    return [
      ...label(row, row.key === pointed),
      ...cells(texts, row.key === pointed ? shown.indexOf(day) : -1),
      ...costCell(row.cost),
    ];
  };
  const dayName = (index: number) => {
    const { start = 0, end = 0 } = days[index] ?? {};
    const name = formatWeekday(start).slice(0, 2) + (isRoomy ? ` ${fromUnixTime(start).getDate()}` : '');
    return span(name, start <= now && now < end ? 'accent' : 'dim');
  };
  const name = span(firstThatFits(labelWidth - 2, `‹ ${title} ›`, title), 'strong');
  const heading = [
    ...label({ name }),
    ...cells([...shown.map(dayName), ...(hasSum ? [dim('Sum')] : [])]),
    ...costCell('Cost'),
  ];

  const [sums, ...others] = rows;
  const middle = middleOf(
    others.map(({ key }) => key),
    useContext(AnchorContext),
    selected,
  );
  const first = scrollOffset(middle, others.length, height - 2);
  const visible = [...(sums ? [sums] : []), ...others.slice(first, first + Math.max(0, height - 2))];
  const targetAt = ({ row, column }: Point): ClickTarget | undefined => {
    const key = visible[row - 1]?.key;
    return key === undefined
      ? undefined
      : { kind: 'stop', key, column: shown[Math.floor((column - labelWidth + 1) / cell)] };
  };
  return (
    <Clickable width={width} target={targetAt}>
      <Lines rows={[heading, ...visible.map(rowSpans)]} />
    </Clickable>
  );
}
