import { LIVE } from '../model/clock/clock.ts';
import { sourceOf } from '../model/clock/source.ts';
import type { Period, TimeSource } from '../model/records/time.ts';
import { formatSession } from './id.ts';

// What the dashboard calls each kind of time. Commands use the names that their flags and JSON have.

export const SOURCE_WORDS: Record<TimeSource, string> = {
  observed: 'tracked',
  tail: 'after the last message',
  credited: 'counted by you',
  held: 'meeting',
  manual: 'added by hand',
  imported: 'imported',
};

/** Such as "added by hand". Time that an agent entered always names the agent. */
export function describePeriod(period: Period): string {
  if (period.id === LIVE) return period.machine ? `clock of ${period.machine}` : 'on the clock';
  if (period.dateOnly) return 'no time of day';
  if (period.by === undefined) return SOURCE_WORDS[sourceOf(period)];
  return `${period.kind === 'credited' ? 'counted' : 'added'} by agent ${formatSession({ id: period.by })}`;
}
