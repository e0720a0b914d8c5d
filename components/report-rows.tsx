import { Box } from 'ink';
import type { Figures } from '../src/core/reports/report.ts';
import type { Range } from '../src/core/time/range.ts';
import { formatDates } from '../src/format/date.ts';
import { formatDuration } from '../src/format/duration.ts';
import { formatBar, sourceParts } from '../src/format/report.ts';
import { uprightBars } from './charts/bars.ts';
import { Chart } from './charts/Chart.tsx';
import { Cell, Column, Fill, Row } from './layout.tsx';
import { Heading, Pointer } from './marks.tsx';
import { Text } from './Text.tsx';
import type { Tone } from './theme.ts';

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

/** Where a total's time came from. */
export function Sources({ figures }: { figures: Figures }) {
  return sourceParts(figures).map(({ name, seconds }) => (
    <Row key={name} paddingLeft={4} paddingRight={1}>
      <Fill tone="accent">{name}</Fill>
      <Cell tone="accent">{formatDuration(seconds)}</Cell>
    </Row>
  ));
}

interface BarRowProps {
  readonly label: string;
  readonly seconds: number;
  /** The seconds that fill a whole bar. */
  readonly most: number;
  readonly tone: Tone;
  readonly isSelected: boolean;
  readonly width: number;
}

export function BarRow({ label, seconds, most, tone, isSelected, width }: BarRowProps) {
  return (
    <Row columnGap={0} paddingRight={1}>
      <Box width={LABEL_WIDTH} marginRight={1} flexShrink={0}>
        <Text>
          <Pointer isSelected={isSelected} />
          <Text tone={isSelected ? 'key' : 'plain'}>{label}</Text>
        </Text>
      </Box>
      <Fill tone={tone}>{formatBar(seconds, most, Math.max(0, width - LABEL_WIDTH - FIGURE_WIDTH - 2))}</Fill>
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
      <Column paddingLeft={2}>
        <Chart rows={uprightBars(bars, 4, each)} />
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
  readonly total: number;
  readonly share: number;
  readonly shareWidth: number;
  readonly isSelected: boolean;
}

export function TaskFigures({ title, indent, isFolder, total, share, shareWidth, isSelected }: TaskFiguresProps) {
  const tone = isFolder ? 'strong' : 'plain';
  return (
    <Row paddingRight={1}>
      <Fill>
        <Pointer isSelected={isSelected} />
        {' '.repeat(indent)}
        <Text tone={isSelected ? 'key' : tone}>{title}</Text>
      </Fill>
      <Cell tone="dim">{formatDuration(total)}</Cell>
      <Duration seconds={share} width={shareWidth} tone={tone} />
    </Row>
  );
}
