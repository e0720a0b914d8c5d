import { BEAT_WRITE, transact } from '../../../app/transact.ts';
import { bestEffort } from '../../../base/system/errors.ts';
import { joined } from '../../../base/text/text.ts';
import { actingOn } from '../../../dashboard/actions/binding.ts';
import { byDigit, question } from '../../../dashboard/dialogs/open.ts';
import { cursorOf, focusedNode } from '../../../dashboard/state/cursor.ts';
import { nameFor, quoted } from '../../../dashboard/state/model.ts';
import { cached, modelOf } from '../../../dashboard/state/selector.ts';
import { topRowOf } from '../../../dashboard/state/top-rows.ts';
import type { Dash, DashboardFeature, Outcome, UiState } from '../../../dashboard/state/types.ts';
import type { Session } from '../../../model/records/session.ts';
import { liveAgents } from '../../../model/sessions/acting.ts';
import { presentSessions } from '../../../model/sessions/presence.ts';
import { isAgent } from '../../../model/sessions/session.ts';
import { agentStatuses } from '../../tasks/selectors/activity.ts';
import { applyStatusChange } from '../model/turns.ts';
import { AgentWatch } from '../watch.ts';
import { askTaskFor, jumpToPane } from './actions.ts';
import { workAlerts } from './alerts.ts';
import { endedConversations } from './ended.ts';
import { checkLaunches, LAUNCH_KEYS, launchAlerts } from './launch.ts';

/** Keys wait while this write does, so it gives up quickly on a busy store. The next check tries again. */
const BRIEF_WRITE = { ...BEAT_WRITE, waitMs: 50 };

/** Returns a function that looks at the agents, and records what has happened to them without an event. */
function agentCheck(dash: Dash): () => void {
  const { context } = dash;
  const watch = new AgentWatch(context);
  return () => {
    const changes = watch.changes(dash.ui.data.state, context.now());
    if (changes.length === 0) return;
    bestEffort(() =>
      transact(context, (draft) => changes.map((change) => applyStatusChange(draft, change)), BRIEF_WRITE),
    );
    dash.reload();
  };
}

/** What needs the person, in words, under a key that lasts as long as the wait does. */
function waitsOf(ui: UiState): Map<string, string> {
  const waits = agentStatuses(ui).flatMap(({ kind, session, task, words, isHalted }): [string, string][] => {
    if (isHalted && task) return [[`task ${task.id}`, `${quoted(task)} waits for you: ${words}`]];
    const asks = session.presence?.isQuestion ? 'has a question' : 'asks permission';
    const need = kind === 'asks' ? asks : kind === 'waits' && 'waits for you';
    return need ? [[`${kind} ${session.id}`, `${nameFor(modelOf(ui), session)} ${need}`]] : [];
  });
  // An agent often exits as soon as it is blocked. It waits no longer, but the person should hear of it once.
  const left = endedConversations(ui).flatMap(({ task, halt }): [string, string][] =>
    task && halt ? [[`task ${task.id}`, `${quoted(task)} has stopped: ${halt}`]] : [],
  );
  return new Map([...left, ...waits]);
}

/** Returns a function that rings once for each wait, but not for one that was there at the start. */
function notifier(dash: Dash): () => void {
  let known: ReadonlyMap<string, string> | undefined;
  return () => {
    const waits = waitsOf(dash.ui);
    const fresh = [...waits].flatMap(([key, words]) => (known && !known.has(key) ? words : []));
    known = waits;
    if (fresh.length > 0 && dash.model.state.settings.notify !== false) dash.desktop.notify(fresh.join('. '));
  };
}

/** The agent on the task under the cursor, or else the one that needs the person most. */
function agentMeant(ui: UiState): Session | undefined {
  const present = agentStatuses(ui).filter(({ session }) => session.presence);
  const row = topRowOf(ui)?.key ?? cursorOf(ui);
  const task = focusedNode(ui)?.task.id;
  const meant =
    present.find(({ session }) => row === `agent ${session.id}`) ?? present.find((each) => each.task?.id === task);
  return (meant ?? present[0])?.session;
}

function moveAgent(dash: Dash): Outcome {
  const { state, now } = dash.model;
  const present = presentSessions(state, now).filter(isAgent);
  const row = topRowOf(dash.ui)?.key ?? cursorOf(dash.ui);
  const taskless = liveAgents(state, now).filter(({ task }) => task === null);
  const [only] =
    [present.filter(({ id }) => row === `agent ${id}`), taskless, present].find(({ length }) => length === 1) ?? [];
  if (only) return askTaskFor(dash, only);
  return question((model) => ({
    title: 'Which agent?',
    choices: byDigit(presentSessions(model.state, model.now).filter(isAgent), (session) => ({
      label: joined(' · ', nameFor(model, session), model.state.boundTask(session.id)?.title),
      answer: () => askTaskFor(dash, session),
    })),
  }));
}

const NO_AGENT = 'No agent is at work.';

export const agentsFeature: DashboardFeature = {
  keys: [
    {
      keys: ['o'],
      help: "go to an agent's tmux pane",
      words: 'open jump',
      hint: 'pane',
      ...actingOn(agentMeant, NO_AGENT, jumpToPane),
    },
    {
      keys: ['B'],
      help: 'put an agent on a task',
      words: 'bind session',
      ...actingOn(agentMeant, NO_AGENT, moveAgent),
    },
    ...LAUNCH_KEYS,
  ],
  alerts: cached(
    (ui) => [launchAlerts(ui), workAlerts(ui)],
    (ui) => [...launchAlerts(ui), ...workAlerts(ui)],
  ),
  needs: launchAlerts,
  background: (dash) => ({
    onChange: notifier(dash),
    jobs: [
      { seconds: 2, run: agentCheck(dash) },
      { seconds: 2, run: () => checkLaunches(dash) },
    ],
  }),
};
