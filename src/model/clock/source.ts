import type { Range } from '../../base/range.ts';
import type { Period, TimeSource } from '../records/time.ts';

export interface Sourced extends Range {
  readonly source: TimeSource;
}

/** The source of all but a period's tail. */
export const sourceOf = ({ kind }: Period): TimeSource => (kind === 'tracked' ? 'observed' : kind);

/** A tracked period was observed up to its last beat; the rest is its tail. No other kind has one. */
export const tailStartOf = ({ start, end, kind, lastBeat = end }: Period): number =>
  kind === 'tracked' ? Math.min(end, Math.max(start, lastBeat)) : end;

export function sourcesOf(period: Period): Sourced[] {
  const turn = tailStartOf(period);
  const parts: Sourced[] = [
    { start: period.start, end: turn, source: sourceOf(period) },
    { start: turn, end: period.end, source: 'tail' },
  ];
  return parts.filter(({ start, end }) => start < end);
}
