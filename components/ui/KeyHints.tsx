import type { Span } from './Line.tsx';
import { dim, Line, span } from './Line.tsx';
import { intoRows, textWidth } from './text-width.ts';

export interface Hint {
  readonly key: string;
  readonly label: string;
}

export const hintWidth = ({ key, label }: Hint): number => textWidth(`${key} ${label}`);

/** The first hints that fit in one row. */
const hintsThatFit = (hints: readonly Hint[], width: number): Hint[] =>
  (intoRows(hints, hintWidth, width)[0] ?? []).filter((hint) => hintWidth(hint) <= width);

/** Like `hintsThatFit`, but it always keeps the last hint, which is Esc or the help. */
export function hintsWithLast(hints: readonly Hint[], width: number): Hint[] {
  const last = hints.at(-1);
  return last ? [...hintsThatFit(hints.slice(0, -1), width - 2 - hintWidth(last)), last] : [];
}

export const hintSpans = (hints: readonly Hint[]): Span[] =>
  hints.flatMap(({ key, label }, index) => [span(index > 0 ? '  ' : ''), span(key, 'key'), dim(` ${label}`)]);

export const KeyHints = ({ hints }: { hints: readonly Hint[] }) => <Line spans={hintSpans(hints)} />;
