import { type LoadedText, tokensIn } from './load.ts';

export interface Duplicate {
  readonly sources: readonly [string, string];
  readonly tokens: number;
  /** Set when two skills or two sub-agents have one name. */
  readonly name?: string;
}

/** Shorter lines, such as headings and code fences, repeat by chance. */
const MIN_LINE_LENGTH = 20;

const linesOf = ({ text }: LoadedText) =>
  new Set(
    text
      .split('\n')
      .map((line) => line.trim())
      .filter((line) => line.length >= MIN_LINE_LENGTH),
  );

function overlap(first: LoadedText, second: LoadedText): Duplicate[] {
  const sources = [first.source, second.source] as const;
  if (first.name !== undefined || second.name !== undefined)
    return first.kind === second.kind && first.name === second.name && !first.hidden && !second.hidden
      ? [{ sources, name: first.name, tokens: tokensIn(second.text) }]
      : [];
  const seen = linesOf(first);
  const repeated =
    first.text === second.text ? first.text : [...linesOf(second)].filter((line) => seen.has(line)).join('\n');
  return repeated.trim() ? [{ sources, tokens: tokensIn(repeated) }] : [];
}

export const duplicates = (texts: readonly LoadedText[]): Duplicate[] =>
  texts.flatMap((first, index) => texts.slice(index + 1).flatMap((second) => overlap(first, second)));
