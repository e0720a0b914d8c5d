import { Box } from 'ink';
import { lengthOf, type Range } from '../../src/core/time/range.ts';
import { formatTimes } from '../../src/format/date.ts';
import { formatDuration } from '../../src/format/duration.ts';
import { band, type Stroke } from '../charts/band.ts';
import { Chart } from '../charts/Chart.tsx';
import { Paragraph } from '../Text.tsx';
import { wrap } from '../text-width.ts';
import { Dialog, useDialogRoom } from './Dialog.tsx';
import { type ChoiceRow, Choices } from './Menu.tsx';

export interface GapPromptProps {
  readonly title: string;
  /** Such as "Silent". */
  readonly word: string;
  readonly range: Range;
  readonly now: number;
  /** The gap, with the time around it and what other tasks earned inside it. */
  readonly strokes: readonly Stroke[];
  readonly facts: readonly string[];
  readonly hasChanged: boolean;
  readonly choices: readonly ChoiceRow[];
}

const CHANGED = 'This has just changed. Look again:';

export function GapPrompt({ title, word, range, now, strokes, facts, hasChanged, choices }: GapPromptProps) {
  const { width, height } = useDialogRoom();
  const margin = Math.ceil(lengthOf(range) / 8);
  const window = { start: range.start - margin, end: Math.min(now, range.end + margin) };
  const summary = `${word} ${formatTimes(range, now, ' → ')}, ${formatDuration(lengthOf(range))}`;
  const textRows = [...(hasChanged ? [CHANGED] : []), summary, ...facts].flatMap((text) => wrap(text, width)).length;
  const isRoomy = textRows + 1 + choices.length < height;
  const notes = (
    <>
      {hasChanged && <Paragraph text={CHANGED} width={width} tone="error" />}
      <Paragraph text={summary} width={width} tone="strong" />
      <Chart rows={[band(strokes, window, width)]} />
      {facts.map((fact) => (
        <Paragraph key={fact} text={fact} width={width} />
      ))}
      {isRoomy && <Box height={1} />}
    </>
  );
  return (
    <Dialog title={title} tone="warn" notes={notes}>
      <Choices choices={choices} />
    </Dialog>
  );
}
