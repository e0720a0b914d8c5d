import type { Hint } from './KeyHints.tsx';
import { Column, Pane, type Size } from './layout.tsx';
import { Paragraph, Text } from './Text.tsx';
import { wrap } from './text-width.ts';

export interface MessageProps {
  readonly title: string;
  readonly keys?: readonly Hint[];
  readonly paragraphs?: readonly string[];
}

/** Fills a view that has nothing to list yet, and says what to press. */
export function Message({ title, keys = [], paragraphs = [], width, height }: MessageProps & Size) {
  const room = Math.min(width - 4, 60);
  const rowsOf = (texts: readonly string[]) =>
    [title, ...texts].flatMap((text) => wrap(text, room)).length + keys.length;
  // Short of height, the blank rows go first, and then any paragraph that would be cut.
  const gap = rowsOf(paragraphs) + 1 + Math.min(1, keys.length) + paragraphs.length <= height ? 1 : 0;
  const shown: string[] = [];
  for (const text of paragraphs) if (rowsOf([...shown, text]) <= height) shown.push(text);
  return (
    <Pane width={width} height={height} paddingLeft={1} paddingTop={gap} rowGap={gap}>
      <Paragraph text={title} width={room} tone="strong" />
      {keys.length > 0 && (
        <Column>
          {keys.map(({ key, label }) => (
            <Text key={key}>
              <Text tone="key">{key.padEnd(2)}</Text> {label}
            </Text>
          ))}
        </Column>
      )}
      {shown.map((text) => (
        <Paragraph key={text} text={text} width={room} tone="dim" />
      ))}
    </Pane>
  );
}
