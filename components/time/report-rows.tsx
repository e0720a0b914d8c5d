import { Box } from 'ink';
import { formatDuration } from '../../src/base/dates/duration.ts';
import { formatDates } from '../../src/base/dates/format.ts';
import type { Range } from '../../src/base/range.ts';
import { formatBar } from '../../src/format/report.ts';
import { SOURCE_WORDS } from '../../src/format/time-words.ts';
import type { Figures } from '../../src/model/records/sums.ts';
import { TIME_SOURCES } from '../../src/model/records/time.ts';
import { uprightBars } from '../charts/bars.ts';
import { Lines } from '../ui/Line.tsx';
import { Cell, Column, Fill, Row } from '../ui/layout.tsx';
import { Heading, Pointer } from '../ui/marks.tsx';
import { Text } from '../ui/Text.tsx';
import { firstThatFits } from '../ui/text-width.ts';
import type { Tone } from '../ui/theme.ts';

const FIGURE_WIDTH = 9;
const LABEL_WIDTH = 10;

/** A duration that is at least `width` cells wide. */
const Duration = ({ seconds, width, tone }: { seconds: number; width: number; tone: Tone }) => (
  <Box minWidth={width} flexShrink={0} justifyContent="flex-end">
    <Text tone={tone}>{formatDuration(seconds)}</Text>
  </Box>
);

export const Figure = ({ seconds, tone = 'plain' }: { seconds: number; tone?: Tone }) => (
  <Duration seconds={seconds} width={FIGURE_WIDTH} tone={seconds > 0 ? tone : 'dim'} />
);

export interface SourcesProps {
  readonly figures: Figures;
  readonly width: number;
}

/** Where a figure's time came from. */
export function Sources({ figures: { sources }, width }: SourcesProps) {
  const words = { ...SOURCE_WORDS, ...(sources.byAgent > 0 && { credited: 'counted from gaps' }) };
  const parts: [string, number][] = [
    ...TIME_SOURCES.map((source): [string, number] => [words[source], sources[source]]),
    ['of these, by agents', sources.byAgent],
  ];
  const row = (name: string, seconds: number, tone: Tone) => {
    const duration = formatDuration(seconds);
    return (
      <Row key={name} paddingLeft={4} paddingRight={1}>
        <Fill tone={tone}>{firstThatFits(width - duration.length - 6, name, name.replace(' the ', ' '))}</Fill>
        <Cell tone={tone}>{duration}</Cell>
      </Row>
    );
  };
  return parts.filter(([, seconds]) => seconds > 0).map(([name, seconds]) => row(name, seconds, 'accent'));
}

interface BarRowProps {
  readonly label: string;
  /** The width of the longest label among the bars. */
  readonly labelWidth?: number;
  readonly seconds: number;
  /** The seconds that fill a whole bar. */
  readonly most: number;
  readonly isSelected: boolean;
  readonly width: number;
}

export function BarRow({ label, labelWidth = 0, seconds, most, isSelected, width }: BarRowProps) {
  const room = Math.max(LABEL_WIDTH, Math.min(labelWidth + 2, Math.floor(width / 2)));
  return (
    <Row columnGap={0} paddingRight={1}>
      <Box width={room} marginRight={1} flexShrink={0}>
        <Text>
          <Pointer isSelected={isSelected} />
          <Text tone={isSelected ? 'key' : 'plain'}>{label}</Text>
        </Text>
      </Box>
      <Fill tone="running">{formatBar(seconds, most, Math.max(0, width - room - FIGURE_WIDTH - 2))}</Fill>
      <Figure seconds={seconds} />
    </Row>
  );
}

/** Upright bars for many days. Where there are more days than cells, a bar stands for several. */
export function DayBars({
  totals,
  range,
  now,
  width,
}: {
  totals: readonly number[];
  range: Range;
  now: number;
  width: number;
}) {
  const room = width - 3;
  const perBar = Math.ceil(totals.length / room);
  const bars = Array.from({ length: Math.ceil(totals.length / perBar) }, (_, bar) =>
    totals.slice(bar * perBar, (bar + 1) * perBar).reduce((sum, seconds) => sum + seconds, 0),
  );
  const each = Math.min(3, Math.floor(room / bars.length));
  return (
    <>
      <Heading
        title={perBar > 1 ? `Every ${perBar} days` : 'Days'}
        aside={`up to ${formatDuration(Math.max(...bars))}`}
      />
      <Column paddingLeft={1}>
        <Lines rows={uprightBars(bars, 4, each)} />
        <Row width={Math.max(16, bars.length * each)}>
          <Fill tone="dim">{formatDates({ start: range.start, end: range.start }, now)}</Fill>
          <Cell tone="dim">{formatDates({ start: range.end - 1, end: range.end }, now)}</Cell>
        </Row>
      </Column>
    </>
  );
}

interface TaskFiguresProps {
  readonly title: string;
  readonly indent: number;
  readonly isFolder: boolean;
  readonly cost?: string;
  readonly seconds: number;
  readonly isSelected: boolean;
}

export function TaskFigures({ title, indent, isFolder, cost, seconds, isSelected }: TaskFiguresProps) {
  const tone = isFolder ? 'strong' : 'plain';
  return (
    <Row paddingRight={1}>
      <Fill>
        <Pointer isSelected={isSelected} />
        {' '.repeat(indent)}
        <Text tone={isSelected ? 'key' : tone}>{title}</Text>
      </Fill>
      {cost && <Cell tone="dim">{cost}</Cell>}
      <Duration seconds={seconds} width={cost ? 7 : 0} tone={tone} />
    </Row>
  );
}
