import { Box } from 'ink';
import { formatDuration } from '../../src/base/dates/duration.ts';
import { formatDay, formatTime, formatTimes } from '../../src/base/dates/format.ts';
import { HOUR, lengthOf, type Range } from '../../src/base/range.ts';
import { SOURCE_WORDS } from '../../src/format/time-words.ts';
import { band, cellsOf, type Stroke, TEXTURES, type Texture, timeMark } from '../charts/band.ts';
import { KeyHints } from '../ui/KeyHints.tsx';
import type { Span } from '../ui/Line.tsx';
import { Lines } from '../ui/Line.tsx';
import { Cell, Column, Fill, Pane, Row, type Size } from '../ui/layout.tsx';
import { MARKS, Mark, Pointer } from '../ui/marks.tsx';
import { ScrollList } from '../ui/ScrollList.tsx';
import { Text } from '../ui/Text.tsx';
import { intoRows, textWidth, wrap } from '../ui/text-width.ts';

export interface Lane {
  readonly id: number;
  readonly title: string;
  readonly folders?: readonly string[];
  readonly seconds: number;
  readonly strokes: readonly Stroke[];
  readonly isBilled?: boolean;
  /** The person's note on what was done that day. */
  readonly note?: string;
}

/** A period or a gap. */
export interface LaneEvent extends Range {
  readonly lane: number;
  readonly note: string;
  readonly texture: Texture;
  /** The number of the invoice that it is billed on. */
  readonly invoice?: string;
}

export interface DayLanesProps {
  readonly day: Range;
  /** The hours that are drawn. */
  readonly window: Range;
  readonly now: number;
  readonly elapsed: number;
  readonly lanes: readonly Lane[];
  readonly selected?: LaneEvent;
  /** Everything in the day, in order. It is listed where there is room. */
  readonly log?: readonly LaneEvent[];
}

/** From this width a lane's title stands beside it; below, above it. */
const SIDE_BY_SIDE = 72;

const TOTAL_WIDTH = 7;

interface LaneColumns {
  /** The cells before a lane. */
  readonly label: number;
  readonly cells: number;
}

/** Titles get the room that the longest needs, up to two fifths of the width. */
function laneColumns(lanes: readonly Lane[], width: number): LaneColumns {
  if (width < SIDE_BY_SIDE) return { label: 2, cells: width - 3 };
  const longest = Math.max(10, ...lanes.map(({ title, isBilled }) => textWidth(title) + (isBilled ? 2 : 0)));
  const label = Math.min(longest + 3, Math.floor(width * 0.4));
  return { label, cells: width - label - TOTAL_WIDTH - 2 };
}

function axis(window: Range, cells: number): string {
  const step = [1, 2, 3, 4, 6, 12].find((hours) => (hours * HOUR * cells) / lengthOf(window) >= 4) ?? 12;
  let text = '';
  for (let at = window.start; at < window.end; at += step * HOUR) {
    const column = cellsOf({ start: at, end: at }, window, cells).start;
    if (column + 2 <= cells) text = text.padEnd(column) + formatTime(at).slice(0, 2);
  }
  return text;
}

function LaneRows({
  lane,
  isSelected,
  window,
  now,
  selected,
  width,
  label,
  cells,
}: DayLanesProps & LaneColumns & { lane: Lane; isSelected: boolean; width: number }) {
  const name = (
    <>
      <Pointer isSelected={isSelected} />
      {lane.isBilled && <Text tone="accent">{`${MARKS.invoice.text} `}</Text>}
      <Text tone={isSelected ? 'key' : 'plain'}>{lane.title}</Text>
    </>
  );
  const chart = <Lines rows={[band(lane.strokes, window, cells, now)]} />;
  const under = isSelected && selected ? cellsOf(selected, window, cells, now) : undefined;
  return (
    <>
      <Row width={width - 1}>
        <Fill>{name}</Fill>
        {width >= SIDE_BY_SIDE && chart}
        <Cell width={width >= SIDE_BY_SIDE ? TOTAL_WIDTH : undefined} align="right" tone="dim">
          {formatDuration(lane.seconds)}
        </Cell>
      </Row>
      {width < SIDE_BY_SIDE && <Box paddingLeft={label}>{chart}</Box>}
      {/* This row is always there, so that the picture holds still while the selection moves. */}
      <Box height={1} paddingLeft={label + (under?.start ?? 0)}>
        {under && <Text tone="key">{lengthOf(under) > 1 ? `╰${'─'.repeat(lengthOf(under) - 2)}╯` : '↑'}</Text>}
      </Box>
    </>
  );
}

const LEGEND = Object.entries({ ...SOURCE_WORDS, gap: 'gap, not counted' }) as [Texture, string][];
type LegendEntry = readonly [mark: Span, name: string];

const BILLED: LegendEntry = [{ text: MARKS.invoice.text, tone: 'accent' }, 'billed'];

/** The kinds of time that the day has. */
function legendRows(lanes: readonly Lane[], width: number): LegendEntry[][] {
  const used = new Set<Texture>(
    lanes.flatMap(({ strokes }) => strokes.map(({ texture }) => (texture === 'quiet gap' ? 'gap' : texture))),
  );
  const shown = LEGEND.filter(([texture]) => used.has(texture)).map(
    ([texture, name]): LegendEntry => [TEXTURES[texture], name],
  );
  if (lanes.some(({ isBilled }) => isBilled)) shown.push(BILLED);
  return intoRows(shown, ([, name]) => name.length + 2, width - 3);
}

function Legend({ rows }: { rows: readonly LegendEntry[][] }) {
  return rows.map((row) => (
    <Row key={row[0]?.[1]} paddingLeft={1} columnGap={2}>
      {row.map(([{ text, tone }, name]) => (
        <Text key={name}>
          <Text tone={tone}>{text}</Text> <Text tone="dim">{name}</Text>
        </Text>
      ))}
    </Row>
  ));
}

function Caption({ event, day, width }: { event: LaneEvent; day: Range; width: number }) {
  return (
    <Row marginLeft={1} width={width - 2}>
      <Fill>
        <Mark {...timeMark(event.texture)} /> <Text tone="key">{formatTimes(event, day.start)}</Text>{' '}
        <Text tone="dim">{event.note}</Text>
      </Fill>
      <Cell>{formatDuration(lengthOf(event))}</Cell>
    </Row>
  );
}

const NOTE_ROWS = 3;

/** What there is to say of a period besides its times: its invoice, and its task's note for the day. */
function remarksOn({ invoice, lane }: LaneEvent, lanes: readonly Lane[], width: number): Span[] {
  const note = lanes.find(({ id }) => id === lane)?.note;
  const rows = note ? wrap(`Note: ${note.slice(0, NOTE_ROWS * width * 2)}`, width - 3) : [];
  return [
    ...(invoice ? [{ text: `${MARKS.invoice.text} billed on ${invoice}`, tone: 'accent' as const }] : []),
    ...[...rows.slice(0, NOTE_ROWS - 1), rows.slice(NOTE_ROWS - 1).join(' ')]
      .filter(Boolean)
      .map((text) => ({ text, tone: 'plain' as const })),
  ];
}

const eventKey = ({ lane, start }: LaneEvent) => `${lane} ${start}`;

function Log({ log = [], lanes, day, selected, width, height }: DayLanesProps & Size) {
  const laneOf = (event: LaneEvent) => lanes.find(({ id }) => id === event.lane);
  const entries = log.map((event) => ({
    key: eventKey(event),
    render: (isSelected: boolean) => (
      <Row width={width - 1}>
        <Fill>
          <Pointer isSelected={isSelected} />
          <Mark {...timeMark(event.texture)} />
          <Text tone={isSelected ? 'key' : 'plain'}>{` ${formatTimes(event, day.start)}  `}</Text>
          {laneOf(event)?.title}
          <Text tone="dim">{`  ${laneOf(event)?.folders?.join(' › ') ?? ''}`}</Text>
        </Fill>
        <Cell tone="dim">{event.note}</Cell>
        <Cell width={8} align="right">
          {formatDuration(lengthOf(event))}
        </Cell>
      </Row>
    ),
  }));
  return <ScrollList entries={entries} selected={selected && eventKey(selected)} width={width} height={height} />;
}

const WHEN_EMPTY = [
  { key: 'a', label: 'add time' },
  { key: 'G', label: 'go to a date' },
];

const HEADING_ROWS = 2;
const LEAST_LOG = 5;

export function DayLanes({ width, height, ...props }: DayLanesProps & Size) {
  const { day, window, now, elapsed, lanes, selected, log } = props;
  const columns = laneColumns(lanes, width);
  const legend = selected && height >= 16 ? legendRows(lanes, width) : [];
  // The rows of the longest remarks are always there, so that the picture holds still while the selection moves.
  const longest = (log ?? []).reduce((most, event) => Math.max(most, remarksOn(event, lanes, width).length), 0);
  const remarkRows = selected ? Math.min(longest, Math.floor(height / 4)) : 0;
  const captionRows = (selected ? 1 : 0) + remarkRows + (legend.length > 0 ? legend.length + 1 : 0);
  const room = Math.max(0, height - HEADING_ROWS - captionRows);
  const lanesHeight = Math.min(room, lanes.length * (width < SIDE_BY_SIDE ? 3 : 2));
  const logHeight = room - lanesHeight - 1;
  const hasLog = width >= SIDE_BY_SIDE && logHeight >= LEAST_LOG && log !== undefined;
  const entries = lanes.map((lane) => ({
    key: String(lane.id),
    render: (isSelected: boolean) => (
      <LaneRows {...props} {...columns} lane={lane} isSelected={isSelected} width={width} />
    ),
  }));
  return (
    <Column width={width}>
      <Row paddingRight={1}>
        <Fill>
          <Text tone="dim"> ‹ </Text>
          <Text tone="strong">{formatDay(day.start, now)}</Text>
          <Text tone="dim">{now >= day.end ? ' ›' : ' today'}</Text>
        </Fill>
        <Cell tone="strong">{formatDuration(elapsed)}</Cell>
      </Row>
      {lanes.length > 0 ? (
        <Row paddingLeft={columns.label}>
          <Text tone="dim">{axis(window, columns.cells)}</Text>
        </Row>
      ) : (
        <Column paddingLeft={1} marginTop={1}>
          <Text tone="dim">No time on this day.</Text>
          <KeyHints hints={WHEN_EMPTY} />
        </Column>
      )}
      <ScrollList entries={entries} selected={String(selected?.lane)} width={width} height={lanesHeight} />
      {selected && !hasLog && <Caption event={selected} day={day} width={width} />}
      {selected && (
        <Pane width={width - 1} height={remarkRows} paddingLeft={1}>
          {remarksOn(selected, lanes, width).map(({ text, tone }, place) => (
            <Text key={place} tone={tone}>
              {text}
            </Text>
          ))}
        </Pane>
      )}
      <Column marginTop={hasLog ? 0 : 1} marginBottom={1}>
        <Legend rows={legend} />
      </Column>
      {hasLog && <Log {...props} width={width} height={logHeight} />}
    </Column>
  );
}
