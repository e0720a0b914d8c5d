import { Box } from 'ink';
import type { TaskState } from '../src/core/tasks/tree.ts';
import type { Range } from '../src/core/time/range.ts';
import { formatTime } from '../src/format/date.ts';
import { formatDuration } from '../src/format/duration.ts';
import { joined, plural } from '../src/format/text.ts';
import { band, type Stroke } from './charts/band.ts';
import { Chart } from './charts/Chart.tsx';
import { Cell, Fill, Pane, Row, type Size } from './layout.tsx';
import { StateMark } from './marks.tsx';
import { Text } from './Text.tsx';
import { firstThatFits, textWidth } from './text-width.ts';

export interface HeaderProps {
  /** The task of the session that the keys act for. */
  readonly task?: {
    readonly title: string;
    readonly folders: readonly string[];
    readonly state: TaskState;
    readonly seconds: number;
    /** Such as "14m left" or "silent 3h 30m". */
    readonly status: string;
    readonly isHighlighted: boolean;
  };
  readonly session: string;
  readonly isPinned: boolean;
  readonly today: number;
  readonly week: number;
  readonly gaps: number;
  /** The tasks that cannot go on until the person acts. They get a row of their own. */
  readonly waiting?: readonly { readonly title: string; readonly why: string }[];
  /** Each gets a row of its own. */
  readonly remarks?: readonly string[];
  readonly strip: { readonly window: Range; readonly strokes: readonly Stroke[]; readonly now: number };
}

type RowProps = HeaderProps & { readonly width: number };

function Title({ task }: RowProps) {
  if (!task) return <Text tone="dim">○ No task</Text>;
  return (
    <Row>
      <Fill>
        <StateMark state={task.state} isQuiet={!task.isHighlighted} /> <Text tone="strong">{task.title}</Text>
      </Fill>
      <Cell tone={task.state === 'running' ? 'live' : 'strong'}>{formatDuration(task.seconds)}</Cell>
    </Row>
  );
}

/** The folders get what room the session and its status leave. */
function Whereabouts({ task, session, isPinned, width }: RowProps) {
  const name = joined(' ', session, isPinned && '(pinned)');
  const room = width - 5 - textWidth(joined(' · ', name, task?.status));
  const folders = task?.folders ?? [];
  const path = room >= 3 ? firstThatFits(room, folders.join(' › '), folders.at(-1) ?? '') : '';
  return (
    <Box paddingLeft={2}>
      {path && (
        <Cell tone="dim" width={Math.min(room, textWidth(path))}>
          {path}
        </Cell>
      )}
      <Fill>
        {path && <Text tone="dim"> · </Text>}
        <Text tone={isPinned ? 'accent' : 'dim'}>{name}</Text>
        {task?.status && <Text tone="dim"> · </Text>}
        <Text tone={task?.isHighlighted ? 'warn' : 'dim'}>{task?.status}</Text>
      </Fill>
    </Box>
  );
}

function Totals({ today, week, gaps, width }: RowProps) {
  const [todayText, weekText] = [formatDuration(today), formatDuration(week)];
  const room = width - `today ${todayText}  week ${weekText} `.length;
  const count = plural(gaps, 'gap');
  const badge = gaps > 0 ? firstThatFits(room, ` ! ${count} `, ` ${count} `, `!${gaps}`) : '';
  return (
    <Row>
      <Fill>
        <Text tone="dim">today</Text> {todayText}
        {room - badge.length > 1 ? '   ' : '  '}
        <Text tone="dim">week</Text> {weekText}
      </Fill>
      {badge && <Cell tone="alert">{badge}</Cell>}
    </Row>
  );
}

function DayStrip({ strip: { window, strokes, now }, width }: RowProps) {
  const hour = (at: number) => formatTime(at).slice(0, 2);
  return (
    <Row>
      <Text tone="dim">{hour(window.start)}</Text>
      <Chart rows={[band(strokes, window, width - 6, now)]} />
      <Text tone="dim">{hour(window.end).replace('00', '24')}</Text>
    </Row>
  );
}

const WAITS = ' waits for you ';

function Waiting({ waiting = [], width }: RowProps) {
  const [first, ...others] = waiting;
  if (!first) return null;
  const hasRoomForWhy = textWidth(`${WAITS} ${first.title} · ${first.why}`) <= width - 4;
  return (
    <Row>
      <Fill>
        <Text tone="alert">{WAITS}</Text> {first.title}
        {hasRoomForWhy && <Text tone="dim"> · {first.why}</Text>}
      </Fill>
      {others.length > 0 && <Cell tone="dim">+{others.length}</Cell>}
    </Row>
  );
}

export function Header({ width, height, ...header }: HeaderProps & Size) {
  const { waiting = [], remarks = [] } = header;
  const props = { ...header, width: width - 2 };
  const byImportance = [
    'title',
    ...(waiting.length > 0 ? ['waiting'] : []),
    ...remarks,
    'totals',
    'whereabouts',
    'strip',
  ];
  const fits = (row: string) => byImportance.slice(0, height).includes(row);
  return (
    <Pane width={width} height={height} paddingX={1}>
      <Title {...props} />
      {fits('whereabouts') && <Whereabouts {...props} />}
      {fits('totals') && <Totals {...props} />}
      {fits('strip') && <DayStrip {...props} />}
      {fits('waiting') && <Waiting {...props} />}
      {remarks.filter(fits).map((remark) => (
        <Text key={remark} tone="warn">
          {remark}
        </Text>
      ))}
    </Pane>
  );
}
