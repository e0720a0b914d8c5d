import chalk, { type ChalkInstance } from 'chalk';
import { Text as InkText } from 'ink';
import { memo } from 'react';
import { printable, textWidth } from './text-width.ts';
import { TONES, type Tone } from './theme.ts';

/** Some text in one style. */
export interface Span {
  readonly text: string;
  readonly tone: Tone;
}

export const span = (text: string, tone: Tone = 'plain'): Span => ({ text, tone });
export const dim = (text: string): Span => span(text, 'dim');
export const widthOf = (spans: readonly Span[]): number => spans.reduce((sum, { text }) => sum + textWidth(text), 0);

function styleOf(tone: Tone): ChalkInstance {
  let style: ChalkInstance = chalk;
  for (const [name, value] of Object.entries(TONES[tone]))
    style = Reflect.get(style, name === 'color' ? value : name === 'dimColor' ? 'dim' : name);
  return style;
}

const styles: Partial<Record<Tone, ChalkInstance>> = {};

function styled({ text, tone }: Span): string {
  styles[tone] ??= styleOf(tone);
  return styles[tone](printable(text));
}

/** Neighbours in one tone are joined, which leaves Ink fewer codes to read. */
function merged(spans: readonly Span[]): Span[] {
  const all: Span[] = [];
  for (const each of spans) {
    const last = all.at(-1);
    if (last?.tone === each.tone) all[all.length - 1] = span(last.text + each.text, last.tone);
    else if (each.text) all.push(each);
  }
  return all;
}

const Styled = memo(({ text }: { text: string }) => <InkText wrap="truncate">{text || ' '}</InkText>);

/** One row of the screen. It is a single node for Ink to lay out, which is what keeps a frame quick. */
export const Line = ({ spans }: { spans: readonly Span[] }) => <Styled text={merged(spans).map(styled).join('')} />;

export const Lines = ({ rows }: { rows: readonly (readonly Span[])[] }) =>
  rows.map((spans, place) => <Line key={place} spans={spans} />);
