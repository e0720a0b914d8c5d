import fs from 'node:fs';
import type { Dash, DashboardFeature } from '../../../dashboard/state/types.ts';
import { isClient } from '../../agents/clients/index.ts';
import { placeOf } from '../../agents/setup/places.ts';
import { costFacts, costsIn, figureKeeper } from './figures.ts';

const READ_SECONDS = 120;

/**
 * Returns a function that runs `todo cost` in a process of its own, so that no key waits for it. Its write to the store
 * updates the screen.
 */
function transcriptReader(dash: Dash): () => void {
  const { context } = dash;
  let isRunning = false;
  return () => {
    const { state } = dash.ui.data;
    const clients = [...Object.keys(state.notes.clients), ...state.sessions().flatMap(({ client }) => client ?? [])];
    // Someone who has connected no agent has not asked for their transcripts to be read.
    const hasAgents = clients.some((name) => isClient(name) && fs.existsSync(placeOf(context, name).directory));
    if (isRunning || context.isDemo || !hasAgents) return;
    isRunning = true;
    const env = { ...context.env, TODO_HOME: context.store.home };
    const ended = () => {
      isRunning = false;
    };
    context
      .childProcess()
      .spawn(context.node, [`${context.programs}/todo.cjs`, 'cost', 'today'], { env, stdio: 'ignore' })
      .on('error', ended)
      .on('exit', ended)
      .unref();
  };
}

export const costFeature: DashboardFeature = {
  factsOf: costFacts,
  costsIn,
  background: (dash) => ({
    onChange: figureKeeper(dash),
    jobs: [{ seconds: READ_SECONDS, run: transcriptReader(dash), isLiveOnly: true }],
  }),
};
