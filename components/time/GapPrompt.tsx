import { Box } from 'ink';
import { formatDuration } from '../../src/base/dates/duration.ts';
import { formatTimes } from '../../src/base/dates/format.ts';
import { lengthOf, type Range } from '../../src/base/range.ts';
import { joined } from '../../src/base/text/text.ts';
import { band, type Stroke } from '../charts/band.ts';
import { Chart } from '../charts/Chart.tsx';
import { BORDER, Dialog, useDialogRoom } from '../dialogs/Dialog.tsx';
import { type ChoiceRow, Choices } from '../dialogs/Menu.tsx';
import { hintWidth, KeyHints } from '../ui/KeyHints.tsx';
import { Paragraph } from '../ui/Text.tsx';
import { firstThatFits, intoRows, textWidth, wrap } from '../ui/text-width.ts';

export interface GapPromptProps {
  readonly title: string;
  /** Such as "No messages". */
  readonly word: string;
  readonly range: Range;
  /** How much of that range is unanswered. */
  readonly seconds: number;
  readonly now: number;
  /** The gap, with the time around it and what other tasks earned inside it. */
  readonly strokes: readonly Stroke[];
  readonly facts: readonly string[];
  readonly hasChanged: boolean;
  /** `short` stands in where the label has no room. */
  readonly choices: readonly (ChoiceRow & { readonly short: string })[];
}

/** From this width the way out shares a row with the last answer. */
const SHARED_LAST_ROW = 27;

const CHANGED = 'This has just changed. Look again:';

/** For a pane with fewer rows than answers: they share rows, and the title says how long the gap is. */
function TinyPrompt({ title, range, seconds, now, facts, hasChanged, choices }: GapPromptProps) {
  const { width } = useDialogRoom();
  const hints = choices.map(({ key, short }) => ({ key, label: short }));
  const rows = intoRows([...hints, { key: 'esc', label: 'cancel' }], hintWidth, width);
  const notes = [formatTimes(range, now, ' → '), ...facts].map((text) => (
    <Paragraph key={text} text={text} width={width} />
  ));
  return (
    <Dialog
      title={joined(' ', hasChanged && 'Changed:', formatDuration(seconds), '·', title)}
      tone="warn"
      notes={notes}
    >
      {rows.map((row) => (
        <KeyHints key={row[0]?.key} hints={row} />
      ))}
    </Dialog>
  );
}

export function GapPrompt(props: GapPromptProps) {
  const { title, word, range, seconds, now, strokes, facts, hasChanged } = props;
  const { width, height, maxHeight } = useDialogRoom();
  const summary = `${word} ${formatTimes(range, now, ' → ')}, ${formatDuration(seconds)}`;
  const leading = [...(hasChanged ? [CHANGED] : []), summary];
  const rowsOf = (texts: readonly string[]) => texts.flatMap((text) => wrap(text, width)).length;
  const leastRows = rowsOf(leading) + props.choices.length + Number(width < SHARED_LAST_ROW);
  if (leastRows > maxHeight - BORDER.height) return <TinyPrompt {...props} />;
  const choices = props.choices.map(({ key, label, short, result }) => ({
    key,
    result,
    label: firstThatFits(width - textWidth(`${key}  ${result ? ` ${result}` : ''}`), label, short),
  }));
  const margin = Math.ceil(lengthOf(range) / 8);
  const window = { start: range.start - margin, end: Math.min(now, range.end + margin) };
  const isRoomy = rowsOf([...leading, ...facts]) + 1 + choices.length < height;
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
