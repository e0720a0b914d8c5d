import type { Range } from '../../base/range.ts';
import type { Period, TimeSource } from '../records/time.ts';

export interface Sourced extends Range {
  readonly source: TimeSource;
}

/** The source of a period's time, apart from its tail. */
export const sourceOf = ({ kind }: Period): TimeSource => (kind === 'tracked' ? 'observed' : kind);

/** Where a period's tail begins. Only a tracked period has one: the time after its last beat. */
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
