import { Text } from '../ui/Text.tsx';
import { graphemes, textWidth } from '../ui/text-width.ts';

export interface InputState {
  readonly value: string;
  /** In characters as a reader counts them. */
  readonly cursor: number;
}

/** One row of text with a cursor. It scrolls sideways to keep the cursor in view. */
export function TextInput({
  value,
  cursor,
  width,
  placeholder = '',
}: InputState & { width: number; placeholder?: string }) {
  const characters = graphemes(value);
  const under = characters[cursor] ?? ' ';
  let [from, used] = [cursor, textWidth(under) + 1];
  while (from > 0 && used + textWidth(characters[from - 1] as string) <= width)
    used += textWidth(characters[--from] as string);
  return (
    <Text>
      {characters.slice(from, cursor).join('')}
      <Text tone="cursor">{under}</Text>
      {value ? characters.slice(cursor + 1, cursor + 1 + width).join('') : <Text tone="dim">{placeholder}</Text>}
    </Text>
  );
}
