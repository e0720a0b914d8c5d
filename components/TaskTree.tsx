import { Box } from 'ink';
import { memo } from 'react';
import { deepEqual } from '../src/core/equal.ts';
import type { TaskState } from '../src/core/tasks/tree.ts';
import { formatDuration } from '../src/format/duration.ts';
import { joined } from '../src/format/text.ts';
import { Cell, Fill, Pane, Row, type Size } from './layout.tsx';
import { Pointer, StateMark } from './marks.tsx';
import { Text } from './Text.tsx';
import { firstThatFits, textWidth } from './text-width.ts';
import type { Tone } from './theme.ts';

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

interface RowProps {
  readonly row: TaskRow;
  readonly width: number;
  /** The width of each column. One that no row on the screen needs has none. */
  readonly columns: Readonly<Record<'type' | 'progress' | 'dates' | 'total', number>>;
}

const indentOf = ({ depth }: TaskRow, width: number) => Math.min(2 * depth, depth + 2, Math.floor(width / 4));

/** What is left of a row after the pointer, the indent and the mark. */
const roomIn = (row: TaskRow, width: number) => width - indentOf(row, width) - 4;

const baseTone = (row: TaskRow): Tone => (row.state === 'closed' ? 'dim' : row.isFolder ? 'strong' : 'plain');
const totalTone = (row: TaskRow): Tone => (row.isLive ? 'running' : row.seconds === 0 ? 'dim' : baseTone(row));

/** The fullest wording that leaves the title enough room. */
const alertIn = (row: TaskRow, room: number): string =>
  firstThatFits(room - textWidth(row.title) - 1, ...row.alert.map((text) => ` ${text} `));

function Title({ row, width }: Omit<RowProps, 'columns'>) {
  return (
    <Text>
      <Pointer isSelected={row.isSelected} />
      {' '.repeat(indentOf(row, width))}
      {row.isFolder ? (
        <Text tone={row.isFolded && row.isLive ? 'running' : 'dim'}>{row.isFolded ? '▸' : '▾'}</Text>
      ) : (
        <StateMark state={row.state} isQuiet={row.alert.length === 0} />
      )}{' '}
      <Text tone={row.isSelected ? 'key' : baseTone(row)}>{row.title}</Text>
    </Text>
  );
}

/** For a long title, the total first gives up its column, and then the alert and the note go. */
function NarrowRow({ row, width, columns }: RowProps) {
  const total = formatDuration(row.seconds);
  const alert = alertIn(row, roomIn(row, width) - columns.total - 1);
  const note = row.isFolder ? row.dates : alert ? '' : row.progress;
  const extras = joined(' ', alert, note);
  const titleRoom = (totalWidth: number) => roomIn(row, width) - textWidth(extras) - totalWidth - 2;
  const isAligned = titleRoom(columns.total) >= textWidth(row.title);
  const leastTitle = alert ? 4 : Math.min(textWidth(row.title), row.isFolder ? 4 : LEAST_TITLE);
  const hasExtras = extras !== '' && (isAligned || titleRoom(total.length) >= leastTitle);
  return (
    <Row width={width}>
      <Fill>
        <Title row={row} width={width} />
      </Fill>
      {hasExtras && alert && <Cell tone="alert">{alert}</Cell>}
      {hasExtras && note && <Cell tone="dim">{note}</Cell>}
      <Cell width={hasExtras && isAligned ? columns.total : undefined} align="right" tone={totalTone(row)}>
        {total}
      </Cell>
    </Row>
  );
}

function WideRow({ row, width, columns }: RowProps) {
  const taken = Object.values(columns).reduce((sum, column) => sum + (column && column + 2), -1);
  const alert = alertIn(row, roomIn(row, width) - taken);
  return (
    <Row width={width}>
      <Box flexGrow={1} flexBasis={0} columnGap={1}>
        <Title row={row} width={width} />
        {alert && (
          <Box flexShrink={0}>
            <Text tone="alert">{alert}</Text>
          </Box>
        )}
      </Box>
      <Box columnGap={2} flexShrink={0}>
        {(['type', 'progress', 'dates'] as const)
          .filter((name) => columns[name] > 0)
          .map((name) => (
            <Cell key={name} width={columns[name]} align={name === 'type' ? undefined : 'right'} tone="dim">
              {row[name]}
            </Cell>
          ))}
        <Cell width={columns.total} align="right" tone={totalTone(row)}>
          {formatDuration(row.seconds)}
        </Cell>
      </Box>
    </Row>
  );
}

/** Moving the cursor changes two rows, and only those are rendered again. */
const TreeRow = memo(
  ({ isWide, ...props }: RowProps & { isWide: boolean }) =>
    isWide ? <WideRow {...props} /> : <NarrowRow {...props} />,
  deepEqual,
);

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
  return (
    <Pane width={width} height={height}>
      {rows.map((row) => (
        <TreeRow key={row.id} row={row} width={width - 1} columns={columns} isWide={width >= ROOMY} />
      ))}
    </Pane>
  );
}
