import { Box } from 'ink';
import { formatDuration } from '../../src/base/dates/duration.ts';
import { formatNearDate, formatWeekday } from '../../src/base/dates/format.ts';
import { MINUTE, type Range } from '../../src/base/range.ts';
import { joined } from '../../src/base/text/text.ts';
import { urgencyOf } from '../../src/features/planning/model/next.ts';
import { formatDue, formatEstimate, formatTags } from '../../src/features/planning/words.ts';
import { allocationText } from '../../src/features/proof/words.ts';
import { typeLabel } from '../../src/format/task.ts';
import type { Task } from '../../src/model/records/task.ts';
import type { Period } from '../../src/model/records/time.ts';
import { type Estimate, overrunOf } from '../../src/model/reports/estimate.ts';
import { plainFieldsOf } from '../../src/model/tasks/edit.ts';
import { progressOf } from '../../src/model/tasks/item.ts';
import type { TaskState } from '../../src/model/tasks/tree.ts';
import { uprightBars } from '../charts/bars.ts';
import { Chart } from '../charts/Chart.tsx';
import { Link } from '../ui/Link.tsx';
import { Cell, Column, Fill, Row, type Size } from '../ui/layout.tsx';
import { type Fact, Heading, StateMark } from '../ui/marks.tsx';
import { type Entry, fixedEntry, ScrollList } from '../ui/ScrollList.tsx';
import { Paragraph, Text } from '../ui/Text.tsx';
import { wrap } from '../ui/text-width.ts';
import type { Tone } from '../ui/theme.ts';
import { type GapRow, gapEntry, itemEntry, periodEntry } from './entries.tsx';

export interface DetailProps {
  readonly task: Task;
  readonly folders: readonly string[];
  readonly state: TaskState;
  readonly status: string;
  readonly seconds: number;
  /** With the time in which the person was on other work. */
  readonly totalSeconds?: number;
  readonly estimate?: Estimate;
  /** Its own, and its folders'. */
  readonly budgets?: readonly Fact[];
  readonly dates: string;
  readonly sessions: readonly string[];
  /** Newest first. */
  readonly periods: readonly Period[];
  /** There are more than those. */
  readonly hasOlderPeriods?: boolean;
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

const LABEL_WIDTH = 10;

function Plan({
  task,
  seconds,
  totalSeconds = 0,
  estimate,
  budgets = [],
  now,
  width,
}: DetailProps & { width: number }) {
  const isLate = task.closedAt === undefined && urgencyOf(task, now) === 'overdue';
  const fields: [string, string | undefined, Tone?][] = [
    [
      'Due',
      task.due && joined(', ', formatNearDate(task.due, now), isLate && formatDue(task, now)),
      isLate ? 'error' : 'plain',
    ],
    ['Planned', task.planned && formatNearDate(task.planned, now)],
    ['Priority', task.priority],
    [
      'Estimate',
      estimate && formatEstimate(estimate, ''),
      estimate && overrunOf(estimate) >= MINUTE ? 'warn' : 'plain',
    ],
    ...budgets.map(({ text, tone }): [string, string, Tone] => ['Budget', text, tone === 'dim' ? 'plain' : tone]),
    ['Tags', formatTags(task)],
    [
      'Total',
      totalSeconds - seconds >= MINUTE ? `${formatDuration(totalSeconds)}, with time on other work` : '',
      'dim',
    ],
  ];
  const rows = fields.flatMap(([label, text, tone]) =>
    text ? (
      <Box key={`${label} ${text}`}>
        <Cell width={LABEL_WIDTH} tone="dim">
          {label}
        </Cell>
        <Paragraph text={text} width={width - LABEL_WIDTH} tone={tone} />
      </Box>
    ) : (
      []
    ),
  );
  return rows.length > 0 && <Column marginTop={1}>{rows}</Column>;
}

function Summary(props: DetailProps & { width: number }) {
  const { task, folders, state, status, seconds, dates, sessions, width } = props;
  const room = width - 3;
  const scope = task.scopes?.at(-1)?.text;
  const facts = joined(' · ', `#${task.id}`, typeLabel(task), folders.join(' › '), dates);
  return (
    <Column paddingLeft={2} paddingRight={1}>
      <Paragraph text={task.title} width={room} maxRows={4} tone="strong" />
      <Paragraph text={facts} width={room} maxRows={3} tone="dim" />
      <Row>
        <Fill>
          <StateMark state={state} />{' '}
          {joined(' · ', state === 'silent' ? status : state, state === 'running' && status)}
        </Fill>
        <Cell tone="strong">{formatDuration(seconds)}</Cell>
      </Row>
      {sessions.length > 0 && <Text tone="dim">{`  ${sessions.join(', ')}`}</Text>}
      <Plan {...props} width={room} />
      {task.forced && <Paragraph text="Closed with unproven items." width={room} tone="warn" />}
      {task.allocation && <Paragraph text={`Allocation: ${allocationText(task)}`} width={room} tone="accent" />}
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
    <Column paddingLeft={2}>
      <Chart rows={uprightBars(totals, 3, each)} />
      <Text tone="dim">{days.map(({ day }) => formatWeekday(day.start).slice(0, letters).padEnd(each)).join('')}</Text>
    </Column>
  );
}

function Child({ title, state, seconds }: DetailProps['contents'][number]) {
  return (
    <Row paddingLeft={2} paddingRight={1}>
      <Fill>
        <StateMark state={state} /> {title}
      </Fill>
      {seconds >= MINUTE && <Cell>{formatDuration(seconds)}</Cell>}
    </Row>
  );
}

function section(title: string, aside: string, entries: Entry[]): Entry[] {
  const heading = (
    <Box marginTop={1}>
      <Heading title={title} aside={aside} />
    </Box>
  );
  return entries.length > 0 ? [fixedEntry(heading), ...entries] : [];
}

export function detailEntries(props: DetailProps, width: number): Entry[] {
  const { task, periods, gaps, days, contents, now } = props;
  const recent = days.reduce((total, { seconds }) => total + seconds, 0);
  const items = task.items.map((item) => itemEntry({ task, item }, width));
  const gapRows = gaps.map((gap) => gapEntry(task.id, gap, now));
  const chart = recent > 0 ? [fixedEntry(<DayChart days={days} width={width} />)] : [];
  const children = contents.map((child): Entry => ({ render: () => <Child {...child} /> }));
  const periodRows = periods.map((period) => periodEntry(task.id, period, now, width));
  return [
    { key: 'top', render: () => <Summary {...props} width={width} /> },
    ...section('Items', progressOf(task), items),
    ...section('Gaps', '', gapRows),
    ...section(`Last ${days.length} days`, formatDuration(recent), chart),
    ...section('Inside', '', children),
    ...section('Periods', `${periods.length}${props.hasOlderPeriods ? '+' : ''}`, periodRows),
  ];
}

export function Detail({ width, height, selected, ...props }: DetailProps & Size & { selected?: string }) {
  return <ScrollList entries={detailEntries(props, width)} selected={selected} width={width} height={height} />;
}
