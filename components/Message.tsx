import type { Hint } from './Footer.tsx';
import { Lines, type Size } from './Lines.tsx';
import { indent, type Line, spaces, span, wrap } from './line.ts';

export interface MessageProps {
  readonly title: string;
  readonly keys?: readonly Hint[];
  readonly paragraphs?: readonly string[];
}

/** Fills a view that has nothing to list yet, and says what to press. */
export function Message({ title, keys = [], paragraphs = [], width, height }: MessageProps & Size) {
  const room = Math.min(width - 4, 60);
  const keyLines = keys.map(({ key, label }): Line => [span(key.padEnd(2), 'key'), spaces(1), span(label)]);
  const blocks = [wrap(title, room, 'strong'), keyLines, ...paragraphs.map((text) => wrap(text, room, 'dim'))].filter(
    (block) => block.length > 0,
  );
  const airy = blocks.flatMap((block) => [[], ...block]);
  // A paragraph that would be cut short is left out.
  const tight = blocks.reduce(
    (kept, block, index) => (index < 2 || kept.length + block.length <= height ? kept.concat(block) : kept),
    [],
  );
  return <Lines lines={indent(airy.length <= height ? airy : tight, 2)} width={width} height={height} />;
}
