import type { Period } from './model.ts';
import type { Range } from './range.ts';

/** Where a second came from, from the best attested to the least. */
export const SOURCES = ['observed', 'tail', 'credited', 'manual', 'imported'] as const;
export type Source = (typeof SOURCES)[number];

export interface Sourced extends Range {
  readonly source: Source;
}

/** A tracked period was observed up to its last beat; the rest is its tail. */
export function sourcesOf({ start, end, kind, lastBeat = end }: Period): Sourced[] {
  if (kind !== 'tracked') return [{ start, end, source: kind }];
  const turn = Math.min(end, Math.max(start, lastBeat));
  const parts: Sourced[] = [];
  if (turn > start) parts.push({ start, end: turn, source: 'observed' });
  if (turn < end) parts.push({ start: turn, end, source: 'tail' });
  return parts;
}
