import type { Context } from '../../../app/context.ts';
import { BEAT_WRITE, transact } from '../../../app/transact.ts';
import { bestEffort } from '../../../base/system/errors.ts';
import type { Dashboard } from '../../../dashboard/dashboard.ts';
import { LOCAL } from '../../../model/records/session.ts';
import { applySighting } from '../model/turns.ts';
import { AgentWatch } from '../watch.ts';

/** Keys must not wait on this. A write that finds the store busy is made at the next look. */
const BRIEF_WRITE = { ...BEAT_WRITE, waitMs: 50 };

/** Returns a function that looks at the agents, and records what has happened to them without an event. */
export function agentCheck(context: Context, dash: Dashboard): () => void {
  const watch = new AgentWatch(context);
  return () => {
    const sightings = watch.sightings(dash.ui.data.state, context.now());
    if (sightings.length === 0) return;
    bestEffort(() =>
      transact(
        { ...context, session: LOCAL },
        (draft) => {
          for (const sighting of sightings) applySighting(draft, sighting);
        },
        BRIEF_WRITE,
      ),
    );
    dash.reload();
  };
}
