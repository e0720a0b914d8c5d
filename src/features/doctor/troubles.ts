import type { Context } from '../../app/context.ts';
import { modelOf, selector, viewState } from '../../dashboard/state/selector.ts';
import { problemAlert } from '../../dashboard/state/top-rows.ts';
import type { DashboardFeature } from '../../dashboard/state/types.ts';
import { setAsideIn } from '../../model/replay/future.ts';
import { isDiskFull } from '../../store/faults.ts';
import { secondStores } from './second-store.ts';

/** What keeps time from being recorded, each with what to do about it. */
const troublesOf = (context: Context): [string, string][] => [
  ...(isDiskFull(context.store.directory)
    ? [['Disk full: time is being lost', 'Free some space.'] as [string, string]]
    : []),
  ...(context.isDemo ? [] : secondStores(context)).map(({ client }): [string, string] => [
    `${client} feeds another store`,
    'See: todo doctor',
  ]),
];

const troubles = viewState<{ found: readonly [string, string][] }>({ found: [] });

const alerts = selector(
  (ui) => [troubles.get(ui).found, modelOf(ui)],
  (found, { state, now }) => [
    ...found.map(([text, remedy]) => problemAlert(text, text, remedy)),
    ...(setAsideIn(state, now).length > 0
      ? [problemAlert('future', 'Some time is in the future', 'See: todo doctor')]
      : []),
  ],
);

export const troublesFeature: DashboardFeature = {
  alerts,
  needs: alerts,
  // It reads the clients' settings, so it looks only now and then.
  background: (dash) => ({
    jobs: [{ seconds: 120, run: () => troubles.update(dash, { found: troublesOf(dash.context) }) }],
  }),
};
