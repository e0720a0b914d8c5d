import { useContext } from 'react';
import { Lines } from './Lines.tsx';
import { dim, flow, indent, keyHint, type Line, spaces, widthOf, wrap } from './line.ts';
import { ThemeContext } from './theme.ts';

export interface Notice {
  readonly text: string;
  readonly tone: 'plain' | 'error';
}

export interface Hint {
  readonly key: string;
  readonly label: string;
}

const MOST_LINES = 6;

export const noticeLines = (notice: Notice | undefined, width: number): Line[] =>
  notice
    ? indent(wrap(notice.text, width - 2, notice.tone === 'error' ? 'error' : 'accent').slice(0, MOST_LINES), 1)
    : [];

/** As many hints as fit, in order. The last one, which leads to all the others, always stays. */
function hintLine(hints: readonly Hint[], width: number, ascii: boolean): Line {
  const pieces = hints.map(({ key, label }) => keyHint(ascii ? key.replace('⏎', 'Enter') : key, label));
  const last = pieces.pop() ?? [];
  const [first = []] = flow(pieces, width - 3 - widthOf(last));
  return widthOf(first) + widthOf(last) + 3 > width || first.length === 0
    ? [spaces(1), ...last]
    : [spaces(1), ...first, spaces(2), ...last];
}

export function Footer({
  hints,
  notice,
  width,
  height,
}: {
  hints: readonly Hint[];
  notice?: Notice;
  width: number;
  height: number;
}) {
  const said = noticeLines(notice, width);
  const lines = [[dim('─'.repeat(width))], ...said, hintLine(hints, width, useContext(ThemeContext).ascii)];
  return <Lines lines={height >= lines.length ? lines : lines.slice(1)} width={width} height={height} />;
}
