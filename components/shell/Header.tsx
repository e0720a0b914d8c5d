import { Box } from 'ink';
import { dayOf } from '../../src/base/dates/calendar.ts';
import { formatDuration } from '../../src/base/dates/duration.ts';
import { formatDay } from '../../src/base/dates/format.ts';
import { joined, plural } from '../../src/base/text/text.ts';
import type { TaskState } from '../../src/model/tasks/tree.ts';
import { band } from '../charts/band.ts';
import { Chart } from '../charts/Chart.tsx';
import { DayStrip, type Strip } from '../charts/DayStrip.tsx';
import type { LaneColumns } from '../time/Timeline.tsx';
import { Cell, Fill, Pane, Row, type Size } from '../ui/layout.tsx';
import { StateMark } from '../ui/marks.tsx';
import { Text } from '../ui/Text.tsx';
import { firstThatFits, textWidth } from '../ui/text-width.ts';

export interface HeaderProps {
  /** The task of the session that the keys act for. */
  readonly task?: {
    readonly title: string;
    readonly folders: readonly string[];
    readonly state: TaskState;
    readonly seconds: number;
    /** Such as "stops in 14m". */
    readonly status: string;
    readonly isHighlighted: boolean;
  };
  readonly session: string;
  readonly isPinned: boolean;
  readonly today: number;
  readonly week: number;
  /** The number of questions, however many tasks each is about. */
  readonly gaps: number;
  /** The tasks that cannot go on until the person acts. They get a row of their own. */
  readonly waiting?: readonly { readonly title: string; readonly why: string; readonly age?: string }[];
  /** Each gets a row of its own. */
  readonly remarks?: readonly string[];
  readonly strip: Strip;
  /** Where the timeline's lanes are, while it is on show. */
  readonly lanes?: LaneColumns;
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

/** Above the timeline the strip is the sum of its lanes, in the same columns, and leaves the hours to its axis. */
function LaneSum({ window, strokes, now, lanes, width }: Strip & { lanes: LaneColumns; width: number }) {
  const day = formatDay(window.start, now);
  const names = window.start >= dayOf(now).start ? ['all tasks', ''] : [day, day.slice(0, 2)];
  return (
    <Row width={width} columnGap={0}>
      <Cell width={lanes.label - 1} tone="dim">
        {firstThatFits(lanes.label - 2, ...names)}
      </Cell>
      <Chart rows={[band(strokes, window, lanes.cells, now)]} />
    </Row>
  );
}

const WAITS = ' waits for you ';

function Waiting({ waiting = [], width }: RowProps) {
  const [first, ...others] = waiting;
  if (!first) return null;
  const aside = joined(' ', first.age, others.length > 0 && `+${others.length}`);
  const hasRoomForWhy = textWidth(`${WAITS} ${first.title} · ${first.why}`) <= width - Math.max(4, aside.length + 1);
  return (
    <Row>
      <Fill>
        <Text tone="alert">{WAITS}</Text> {first.title}
        {hasRoomForWhy && <Text tone="dim"> · {first.why}</Text>}
      </Fill>
      {aside && <Cell tone="dim">{aside}</Cell>}
    </Row>
  );
}

export function Header({ width, height, ...header }: HeaderProps & Size) {
  const { waiting = [], remarks = [], strip, lanes } = header;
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
      {fits('strip') &&
        (lanes ? (
          <LaneSum {...strip} lanes={lanes} width={props.width} />
        ) : (
          <DayStrip {...strip} width={props.width} />
        ))}
      {fits('waiting') && <Waiting {...props} />}
      {remarks.filter(fits).map((remark) => (
        <Text key={remark} tone="warn">
          {remark}
        </Text>
      ))}
    </Pane>
  );
}
