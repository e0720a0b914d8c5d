import { Box } from 'ink';
import { formatDuration } from '../../src/base/dates/duration.ts';
import { formatWeekday } from '../../src/base/dates/format.ts';
import { MINUTE, type Range } from '../../src/base/range.ts';
import { joined } from '../../src/base/text/text.ts';
import { typeLabel } from '../../src/format/task.ts';
import type { Item } from '../../src/model/records/item.ts';
import type { Task } from '../../src/model/records/task.ts';
import type { Period } from '../../src/model/records/time.ts';
import { plainFieldsOf } from '../../src/model/tasks/edit.ts';
import { progressOf } from '../../src/model/tasks/item.ts';
import type { TaskState } from '../../src/model/tasks/tree.ts';
import { uprightBars } from '../charts/bars.ts';
import type { Span } from '../ui/Line.tsx';
import { Line, Lines, span } from '../ui/Line.tsx';
import { Link } from '../ui/Link.tsx';
import { Cell, Column, Fill, Row, type Size } from '../ui/layout.tsx';
import { Heading, Mark, STATE_MARKS } from '../ui/marks.tsx';
import { thingSpans } from '../ui/rows.tsx';
import type { ScrollColumn } from '../ui/ScrollList.tsx';
import { COLUMN_GAP, type Entry, fixedEntry, ScrollColumns } from '../ui/ScrollList.tsx';
import { Paragraph, Text } from '../ui/Text.tsx';
import { wrap } from '../ui/text-width.ts';
import { type GapRow, gapEntry, itemEntry, periodEntry } from './entries.tsx';

export interface DetailProps {
  readonly task: Task;
  readonly folders: readonly string[];
  readonly mark: Span;
  readonly status: string;
  readonly seconds: number;
  readonly facts: readonly DetailFact[];
  /** The runs, quotes and results of the selected item. */
  proofOf(item: Item): readonly string[];
  readonly dates: string;
  readonly sessions: readonly string[];
  /** Newest first. */
  readonly periods: readonly Period[];
  /** Older periods exist, and are not in `periods`. */
  readonly hasMorePeriods?: boolean;
  readonly gaps: readonly GapRow[];
  /** The person's own time on each of the last days. */
  readonly days: readonly { readonly day: Range; readonly seconds: number }[];
  /** For a folder, what is directly inside it. */
  readonly contents: readonly { readonly title: string; readonly state: TaskState; readonly seconds: number }[];
  readonly now: number;
}

const NOTE_ROWS = 12;

function Note({ text, width }: { text: string; width: number }) {
  const rows = text.split(/\r?\n/, NOTE_ROWS).flatMap((line) => wrap(line.slice(0, 1000), width));
  return (
    <Column marginTop={1}>
      {rows.slice(0, NOTE_ROWS).map((row, place) => (
        <Text key={place}>{row || ' '}</Text>
      ))}
    </Column>
  );
}

/** The optional texts of the field table that this task has. A note and a link need no label. */
function OptionalFields({ task, width }: { task: Task; width: number }) {
  return plainFieldsOf(task).map(({ field: { name, label }, text }) => {
    if (name === 'note') return <Note key={name} text={text} width={width} />;
    if (name === 'link')
      return wrap(text, width)
        .slice(0, 3)
        .map((row, place) => (
          <Link key={`link ${place}`} url={text} tone="accent">
            {row}
          </Link>
        ));
    return <Paragraph key={name} text={`${label}: ${text}`} width={width} maxRows={3} />;
  });
}

/** A row of the task's facts. */
export interface DetailFact extends Span {
  readonly label: string;
}

const LABEL_WIDTH = 10;

const Facts = ({ facts, width }: { facts: readonly DetailFact[]; width: number }) =>
  facts.length > 0 && (
    <Column marginTop={1}>
      {facts.map(({ label, text, tone }, place) => (
        <Box key={place}>
          <Cell width={LABEL_WIDTH} tone="dim">
            {label}
          </Cell>
          <Paragraph text={text} width={width - LABEL_WIDTH} tone={tone} />
        </Box>
      ))}
    </Column>
  );

function Overview(props: DetailProps & { width: number }) {
  const { task, folders, mark, status, seconds, dates, sessions, width } = props;
  const room = width - 2;
  const scope = task.scopes?.at(-1)?.text;
  const facts = joined(' · ', `#${task.id}`, typeLabel(task), folders.join(' › '), dates);
  return (
    <Column paddingLeft={1} paddingRight={1}>
      <Paragraph text={task.title} width={room} maxRows={4} tone="strong" />
      <Paragraph text={facts} width={room} maxRows={3} tone="dim" />
      <Row>
        <Fill>
          <Mark {...mark} /> {status}
        </Fill>
        <Cell tone="strong">{formatDuration(seconds)}</Cell>
      </Row>
      {sessions.length > 0 && <Text tone="dim">{`  ${sessions.join(', ')}`}</Text>}
      <Facts facts={props.facts} width={room} />
      {task.forced && <Paragraph text="Closed with unproven items." width={room} tone="warn" />}
      {scope && (
        <Box marginTop={1}>
          <Paragraph text={`Scope: ${scope}`} width={room} maxRows={8} />
        </Box>
      )}
      <OptionalFields task={task} width={room} />
    </Column>
  );
}

function DayChart({ days, width }: Pick<DetailProps, 'days'> & { width: number }) {
  const each = Math.max(1, Math.min(4, Math.floor((width - 3) / days.length)));
  const letters = Math.min(2, Math.max(1, each - 1));
  const totals = days.map(({ seconds }) => seconds);
  return (
    <Column paddingLeft={1}>
      <Lines rows={uprightBars(totals, 3, each)} />
      <Text tone="dim">{days.map(({ day }) => formatWeekday(day.start).slice(0, letters).padEnd(each)).join('')}</Text>
    </Column>
  );
}

const childSpans = ({ title, state, seconds }: DetailProps['contents'][number], width: number) =>
  thingSpans(
    { mark: STATE_MARKS[state], name: span(title), figures: [span(seconds >= MINUTE ? formatDuration(seconds) : '')] },
    width,
  );

const BLANK_ROW = fixedEntry(<Line spans={[]} />);

const section = (title: string, aside: string, entries: Entry[]): Entry[] =>
  entries.length > 0 ? [BLANK_ROW, fixedEntry(<Heading title={title} aside={aside} />), ...entries] : [];

/** What the task is, and its items. */
function workEntries(props: DetailProps, width: number): Entry[] {
  const { task, proofOf } = props;
  const items = task.items.map((item) => itemEntry({ task, item }, width, proofOf));
  return [
    { key: 'top', render: () => <Overview {...props} width={width} /> },
    ...section('Items', progressOf(task), items),
  ];
}

/** Where its time went. */
function timeEntries(
  { task, periods, hasMorePeriods, gaps, days, contents, now }: DetailProps,
  width: number,
): Entry[] {
  const recent = days.reduce((total, { seconds }) => total + seconds, 0);
  const gapRows = gaps.map((gap) => gapEntry(task.id, gap, now, width));
  const chart = recent > 0 ? [fixedEntry(<DayChart days={days} width={width} />)] : [];
  const children = contents.map((child) => fixedEntry(<Line spans={childSpans(child, width)} />));
  const periodRows = periods.map((period) => periodEntry(task.id, period, now, width));
  return [
    ...section('Gaps', '', gapRows),
    ...section(`Last ${days.length} days`, formatDuration(recent), chart),
    ...section('Inside', '', children),
    ...section('Periods', `${periods.length}${hasMorePeriods ? '+' : ''}`, periodRows),
  ];
}

/** From this width the time stands beside the rest. */
const TWO_COLUMNS = 100;

export function detailColumns(props: DetailProps, width: number): ScrollColumn[] {
  if (width < TWO_COLUMNS) return [{ width, entries: [...workEntries(props, width), ...timeEntries(props, width)] }];
  const half = Math.floor((width - COLUMN_GAP) / 2);
  return [
    { width: half, entries: workEntries(props, half) },
    { width: half, entries: timeEntries(props, half).slice(1) },
  ];
}

export function Detail({ width, height, selected, ...props }: DetailProps & Size & { selected?: string }) {
  return <ScrollColumns columns={detailColumns(props, width)} selected={selected} height={height} />;
}
