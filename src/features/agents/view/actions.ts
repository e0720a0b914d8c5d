import { Refusal } from '../../../base/errors/refusal.ts';
import { isWorkable, pickTask } from '../../../dashboard/dialogs/open.ts';
import { nameFor } from '../../../dashboard/state/model.ts';
import type { Dash, Picker } from '../../../dashboard/state/types.ts';
import type { Session } from '../../../model/records/session.ts';
import { projectOf } from '../../../model/records/session.ts';
import { lastTaskIn } from '../../../model/sessions/project.ts';
import { bindSession } from '../../tasks/actions/switching.ts';

export function jumpToPane(dash: Dash, session: Session): void {
  const { pane = '', tmux } = session.presence ?? {};
  const { env, childProcess } = dash.context;
  const name = nameFor(dash.model, session);
  // Agents can write the store, so check that this is a pane's id before tmux gets it.
  if (!/^%\d+$/.test(pane))
    throw new Refusal('no-pane', `${name} is not in a tmux pane.`, 'Start the client inside tmux.');
  const own = env.TMUX?.split(',')[0];
  if (!own || (tmux ?? own) !== own)
    throw new Refusal('no-pane', `${name} is in a tmux server that this dashboard is not in.`, 'Run both in one.');
  const run = (command: string) =>
    childProcess().spawnSync('tmux', [command, '-t', pane], { env, timeout: 2000 }).status === 0;
  if (!run('select-window') || !run('select-pane'))
    throw new Refusal('no-pane', `The pane of ${name} has gone.`, 'Its next message will say where it is.');
  // This one fails, harmlessly, when nobody is attached.
  run('switch-client');
}

/** The task last worked on in its project leads the list. */
export const askTaskFor = (dash: Dash, session: Session): Picker =>
  pickTask(dash, {
    title: `Put ${nameFor(dash.model, session)} on`,
    accepts: isWorkable,
    first: session.task === null ? lastTaskIn(dash.model.state, projectOf(session.presence))?.id : session.previous,
    run: ({ task }) => bindSession(dash, session, () => task.id),
  });
