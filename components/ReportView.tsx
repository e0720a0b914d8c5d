import { Box } from 'ink';
import type { Figures, Report } from '../src/core/reports/report.ts';
import { shownOf } from '../src/core/reports/report.ts';
import type { Range } from '../src/core/time/range.ts';
import { formatDates, formatDay, formatWeekday } from '../src/format/date.ts';
import { formatDuration } from '../src/format/duration.ts';
import { formatBar, methodNotes, reportWarnings, SPLIT_NAMES, sourceParts } from '../src/format/report.ts';
import { heatMap } from './heat-map.ts';
import type { Size } from './Lines.tsx';
import { type Entry, fixed, List } from './List.tsx';
import { alignRight, dim, fit, heading, indent, type Line, pointer, spaces, span, spread, wrap } from './line.ts';
import { columns } from './marks.ts';

export interface ReportProps {
  readonly report: Report;
  /** Such as "Week". */
  readonly name: string;
  readonly heat: readonly { readonly day: Range; readonly seconds: number }[];
  /** The key of the total that is opened into its sources. */
  readonly opened?: string;
  readonly now: number;
}

const FIGURE = 9;
/** From this width the charts stand beside the tree. */
const TWO_COLUMNS = 96;
/** With more days than this, the bars stand upright. */
const MOST_DAY_ROWS = 8;

const figure = (seconds: number, role: 'plain' | 'strong' | 'dim' = 'plain') =>
  alignRight([span(formatDuration(seconds), seconds > 0 ? role : 'dim')], FIGURE);

/** A row whose total Enter opens into its sources. */
function total(
  key: string,
  figures: Figures,
  { opened }: ReportProps,
  width: number,
  line: (selected: boolean) => Line[],
): Entry {
  const source = ({ name, seconds }: { name: string; seconds: number }) =>
    spread([spaces(4), span(name, 'accent')], [span(formatDuration(seconds), 'accent')], width - 1);
  return { key, draw: (selected) => [...line(selected), ...(opened === key ? sourceParts(figures).map(source) : [])] };
}

function summary(props: ReportProps, width: number): Entry[] {
  const { report, name, now } = props;
  const within = report.request.within?.task.title;
  const notes = (texts: string[], role: 'dim' | 'warn') =>
    texts.flatMap((text) => indent(wrap(text, width - 3, role), 2));
  return [
    fixed([
      dim('‹ '),
      span(`${name} ${formatDates(report.request.range, now)}`.trim(), 'strong'),
      dim(' ›'),
      span(within ? ` ${within}` : '', 'accent'),
    ]),
    total('all', report.figures, props, width, (selected) => [
      spread(
        [
          pointer(selected),
          span(report.request.split === 'focus' ? 'Your time' : 'Equal share', selected ? 'key' : 'plain'),
        ],
        figure(shownOf(report.figures, report.request), 'strong'),
        width - 1,
      ),
      spread([spaces(2), dim('Sum of tasks')], figure(report.figures.total, 'dim'), width - 1),
    ]),
    fixed(
      ...notes(methodNotes(report), 'dim'),
      ...notes(
        reportWarnings(report, 'press g').map((text) => `! ${text}`),
        'warn',
      ),
    ),
  ];
}

function barRow(
  label: string,
  seconds: number,
  most: number,
  selected: boolean,
  width: number,
  role: 'running' | 'accent',
): Line[] {
  const cells = width - 2 - 9 - FIGURE - 1;
  return [
    [
      pointer(selected),
      ...fit([span(label, selected ? 'key' : 'plain')], 8),
      spaces(1),
      ...fit([span(formatBar(seconds, most, Math.max(0, cells)), role)], cells),
      ...figure(seconds),
    ],
  ];
}

function days(props: ReportProps, width: number): Entry[] {
  const { report, now } = props;
  if (report.days.length < 2) return [];
  const shown = ({ figures }: Report['days'][number]) => shownOf(figures, report.request);
  const most = report.days.reduce((seconds, day) => Math.max(seconds, shown(day)), 1);
  if (report.days.length <= MOST_DAY_ROWS) {
    const rows = report.days
      .filter(({ day }) => day.start <= now)
      .map(({ day, figures }) => {
        const label = `${formatWeekday(day.start)} ${formatDay(day.start, day.start).split(' ')[2]}`;
        return total(`d${day.start}`, figures, props, width, (selected) =>
          barRow(label, shownOf(figures, report.request), most, selected, width, 'running'),
        );
      });
    return [fixed([]), ...rows];
  }
  const room = width - 3;
  const perBar = Math.ceil(report.days.length / room);
  const bars = Array.from({ length: Math.ceil(report.days.length / perBar) }, (_, bar) =>
    report.days.slice(bar * perBar, (bar + 1) * perBar).reduce((sum, day) => sum + shown(day), 0),
  );
  const each = Math.min(3, Math.floor(room / bars.length));
  const { start, end } = report.request.range;
  const ends = spread(
    [dim(formatDates({ start, end: start }, now))],
    [dim(formatDates({ start: end - 1, end }, now))],
    Math.max(16, bars.length * each),
  );
  return [
    fixed(
      [],
      heading(perBar > 1 ? `Every ${perBar} days` : 'Days', `up to ${formatDuration(Math.max(...bars))}`),
      ...indent([...columns(bars, 4, each), ends], 2),
    ),
  ];
}

function tasks(props: ReportProps, width: number): Entry[] {
  const { nodes, request } = props.report;
  if (nodes.length === 0) return [fixed([], [spaces(2), dim('No time in this range.')])];
  const rows = nodes.map(({ node, figures }) =>
    total(`t${node.task.id}`, figures, props, width, (selected) => {
      const role = node.children.length > 0 ? 'strong' : 'plain';
      const depth = Math.min(8, node.depth - (request.within?.depth ?? 0)) * (width < 60 ? 1 : 2);
      const both = [
        dim(formatDuration(figures.total)),
        ...alignRight([span(formatDuration(shownOf(figures, request)), role)], width < 60 ? 8 : FIGURE + 1),
      ];
      return [
        spread([pointer(selected), spaces(depth), span(node.task.title, selected ? 'key' : role)], both, width - 1),
      ];
    }),
  );
  return [
    fixed(
      [],
      spread(
        heading('Tasks'),
        [dim('total'), ...alignRight([dim(SPLIT_NAMES[request.split].short)], width < 60 ? 8 : FIGURE + 1)],
        width - 1,
      ),
    ),
    ...rows,
  ];
}

function types(props: ReportProps, width: number): Entry[] {
  const { request } = props.report;
  const most = Math.max(1, ...props.report.types.map(({ figures }) => shownOf(figures, request)));
  const rows = props.report.types.map(({ type, figures }) =>
    total(`y${type}`, figures, props, width, (selected) =>
      barRow(type, shownOf(figures, request), most, selected, width, 'accent'),
    ),
  );
  return rows.length > 0 ? [fixed([], heading('Types', SPLIT_NAMES[request.split].long)), ...rows] : [];
}

const calendar = ({ heat }: ReportProps, width: number): Entry[] => [
  fixed([]),
  {
    key: 'calendar',
    draw: (selected) => [
      [pointer(selected), span('Last months', selected ? 'key' : 'strong')],
      ...indent(heatMap(heat, width - 3), 2),
    ],
  },
];

/** The report's entries, in one column or two. */
export function reportColumns(props: ReportProps, width: number): { entries: Entry[]; width: number }[] {
  const column = (room: number, ...parts: (typeof summary)[]) => ({
    width: room,
    entries: parts.flatMap((part) => part(props, room)),
  });
  if (width < TWO_COLUMNS) return [column(width, summary, days, tasks, types, calendar)];
  const right = Math.min(64, Math.floor(width * 0.45));
  return [column(Math.min(90, width - right - 2), summary, tasks), column(right, days, types, calendar)];
}

export function ReportView({ width, height, selected, ...props }: ReportProps & Size & { selected?: string }) {
  return (
    <Box columnGap={2}>
      {reportColumns(props, width).map((column) => (
        <List
          key={column.entries.find(({ key }) => key)?.key === 'all' ? 'figures' : 'charts'}
          {...column}
          selected={selected}
          height={height}
        />
      ))}
    </Box>
  );
}
