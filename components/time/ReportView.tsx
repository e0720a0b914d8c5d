import { Box } from 'ink';
import type { ReactNode } from 'react';
import { formatDuration } from '../../src/base/dates/duration.ts';
import { formatDates, formatDay, formatWeekday } from '../../src/base/dates/format.ts';
import type { Range } from '../../src/base/range.ts';
import { methodNotes, reportWarnings } from '../../src/format/report.ts';
import { type Report, shownOf } from '../../src/model/reports/report.ts';
import { heatMap } from '../charts/heat-map.ts';
import { Lines } from '../ui/Line.tsx';
import { Column, Fill, Row, type Size } from '../ui/layout.tsx';
import { Heading, MARKS, Pointer } from '../ui/marks.tsx';
import type { ScrollColumn } from '../ui/ScrollList.tsx';
import { COLUMN_GAP, type Entry, fixedEntry, ScrollColumns } from '../ui/ScrollList.tsx';
import { Paragraph, Text } from '../ui/Text.tsx';
import { textWidth } from '../ui/text-width.ts';
import type { Tone } from '../ui/theme.ts';
import { BarRow, DayBars, Figure, Sources, type SourcesProps, TaskFigures } from './report-rows.tsx';

export interface ReportProps {
  readonly report: Report;
  /** Such as "Week". */
  readonly name: string;
  readonly heat: readonly { readonly day: Range; readonly seconds: number }[];
  /** The key of the total that is opened into its sources. */
  readonly opened?: string;
  /** As it was typed. */
  readonly filter?: string;
  /** What agents cost, by the id of a task or folder. */
  readonly costs?: ReadonlyMap<number | undefined, { readonly figure: string }>;
  readonly now: number;
}

/** From this width the charts stand beside the tree. */
const TWO_COLUMNS = 96;
const LEAST_CHARTS = 38;
/** Room for a month of bars that are two cells each. */
const MOST_CHARTS = 66;
/** The cells that the pointer, the figure and the space between the columns take. */
const BESIDE_TITLE = 16;
/** With more days than this, the bars stand upright. */
const MOST_DAY_ROWS = 8;

/** A row whose total Enter opens into its sources. */
function totalEntry(key: string, sources: SourcesProps, { opened }: ReportProps, row: Entry['render']): Entry {
  return {
    key,
    render: (isSelected) => (
      <>
        {row(isSelected)}
        {opened === key && <Sources {...sources} />}
      </>
    ),
  };
}

const afterBlankRow = (node: ReactNode): Entry => fixedEntry(<Column marginTop={1}>{node}</Column>);

// The command's sentences on the last minutes and on agents' time name its flags, so the dashboard has its own.

const plainNotes = (report: Report): string[] => [
  ...(report.request.withoutTail ? ['The minutes after the last message are left out.'] : []),
  ...methodNotes({ ...report, request: { ...report.request, withoutTail: false } }),
];

const plainWarnings = ({ figures, ...report }: Report): string[] => [
  ...reportWarnings({ ...report, figures: { ...figures, sources: { ...figures.sources, byAgent: 0 } } }, 'press\xa0g'),
  ...(figures.sources.byAgent > 0 ? [`${formatDuration(figures.sources.byAgent)} was counted or added by agents`] : []),
];

function summary(props: ReportProps, width: number): Entry[] {
  const { report, name, now } = props;
  const { figures, request } = report;
  const note = (text: string, tone: Tone, mark = '') =>
    fixedEntry(
      <Box paddingLeft={1}>
        <Text tone={tone}>{mark}</Text>
        <Paragraph text={text} width={width - 2 - mark.length} tone={tone} />
      </Box>,
    );
  // If there are gaps, the first warning is about them.
  const markOf = (index: number) => (index === 0 && report.gaps.length > 0 ? `${MARKS.gap.text} ` : '· ');
  return [
    fixedEntry(
      <Text>
        <Text tone="dim"> ‹ </Text>
        <Text tone="strong">{`${name} ${formatDates(request.range, now)}`.trim()}</Text>
        <Text tone="dim"> ›</Text>
        {request.within && <Text tone="accent"> {request.within.title}</Text>}
      </Text>,
    ),
    ...(props.filter ? [note(`Only ${props.filter}`, 'accent')] : []),
    totalEntry('all', { figures, width }, props, (isSelected) => (
      <Row paddingRight={1}>
        <Fill>
          <Pointer isSelected={isSelected} />
          <Text tone={isSelected ? 'key' : 'plain'}>{request.split === 'focus' ? 'Your time' : 'Equal share'}</Text>
        </Fill>
        <Figure seconds={shownOf(figures, request)} tone="strong" />
      </Row>
    )),
    ...plainNotes(report).map((text) => note(text, 'dim')),
    ...plainWarnings(report).map((text, index) => note(text, 'warn', markOf(index))),
  ];
}

function days(props: ReportProps, width: number): Entry[] {
  const { report, now } = props;
  if (report.days.length < 2 || report.nodes.length === 0) return [];
  const totals = report.days.map(({ figures }) => shownOf(figures, report.request));
  if (totals.length > MOST_DAY_ROWS)
    return [afterBlankRow(<DayBars totals={totals} range={report.request.range} now={now} width={width} />)];
  const most = Math.max(1, ...totals);
  const rows = report.days
    .filter(({ day }) => day.start <= now)
    .map(({ day, figures }) =>
      totalEntry(`d${day.start}`, { figures, width }, props, (isSelected) => (
        <BarRow
          label={`${formatWeekday(day.start)} ${formatDay(day.start, day.start).split(' ')[2]}`}
          seconds={shownOf(figures, report.request)}
          most={most}
          isSelected={isSelected}
          width={width}
        />
      )),
    );
  return [afterBlankRow(null), ...rows];
}

function tasks(props: ReportProps, width: number): Entry[] {
  const { nodes, request, within } = props.report;
  const none = props.filter ? 'No time passes the filter.' : 'No time in this range.';
  if (nodes.length === 0) return [afterBlankRow(<Text tone="dim">{` ${none}`}</Text>)];
  const indent = width < 60 ? 1 : 2;
  const rows = nodes.map(({ node, figures }) =>
    totalEntry(`t${node.task.id}`, { figures, width }, props, (isSelected) => (
      <TaskFigures
        title={node.task.title}
        indent={indent * Math.min(8, node.depth - (within?.depth ?? 0))}
        isFolder={node.children.length > 0}
        seconds={shownOf(figures, request)}
        cost={props.costs?.get(node.task.id)?.figure}
        isSelected={isSelected}
      />
    )),
  );
  return [afterBlankRow(<Heading title="Tasks" aside="" />), ...rows];
}

function types(props: ReportProps, width: number): Entry[] {
  const { request } = props.report;
  const most = Math.max(1, ...props.report.types.map(({ figures }) => shownOf(figures, request)));
  const labelWidth = Math.max(0, ...props.report.types.map(({ type }) => textWidth(type)));
  const rows = props.report.types.map(({ type, figures }) =>
    totalEntry(`y${type}`, { figures, width }, props, (isSelected) => (
      <BarRow
        label={type}
        labelWidth={labelWidth}
        seconds={shownOf(figures, request)}
        most={most}
        isSelected={isSelected}
        width={width}
      />
    )),
  );
  const heading = <Heading title="Types" aside="" />;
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
        <Column paddingLeft={1}>
          <Lines rows={heatMap(heat, width - 3)} />
        </Column>
      </>
    ),
  },
];

/** The report's entries, in one column or two. */
export function reportColumns(props: ReportProps, width: number): ScrollColumn[] {
  const column = (room: number, ...parts: (typeof summary)[]) => ({
    width: room,
    entries: parts.flatMap((part) => part(props, room)),
  });
  if (width < TWO_COLUMNS) return [column(width, summary, days, tasks, types, calendar)];
  // The charts give way to long titles.
  const longest = props.report.nodes.reduce(
    (most, { node }) => Math.max(most, 2 * node.depth + textWidth(node.task.title)),
    0,
  );
  const right = Math.max(LEAST_CHARTS, Math.min(MOST_CHARTS, Math.floor(width * 0.55), width - longest - BESIDE_TITLE));
  return [
    column(Math.min(Math.max(90, longest + BESIDE_TITLE), width - right - COLUMN_GAP), summary, tasks),
    column(right, days, types, calendar),
  ];
}

export function ReportView({ width, height, selected, ...props }: ReportProps & Size & { selected?: string }) {
  return <ScrollColumns columns={reportColumns(props, width)} selected={selected} height={height} />;
}
