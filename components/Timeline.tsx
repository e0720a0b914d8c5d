import { Box } from 'ink';
import { HOUR, lengthOf, type Range } from '../src/core/time/range.ts';
import { formatDay, formatTime, formatTimes } from '../src/format/date.ts';
import { formatDuration } from '../src/format/duration.ts';
import { Lines, type Size } from './Lines.tsx';
import { type Entry, List } from './List.tsx';
import { alignRight, dim, fit, flow, indent, type Line, pointer, spaces, span, spread } from './line.ts';
import { band, cellsOf, listMark, type Stroke, type Texture, textureMark } from './marks.ts';

export interface Lane {
  readonly id: number;
  readonly title: string;
  readonly seconds: number;
  readonly strokes: readonly Stroke[];
}

export interface Stretch extends Range {
  readonly lane: number;
  readonly note: string;
  readonly texture: Texture;
}

export interface TimelineProps {
  readonly day: Range;
  /** The hours that are drawn. */
  readonly window: Range;
  readonly now: number;
  readonly elapsed: number;
  readonly lanes: readonly Lane[];
  readonly selected?: Stretch;
  /** Everything in the day, in order. It is listed where there is room. */
  readonly log?: readonly Stretch[];
}

/** From this width a lane's title stands beside it; below, above it. */
const SIDE_BY_SIDE = 72;

function geometry(width: number) {
  const label = width >= SIDE_BY_SIDE ? Math.min(34, Math.floor(width / 3.4)) : 2;
  return { label, cells: width - label - (width >= SIDE_BY_SIDE ? 9 : 1) };
}

function axis(window: Range, cells: number): Line {
  const step = [1, 2, 3, 4, 6, 12].find((hours) => (hours * HOUR * cells) / lengthOf(window) >= 4) ?? 12;
  let text = '';
  for (let at = window.start; at < window.end; at += step * HOUR) {
    const column = cellsOf({ start: at, end: at }, window, cells).start;
    if (column + 2 <= cells) text = text.padEnd(column) + formatTime(at).slice(0, 2);
  }
  return [dim(text)];
}

function laneEntry(lane: Lane, { window, now, selected }: TimelineProps, width: number): Entry {
  const { label, cells } = geometry(width);
  return {
    key: String(lane.id),
    draw(isSelected) {
      const name = [pointer(isSelected), span(lane.title, isSelected ? 'key' : 'plain')];
      const total = [dim(formatDuration(lane.seconds))];
      const picture = band(lane.strokes, window, cells, now);
      const under = isSelected && selected && cellsOf(selected, window, cells);
      // The row under each lane is always there, so that the picture holds still while the selection moves.
      const mark = under
        ? [spaces(label + under.start), span(lengthOf(under) > 1 ? `╰${'─'.repeat(lengthOf(under) - 2)}╯` : '↑', 'key')]
        : [];
      if (width < SIDE_BY_SIDE) return [spread(name, total, width - 1), [spaces(label), ...picture], mark];
      return [[...fit(name, label - 1), spaces(1), ...picture, ...alignRight(total, 8)], mark];
    },
  };
}

const LEGEND: [Texture, string][] = [
  ['observed', 'tracked'],
  ['tail', 'tail'],
  ['credited', 'credited'],
  ['gap', 'gap'],
  ['held', 'held'],
  ['manual', 'manual'],
  ['imported', 'imported'],
];

function caption({ lanes, selected, day }: TimelineProps, width: number, height: number): Line[] {
  if (!selected) return [];
  const used = new Set(lanes.flatMap(({ strokes }) => strokes.map(({ texture }) => texture)));
  const keys = LEGEND.filter(([texture], index) => index < 4 || used.has(texture)).map(([texture, name]) => [
    textureMark(texture),
    dim(` ${name}`),
  ]);
  const times = [listMark(selected.texture), span(` ${formatTimes(selected, day.start)} `, 'key'), dim(selected.note)];
  return indent(
    [
      spread(times, [span(formatDuration(lengthOf(selected)))], Math.min(width - 3, 60)),
      ...(height >= 16 ? [[], ...flow(keys, width - 3)] : []),
    ],
    2,
  );
}

const LEAST_LOG = 5;

function logEntries({ log = [], lanes, day }: TimelineProps, width: number): Entry[] {
  return log.map((stretch) => ({
    key: `${stretch.lane} ${stretch.start}`,
    draw(isSelected) {
      const times = [
        pointer(isSelected),
        listMark(stretch.texture),
        span(` ${formatTimes(stretch, day.start)}  `, isSelected ? 'key' : 'plain'),
      ];
      const title = lanes.find(({ id }) => id === stretch.lane)?.title ?? '';
      return [
        spread(
          [...times, span(title)],
          [dim(stretch.note), ...alignRight([span(formatDuration(lengthOf(stretch)))], 9)],
          Math.min(width - 1, 90),
        ),
      ];
    },
  }));
}

export function Timeline({ width, height, ...props }: TimelineProps & Size) {
  const { day, window, now, elapsed, lanes, selected } = props;
  const { label, cells } = geometry(width);
  const top: Line[] = [
    spread(
      [dim('‹ '), span(formatDay(day.start, now), 'strong'), dim(now >= day.end ? ' ›' : ' today')],
      [span(formatDuration(elapsed), 'strong')],
      width - 1,
    ),
    lanes.length > 0 ? [spaces(label), ...axis(window, cells)] : [],
    ...(lanes.length > 0 ? [] : [[spaces(2), dim('No time on this day.')]]),
  ];
  const bottom = caption(props, width, height);
  const listHeight = Math.min(
    Math.max(0, height - top.length - bottom.length),
    lanes.length * (width < SIDE_BY_SIDE ? 3 : 2),
  );
  const spare = height - top.length - listHeight - bottom.length - 1;
  const hasLog = width >= SIDE_BY_SIDE && spare >= LEAST_LOG && props.log !== undefined;
  return (
    <Box flexDirection="column" height={height}>
      <Lines lines={top} width={width} height={Math.min(height, top.length)} />
      <List
        entries={lanes.map((lane) => laneEntry(lane, props, width))}
        selected={String(selected?.lane)}
        width={width}
        height={listHeight}
      />
      {hasLog ? (
        <>
          <Lines lines={[...bottom.slice(2), []]} width={width} />
          <List
            entries={logEntries(props, width)}
            selected={`${selected?.lane} ${selected?.start}`}
            width={width}
            height={spare}
          />
        </>
      ) : (
        <Lines lines={bottom} width={width} height={Math.min(bottom.length, height - top.length - listHeight)} />
      )}
    </Box>
  );
}
