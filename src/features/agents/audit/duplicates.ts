import { type Load, tokensIn } from './load.ts';

export interface Duplicate {
  readonly sources: readonly [string, string];
  readonly tokens: number;
  /** Set when two skills or two sub-agents have one name. */
  readonly name?: string;
}

/** Shorter lines, such as headings and fences, recur by chance. */
const SHORTEST_LINE = 20;

const linesOf = ({ text }: Load) =>
  new Set(
    text
      .split('\n')
      .map((line) => line.trim())
      .filter((line) => line.length >= SHORTEST_LINE),
  );

function overlap(first: Load, second: Load): Duplicate[] {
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

export const duplicates = (loads: readonly Load[]): Duplicate[] =>
  loads.flatMap((first, index) => loads.slice(index + 1).flatMap((second) => overlap(first, second)));
