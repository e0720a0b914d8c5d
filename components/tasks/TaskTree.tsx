import { Box } from 'ink';
import { createContext, memo, useContext } from 'react';
import { formatDuration } from '../../src/base/dates/duration.ts';
import { deepEqual } from '../../src/base/equal.ts';
import { MINUTE } from '../../src/base/range.ts';
import type { TaskState } from '../../src/model/tasks/tree.ts';
import { Cell, Fill, Row, type Size } from '../ui/layout.tsx';
import { type Fact, FactLine, factsWidth, Pointer, StateMark } from '../ui/marks.tsx';
import { type Entry, ScrollList } from '../ui/ScrollList.tsx';
import { Text } from '../ui/Text.tsx';
import { intoRows, textWidth } from '../ui/text-width.ts';
import type { Tone } from '../ui/theme.ts';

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
  /** Where the task is, in a list that is no tree. */
  readonly folder?: string;
  /** Its plan. These are always shown: after the title if they fit there, and otherwise under it. */
  readonly facts?: readonly Fact[];
  /** A silence or gap that wants an answer, from the fullest wording to the shortest. */
  readonly alert: readonly string[];
  readonly isSelected: boolean;
  readonly isMarked?: boolean;
}

/** From this width a row has its type, items and dates in columns. */
const ROOMY = 66;
const MOST_FACT_ROWS = 3;
const COLUMNS = ['folder', 'type', 'progress', 'dates'] as const;

/** The width of each column. One that no row on the screen needs has none. */
type Columns = Readonly<Record<(typeof COLUMNS)[number] | 'total', number>>;

interface RowProps {
  readonly row: TaskRow;
  readonly width: number;
  readonly columns: Columns;
}

const indentOf = ({ depth }: TaskRow, width: number) => Math.min(2 * depth, depth + 2, Math.floor(width / 4));

const baseTone = (row: TaskRow): Tone => (row.state === 'closed' ? 'dim' : row.isFolder ? 'strong' : 'plain');

const totalOf = ({ seconds, state }: TaskRow) =>
  seconds >= MINUTE || state === 'running' ? formatDuration(seconds) : '';

interface Note {
  readonly text: string;
  readonly width: number;
  readonly align?: 'right';
}

/** What may stand before the total, the last to give way last. */
function notesOf({ row, width, columns }: RowProps): Note[] {
  if (width < ROOMY - 1) {
    // Beside a plan, a folder's dates would read as a part of it.
    const text = row.folder || (row.isFolder ? !row.facts?.length && row.dates : row.progress);
    return text ? [{ text, width: textWidth(text) }] : [];
  }
  return COLUMNS.filter((name) => columns[name] > 0).map((name) =>
    name === 'type' || name === 'folder'
      ? { text: row[name] ?? '', width: columns[name] }
      : { text: row[name], width: columns[name] + 1, align: 'right' },
  );
}

/** Shares out a row. The title comes first, then the total, the plan, the alert and the notes. */
function arrange(props: RowProps) {
  const { row, width, columns } = props;
  const { facts = [] } = row;
  const total = totalOf(row);
  const margin = indentOf(row, width) + 4;
  let spare = width - margin - textWidth(row.title) - (total ? total.length + 1 : 0);
  const take = (cells: number) => {
    const fits = cells <= spare;
    if (fits) spare -= cells;
    return fits;
  };
  const isInline = facts.length > 0 && take(factsWidth(facts) + 2);
  const alert = row.alert.find((text) => take(textWidth(text) + 2));
  // With little room, a folder's name may stand where there is no total.
  const totalColumn = !total && row.folder && width < ROOMY - 1 ? 0 : columns.total;
  const isAligned = totalColumn > 0 && take(total ? totalColumn - total.length : totalColumn + 1);
  const notes = (isAligned || totalColumn === 0) && take(1) ? notesOf(props) : [];
  return {
    margin,
    total,
    totalWidth: isAligned ? totalColumn : total.length,
    beside: [...(isInline ? facts : []), ...(alert ? [{ text: alert, tone: 'warn' as const }] : [])],
    notes: notes.slice(notes.findLastIndex((note) => !take(note.width + 1)) + 1),
    below: isInline ? [] : intoRows(facts, ({ text }) => textWidth(text), width - margin).slice(0, MOST_FACT_ROWS),
  };
}

function Glyph({ row }: { row: TaskRow }) {
  if (!row.isFolder) return <StateMark state={row.state} isQuiet={row.alert.length === 0} />;
  return <Text tone={row.isFolded && row.isLive ? 'running' : 'dim'}>{row.isFolded ? '▸' : '▾'}</Text>;
}

/** Moving the cursor changes two rows, and only those are rendered again. */
const TaskRows = memo((props: RowProps) => {
  const { row, width } = props;
  const { margin, total, totalWidth, beside, notes, below } = arrange(props);
  return (
    <>
      <Row width={width}>
        <Fill>
          <Pointer isSelected={row.isSelected} isMarked={row.isMarked} />
          {' '.repeat(margin - 4)}
          <Glyph row={row} />{' '}
          <Text tone={row.isSelected ? 'key' : row.isMarked ? 'manual' : baseTone(row)}>{row.title}</Text>
          {beside.length > 0 && '  '}
          {beside.length > 0 && <FactLine facts={beside} />}
        </Fill>
        {notes.map(({ text, ...cell }, place) => (
          <Cell key={place} {...cell} tone="dim">
            {text}
          </Cell>
        ))}
        {totalWidth > 0 && (
          <Cell width={totalWidth} align="right" tone={row.isLive ? 'running' : baseTone(row)}>
            {total}
          </Cell>
        )}
      </Row>
      {below.map((facts, place) => (
        <Box key={place} width={width} paddingLeft={margin}>
          <FactLine facts={facts} />
        </Box>
      ))}
    </>
  );
}, deepEqual);

/** Gives the entry of each of these rows, with their columns in line. */
export function taskEntries(rows: readonly TaskRow[], width: number): (row: TaskRow) => Entry {
  const widest = (text: (row: TaskRow) => string, most: number) =>
    Math.min(most, Math.max(0, ...rows.map((row) => textWidth(text(row)))));
  const total = widest(totalOf, 12);
  const columns = {
    total: total && Math.max(7, total) + Number(width >= ROOMY),
    folder: widest((row) => row.folder ?? '', 24),
    dates: widest((row) => row.dates, 17),
    type: widest((row) => row.type, 8),
    progress: widest((row) => row.progress, 9),
  };
  return (row) => ({ key: String(row.id), render: () => <TaskRows row={row} width={width - 1} columns={columns} /> });
}

/** A few words on each budget, by the id of the task that sets it. */
export const BudgetsContext = createContext<ReadonlyMap<number, Fact>>(new Map());

/** Takes only the rows that can be on the screen. */
export function TaskTree({ rows, ...size }: Size & { rows: readonly TaskRow[] }) {
  const selected = rows.find(({ isSelected }) => isSelected)?.id.toString();
  const budgets = useContext(BudgetsContext);
  const shown = rows.map((row) => {
    const budget = budgets.get(row.id);
    return budget ? { ...row, facts: [budget, ...(row.facts ?? [])] } : row;
  });
  return <ScrollList entries={shown.map(taskEntries(shown, size.width))} selected={selected} {...size} />;
}
