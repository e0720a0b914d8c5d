import { joined } from '../../src/base/text/text.ts';
import type { Strip } from '../charts/band.ts';
import { band } from '../charts/band.ts';
import { hintSpans, hintWidth } from '../ui/KeyHints.tsx';
import type { Span } from '../ui/Line.tsx';
import { dim, Line, Lines, span, widthOf } from '../ui/Line.tsx';
import { Paragraph } from '../ui/Text.tsx';
import { cutTo, firstThatFits, intoRows, textWidth, wrap } from '../ui/text-width.ts';
import { BORDER, DialogBox, useDialogRoom } from './Dialog.tsx';

export interface ChoiceRow {
  readonly key: string;
  readonly label: string;
  /** Stands in where the label has no room. */
  readonly short?: string;
  /** What it would lead to. */
  readonly result?: string;
  /** Its key works, but it takes no row. */
  readonly isUnlisted?: boolean;
}

export interface QuestionProps {
  readonly title: string;
  /** For a question about a stretch of time: that time in words, and a picture of it. */
  readonly headline?: string;
  /** The length of that time. In a tiny pane it goes before the title, because the headline may be cut off. */
  readonly length?: string;
  readonly chart?: Pick<Strip, 'strokes' | 'window'>;
  readonly notes?: readonly string[];
  readonly choices: readonly ChoiceRow[];
  /** Its facts have changed since it was opened. */
  readonly hasChanged?: boolean;
}

const CANCEL = { key: 'esc', label: 'cancel' };
const CHANGED = 'This has just changed. Look again:';

/** For a pane with fewer rows than choices: several to a row, each cut to as many letters as leave room for all. */
function packedChoices(choices: readonly ChoiceRow[], width: number, rows: number): Span[][] {
  const packed = (letters: number) =>
    intoRows(
      [...choices.map(({ key, label, short = label }) => ({ key, label: cutTo(short, letters) })), CANCEL],
      hintWidth,
      width,
    );
  let letters = width - 2;
  while (letters > 1 && packed(letters).length > rows) letters--;
  return packed(letters).map(hintSpans);
}

/** A row for each choice. The hint for Esc shares the last row if it fits there. */
function listedChoices(choices: readonly ChoiceRow[], width: number): Span[][] {
  const last = choices.at(-1);
  const isShared = last && !last.result && textWidth(`${last.key}  ${last.label}  `) + hintWidth(CANCEL) <= width;
  const rowOf = (choice: ChoiceRow) => {
    const { key, label, short = label, result } = choice;
    const right = isShared && choice === last ? hintSpans([CANCEL]) : [dim(result ? ` ${result}` : '')];
    const room = width - textWidth(key) - 2 - widthOf(right);
    const text = cutTo(label.includes('"') ? label : firstThatFits(room, label, short), room);
    return [span(key, 'key'), span(`  ${text}${' '.repeat(Math.max(0, room - textWidth(text)))}`), ...right];
  };
  return [...choices.map(rowOf), ...(isShared ? [] : [hintSpans([CANCEL])])];
}

/** A question that one key answers. */
export function QuestionBox({ title, headline, length, chart, notes = [], choices, hasChanged }: QuestionProps) {
  const { width, maxHeight } = useDialogRoom();
  const leading = [hasChanged && CHANGED, headline].flatMap((text) => (text ? wrap(text, width) : []));
  const shown = choices.filter(({ isUnlisted }) => !isUnlisted);
  const listed = listedChoices(shown, width);
  const isTiny = leading.length + listed.length > maxHeight - BORDER.height;
  const above = (
    <>
      {hasChanged && <Paragraph text={CHANGED} width={width} tone="error" />}
      {headline && <Paragraph text={headline} width={width} tone="strong" />}
      {chart && <Line spans={band(chart.strokes, chart.window, width)} />}
      {notes.map((note, place) => (
        <Paragraph key={place} text={note} width={width} />
      ))}
    </>
  );
  return (
    <DialogBox
      title={isTiny ? joined(' ', hasChanged && 'Changed:', length && `${length} ·`, title) : title}
      tone={chart ? 'warn' : 'accent'}
      notes={above}
    >
      <Lines rows={isTiny ? packedChoices(shown, width, maxHeight - BORDER.height) : listed} />
    </DialogBox>
  );
}
