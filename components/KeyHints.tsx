import { Text } from './Text.tsx';
import { intoRows, textWidth } from './text-width.ts';

export interface Hint {
  readonly key: string;
  readonly label: string;
}

export const hintWidth = ({ key, label }: Hint): number => textWidth(`${key} ${label}`);

/** The first hints that fit in one row. */
export const hintsThatFit = (hints: readonly Hint[], width: number): Hint[] =>
  (intoRows(hints, hintWidth, width)[0] ?? []).filter((hint) => hintWidth(hint) <= width);

export function KeyHints({ hints }: { hints: readonly Hint[] }) {
  return (
    <Text>
      {hints.map(({ key, label }, index) => (
        <Text key={`${key} ${label}`}>
          {index > 0 && '  '}
          <Text tone="key">{key}</Text>
          <Text tone="dim">{` ${label}`}</Text>
        </Text>
      ))}
    </Text>
  );
}
