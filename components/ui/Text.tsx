import { Text as InkText, type TextProps as InkTextProps } from 'ink';
import { Children, type ReactNode } from 'react';
import { printable, wrap } from './text-width.ts';
import { TONES, type Tone } from './theme.ts';

export interface TextProps extends InkTextProps {
  readonly tone?: Tone;
}

const cleaned = (child: ReactNode) => (typeof child === 'string' ? printable(child) : child);

/** Ink's `Text`, with a style by name. It keeps to one row, and escape sequences in its text are removed. */
export function Text({ tone = 'plain', children, ...props }: TextProps) {
  return (
    <InkText wrap="truncate" {...TONES[tone]} {...props}>
      {Array.isArray(children) ? Children.map(children, cleaned) : cleaned(children)}
    </InkText>
  );
}

interface ParagraphProps {
  readonly text: string;
  readonly width: number;
  readonly maxRows?: number;
  readonly tone?: Tone;
}

/** Text over several rows. Ink's own wrapping has no limit on rows, and can begin one with a space. */
export function Paragraph({ text, width, maxRows, tone = 'plain' }: ParagraphProps) {
  const rows = wrap(text, width).slice(0, maxRows);
  return <InkText {...TONES[tone]}>{rows.join('\n') || ' '}</InkText>;
}
