import { selector, viewState } from '../../dashboard/state/selector.ts';
import { problemAlert } from '../../dashboard/state/top-rows.ts';
import type { DashboardFeature } from '../../dashboard/state/types.ts';
import { sharing } from '../machines/view.ts';
import { wakePlugins } from './plugins/directory.ts';
import { failingPlugins } from './plugins/status.ts';

const failing = viewState<{ names: readonly string[] }>({ names: [] });

const alerts = selector(
  (ui) => [failing.get(ui).names],
  (names) =>
    names.length > 0 ? [problemAlert('plugins', `Sync is failing: ${names.join(', ')}`, 'See: todo-sync ls')] : [],
);

export const trackersFeature: DashboardFeature = {
  alerts,
  needs: alerts,
  background: (dash) => ({
    jobs: [
      { seconds: 10, run: () => failing.update(dash, { names: failingPlugins(dash.context) }) },
      // The sync watcher exchanges with other machines, and exits when idle. An open dashboard starts it again.
      { seconds: 30, run: () => sharing.get(dash.ui).shared && wakePlugins(dash.context), isLiveOnly: true },
    ],
  }),
};
