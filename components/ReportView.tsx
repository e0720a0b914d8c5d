import { Box } from 'ink';
import type { ReactNode } from 'react';
import { type Figures, type Report, shownOf } from '../src/core/reports/report.ts';
import type { Range } from '../src/core/time/range.ts';
import { formatDates, formatDay, formatWeekday } from '../src/format/date.ts';
import { methodNotes, reportWarnings, SPLIT_NAMES } from '../src/format/report.ts';
import { Chart } from './charts/Chart.tsx';
import { heatMap } from './charts/heat-map.ts';
import { Cell, Column, Fill, Row, type Size } from './layout.tsx';
import { Heading, Pointer } from './marks.tsx';
import { BarRow, DayBars, Figure, Sources, TaskFigures } from './report-rows.tsx';
import { type Entry, fixedEntry, ScrollList } from './ScrollList.tsx';
import { Paragraph, Text } from './Text.tsx';

export interface ReportProps {
  readonly report: Report;
  /** Such as "Week". */
  readonly name: string;
  readonly heat: readonly { readonly day: Range; readonly seconds: number }[];
  /** The key of the total that is opened into its sources. */
  readonly opened?: string;
  readonly now: number;
}

/** From this width the charts stand beside the tree. */
const TWO_COLUMNS = 96;
/** With more days than this, the bars stand upright. */
const MOST_DAY_ROWS = 8;

/** A row whose total Enter opens into its sources. */
function totalEntry(key: string, figures: Figures, { opened }: ReportProps, row: Entry['render']): Entry {
  return {
    key,
    render: (isSelected) => (
      <>
        {row(isSelected)}
        {opened === key && <Sources figures={figures} />}
      </>
    ),
  };
}

const afterBlankRow = (node: ReactNode): Entry => fixedEntry(<Column marginTop={1}>{node}</Column>);

function summary(props: ReportProps, width: number): Entry[] {
  const { report, name, now } = props;
  const { figures, request } = report;
  const note = (text: string, tone: 'dim' | 'warn') =>
    fixedEntry(
      <Box paddingLeft={2}>
        <Paragraph text={text} width={width - 3} tone={tone} />
      </Box>,
    );
  return [
    fixedEntry(
      <Text>
        <Text tone="dim">‹ </Text>
        <Text tone="strong">{`${name} ${formatDates(request.range, now)}`.trim()}</Text>
        <Text tone="dim"> ›</Text>
        {request.within && <Text tone="accent"> {request.within.task.title}</Text>}
      </Text>,
    ),
    totalEntry('all', figures, props, (isSelected) => (
      <Column paddingRight={1}>
        <Row>
          <Fill>
            <Pointer isSelected={isSelected} />
            <Text tone={isSelected ? 'key' : 'plain'}>{request.split === 'focus' ? 'Your time' : 'Equal share'}</Text>
          </Fill>
          <Figure seconds={shownOf(figures, request)} tone="strong" />
        </Row>
        <Row paddingLeft={2}>
          <Fill tone="dim">Sum of tasks</Fill>
          <Figure seconds={figures.total} tone="dim" />
        </Row>
      </Column>
    )),
    ...methodNotes(report).map((text) => note(text, 'dim')),
    ...reportWarnings(report, 'press g').map((text) => note(`! ${text}`, 'warn')),
  ];
}

function days(props: ReportProps, width: number): Entry[] {
  const { report, now } = props;
  if (report.days.length < 2) return [];
  const totals = report.days.map(({ figures }) => shownOf(figures, report.request));
  if (totals.length > MOST_DAY_ROWS)
    return [afterBlankRow(<DayBars totals={totals} range={report.request.range} now={now} width={width} />)];
  const most = Math.max(1, ...totals);
  const rows = report.days
    .filter(({ day }) => day.start <= now)
    .map(({ day, figures }) =>
      totalEntry(`d${day.start}`, figures, props, (isSelected) => (
        <BarRow
          label={`${formatWeekday(day.start)} ${formatDay(day.start, day.start).split(' ')[2]}`}
          seconds={shownOf(figures, report.request)}
          most={most}
          tone="running"
          isSelected={isSelected}
          width={width}
        />
      )),
    );
  return [afterBlankRow(null), ...rows];
}

function tasks(props: ReportProps, width: number): Entry[] {
  const { nodes, request } = props.report;
  if (nodes.length === 0) return [afterBlankRow(<Text tone="dim">{'  No time in this range.'}</Text>)];
  const [indent, shareWidth] = width < 60 ? [1, 7] : [2, 9];
  const heading = (
    <Row paddingLeft={2} paddingRight={1}>
      <Fill tone="strong">Tasks</Fill>
      <Cell tone="dim">total</Cell>
      <Cell width={shareWidth} align="right" tone="dim">
        {SPLIT_NAMES[request.split].short}
      </Cell>
    </Row>
  );
  const rows = nodes.map(({ node, figures }) =>
    totalEntry(`t${node.task.id}`, figures, props, (isSelected) => (
      <TaskFigures
        title={node.task.title}
        indent={indent * Math.min(8, node.depth - (request.within?.depth ?? 0))}
        isFolder={node.children.length > 0}
        total={figures.total}
        share={shownOf(figures, request)}
        shareWidth={shareWidth}
        isSelected={isSelected}
      />
    )),
  );
  return [afterBlankRow(heading), ...rows];
}

function types(props: ReportProps, width: number): Entry[] {
  const { request } = props.report;
  const most = Math.max(1, ...props.report.types.map(({ figures }) => shownOf(figures, request)));
  const rows = props.report.types.map(({ type, figures }) =>
    totalEntry(`y${type}`, figures, props, (isSelected) => (
      <BarRow
        label={type}
        seconds={shownOf(figures, request)}
        most={most}
        tone="accent"
        isSelected={isSelected}
        width={width}
      />
    )),
  );
  const heading = <Heading title="Types" aside={SPLIT_NAMES[request.split].long} />;
  return rows.length > 0 ? [afterBlankRow(heading), ...rows] : [];
}

const calendar = ({ heat }: ReportProps, width: number): Entry[] => [
  afterBlankRow(null),
  {
    key: 'calendar',
    render: (isSelected) => (
      <>
        <Text>
          <Pointer isSelected={isSelected} />
          <Text tone={isSelected ? 'key' : 'strong'}>Last months</Text>
        </Text>
        <Column paddingLeft={2}>
          <Chart rows={heatMap(heat, width - 3)} />
        </Column>
      </>
    ),
  },
];

/** The report's entries, in one column or two. */
export function reportColumns(props: ReportProps, width: number): { name: string; entries: Entry[]; width: number }[] {
  const column = (name: string, room: number, ...parts: (typeof summary)[]) => ({
    name,
    width: room,
    entries: parts.flatMap((part) => part(props, room)),
  });
  if (width < TWO_COLUMNS) return [column('all', width, summary, days, tasks, types, calendar)];
  const right = Math.min(64, Math.floor(width * 0.45));
  return [
    column('figures', Math.min(90, width - right - 2), summary, tasks),
    column('charts', right, days, types, calendar),
  ];
}

export function ReportView({ width, height, selected, ...props }: ReportProps & Size & { selected?: string }) {
  return (
    <Box columnGap={2}>
      {reportColumns(props, width).map(({ name, ...column }) => (
        <ScrollList key={name} {...column} selected={selected} height={height} />
      ))}
    </Box>
  );
}
