import type { Context } from '../../app/context.ts';
import { DAY, HOUR, MINUTE } from '../../base/range.ts';
import { bestEffort } from '../../base/system/errors.ts';
import type { OtherMachine } from './membership.ts';
import { joinedOf, othersIn, statusOf } from './membership.ts';

/** How the exchange with other machines stands. */
export interface Sharing {
  readonly exchangedAt?: number;
  readonly failure?: string;
  readonly others: readonly OtherMachine[];
}

/** Undefined for a store that is not shared. */
export function sharingOf(context: Context): Sharing | undefined {
  const joined = bestEffort(() => joinedOf(context));
  if (!joined) return undefined;
  const status = statusOf(joined);
  return { exchangedAt: status.exchangedAt, failure: status.failure?.message, others: othersIn(status, joined) };
}

/** Such as "now", "5m" or "3d". */
export function exchangeAge(sharing: Sharing | undefined, now: number): string | undefined {
  if (sharing?.exchangedAt === undefined) return sharing && 'never';
  const age = now - sharing.exchangedAt;
  const [unit, letter] = age >= DAY ? [DAY, 'd'] : age >= HOUR ? [HOUR, 'h'] : [MINUTE, 'm'];
  return age < MINUTE && !sharing.failure ? 'now' : Math.max(1, Math.floor(age / unit)) + letter;
}
