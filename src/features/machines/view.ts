import type { Context } from '../../app/context.ts';
import { DAY, HOUR, MINUTE } from '../../base/range.ts';
import { bestEffort } from '../../base/system/errors.ts';
import { selector, viewState } from '../../dashboard/state/selector.ts';
import { problemAlert } from '../../dashboard/state/top-rows.ts';
import type { DashboardFeature } from '../../dashboard/state/types.ts';
import type { OtherMachine } from './membership.ts';
import { joinedOf, othersIn, statusOf } from './membership.ts';

/** How the exchange with other machines stands. */
export interface Sharing {
  readonly exchangedAt?: number;
  readonly failure?: string;
  readonly others: readonly OtherMachine[];
}

/** Undefined for a store that is not shared. */
function sharingOf(context: Context): Sharing | undefined {
  const joined = bestEffort(() => joinedOf(context));
  if (!joined) return undefined;
  const status = statusOf(joined);
  return { exchangedAt: status.exchangedAt, failure: status.failure?.message, others: othersIn(status, joined) };
}

export const sharing = viewState<{ shared?: Sharing }>({});

/** Such as "synced 5m ago". */
function exchangeAge({ exchangedAt, failure }: Sharing, now: number): string {
  if (exchangedAt === undefined) return 'never synced';
  const age = now - exchangedAt;
  const [unit, letter] = age >= DAY ? [DAY, 'd'] : age >= HOUR ? [HOUR, 'h'] : [MINUTE, 'm'];
  return age < MINUTE && !failure ? 'synced' : `synced ${Math.max(1, Math.floor(age / unit))}${letter} ago`;
}

const alerts = selector(
  (ui) => [sharing.get(ui).shared?.failure],
  (failure) =>
    failure ? [problemAlert('sync', `Sync: ${failure.replace(/\.$/, '')}`, 'See: todo-sync machines')] : [],
);

export const machinesFeature: DashboardFeature = {
  alerts,
  needs: alerts,
  status(ui) {
    const { shared } = sharing.get(ui);
    return shared && exchangeAge(shared, ui.now);
  },
  background(dash) {
    const run = () => sharing.update(dash, { shared: sharingOf(dash.context) });
    return { jobs: [{ seconds: 10, run }] };
  },
};
