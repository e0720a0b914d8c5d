import { lengthOf, type Range } from '../src/core/time/range.ts';
import { formatTimes } from '../src/format/date.ts';
import { formatDuration } from '../src/format/duration.ts';
import type { Sheet } from './Dialog.tsx';
import { type ChoiceRow, choiceLines } from './input-sheets.ts';
import { wrap } from './line.ts';
import { band, type Stroke } from './marks.ts';

export interface GapProps {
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

export function gapSheet(
  { title, word, range, now, strokes, facts, hasChanged, choices }: GapProps,
  width: number,
  height: number,
): Sheet {
  const margin = Math.ceil(lengthOf(range) / 8);
  const notes = [
    ...(hasChanged ? wrap('This has just changed. Look again:', width, 'error') : []),
    ...wrap(`${word} ${formatTimes(range, now, ' → ')}, ${formatDuration(lengthOf(range))}`, width, 'strong'),
    band(strokes, { start: range.start - margin, end: Math.min(now, range.end + margin) }, width),
    ...facts.flatMap((fact) => wrap(fact, width)),
  ];
  const body = choiceLines(choices, width);
  return { title, tone: 'warn', notes: notes.length + body.length < height ? [...notes, []] : notes, body };
}
