import type { TaskState } from '../src/core/tasks/tree.ts';
import { formatDuration } from '../src/format/duration.ts';
import { Lines, type Size } from './Lines.tsx';
import {
  alignRight,
  dim,
  fit,
  type Line,
  pointer,
  spaces,
  span,
  spread,
  textWidth,
  truncate,
  widthOf,
} from './line.ts';
import { stateMark } from './marks.ts';

export interface TaskRow {
  readonly id: number;
  readonly depth: number;
  readonly title: string;
  readonly type: string;
  readonly state: TaskState;
  readonly isFolder: boolean;
  readonly isFolded: boolean;
  /** A clock is running in it. */
  readonly isLive: boolean;
  readonly seconds: number;
  readonly dates: string;
  readonly progress: string;
  /** A silence or gap that wants an answer, from the fullest wording to the shortest. */
  readonly alert: readonly string[];
  readonly isSelected: boolean;
}

/** From this width every row has its type, items and dates in columns. */
const ROOMY = 66;
const LEAST_TITLE = 12;

function lead(row: TaskRow, width: number): Line {
  const depth = Math.min(2 * row.depth, row.depth + 2, Math.floor(width / 4));
  const mark = row.isFolder
    ? span(row.isFolded ? '▸' : '▾', row.isFolded && row.isLive ? 'running' : 'dim')
    : stateMark(row.state, row.alert.length === 0);
  return [pointer(row.isSelected), spaces(depth), mark, spaces(1)];
}

function title(row: TaskRow): Line {
  const role = row.isSelected ? 'key' : row.state === 'closed' ? 'dim' : row.isFolder ? 'strong' : 'plain';
  return [span(row.title, role)];
}

const total = (row: TaskRow, width: number): Line =>
  alignRight(
    [
      span(
        formatDuration(row.seconds),
        row.isLive
          ? 'running'
          : row.seconds === 0 || row.state === 'closed'
            ? 'dim'
            : row.isFolder
              ? 'strong'
              : 'plain',
      ),
    ],
    width,
  );

/** The fullest wording that leaves the title enough room. */
function alertIn(row: TaskRow, room: number): Line {
  const wordings = row.alert.map((text) => [span(` ${text} `, 'alert')]);
  const fits = (least: number) => wordings.find((each) => room - widthOf(each) - 1 >= least);
  return fits(textWidth(row.title)) ?? wordings.at(-1) ?? [];
}

function narrowRow(row: TaskRow, width: number, totalWidth: number): Line {
  const start = lead(row, width);
  const alert = alertIn(row, width - widthOf(start) - totalWidth - 1);
  const note = row.isFolder ? row.dates : alert.length > 0 ? '' : row.progress;
  const middle = [...alert, ...(note ? [spaces(alert.length), dim(note)] : [])];
  const right = (least: number) => [
    ...middle,
    spaces(middle.length > 0 ? 1 : 0),
    ...total(row, middle.length > 0 ? least : 0),
  ];
  const fits = (least: number, titleWidth: number) => width - widthOf(start) - widthOf(right(least)) - 1 >= titleWidth;
  const least = Math.min(textWidth(row.title), row.isFolder ? 4 : LEAST_TITLE);
  const end = fits(totalWidth, textWidth(row.title))
    ? right(totalWidth)
    : fits(0, alert.length > 0 ? 4 : least)
      ? right(0)
      : total(row, 0);
  return spread([...start, ...title(row)], end, width);
}

interface Columns {
  readonly total: number;
  readonly dates: number;
  readonly type: number;
  readonly progress: number;
}

function roomyRow(row: TaskRow, width: number, columns: Columns): Line {
  const cells = [
    fit([dim(row.type)], columns.type),
    alignRight([dim(row.progress)], columns.progress),
    alignRight([dim(row.dates)], columns.dates),
  ];
  const end = [
    ...cells.flatMap((cell) => (widthOf(cell) > 0 ? [...cell, spaces(2)] : [])),
    ...total(row, columns.total),
  ];
  const start = lead(row, width);
  const room = width - widthOf(start) - widthOf(end) - 1;
  const alert = alertIn(row, room);
  const name =
    alert.length > 0 ? [...truncate(title(row), room - widthOf(alert) - 1), spaces(1), ...alert] : title(row);
  return spread([...start, ...name], end, width);
}

/** Takes only the rows that are on the screen. */
export function TaskTree({ rows, width, height }: Size & { rows: readonly TaskRow[] }) {
  const widest = (text: (row: TaskRow) => string, most: number) =>
    Math.min(most, Math.max(0, ...rows.map((row) => textWidth(text(row)))));
  const columns = {
    total: Math.max(
      7,
      widest((row) => formatDuration(row.seconds), 12),
    ),
    dates: widest((row) => row.dates, 17),
    type: widest((row) => row.type, 8),
    progress: widest((row) => row.progress, 9),
  };
  const lines = rows.map((row) =>
    width >= ROOMY ? roomyRow(row, width - 1, columns) : narrowRow(row, width - 1, columns.total),
  );
  return <Lines lines={lines} width={width} height={height} />;
}
