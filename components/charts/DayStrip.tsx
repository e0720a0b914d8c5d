import { formatTime } from '../../src/base/dates/format.ts';
import type { Range } from '../../src/base/range.ts';
import { Cell, Row } from '../ui/layout.tsx';
import { band, type Stroke } from './band.ts';
import { Chart } from './Chart.tsx';

export interface Strip {
  readonly window: Range;
  readonly strokes: readonly Stroke[];
  readonly now: number;
}

interface DayStripProps extends Strip {
  readonly width: number;
  /** Without the first and the last hour, for a strip under one that has them. */
  readonly isBare?: boolean;
}

const LABEL = 2;
const hourOf = (at: number) => formatTime(at).slice(0, LABEL);

/** Some hours of a day in one row. Strips of one width and window line up. */
export function DayStrip({ window, strokes, now, width, isBare }: DayStripProps) {
  return (
    <Row>
      <Cell width={LABEL} tone="dim">
        {!isBare && hourOf(window.start)}
      </Cell>
      <Chart rows={[band(strokes, window, width - 2 * (LABEL + 1), now)]} />
      <Cell width={LABEL} tone="dim">
        {!isBare && hourOf(window.end).replace('00', '24')}
      </Cell>
    </Row>
  );
}
