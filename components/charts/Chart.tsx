import { Text } from '../ui/Text.tsx';
import type { Tone } from '../ui/theme.ts';

/** Cells of a chart in one style. A chart is computed cell by cell, so it is data and not elements. */
export interface Span {
  readonly text: string;
  readonly tone: Tone;
}

export type ChartRow = readonly Span[];

/** Neighbours in one tone become one span, which leaves Ink less to do. */
function merged(row: ChartRow): Span[] {
  const spans: Span[] = [];
  for (const span of row) {
    const last = spans.at(-1);
    if (last?.tone === span.tone) spans[spans.length - 1] = { ...last, text: last.text + span.text };
    else spans.push(span);
  }
  return spans;
}

export function Chart({ rows }: { rows: readonly ChartRow[] }) {
  return rows.map((row, y) => (
    <Text key={y}>
      {merged(row).map(({ text, tone }, x) => (
        <Text key={x} tone={tone}>
          {text}
        </Text>
      ))}
    </Text>
  ));
}
