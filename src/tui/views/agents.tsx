import { AgentList, type AgentRow } from '../../../components/AgentList.tsx';
import type { Size } from '../../../components/layout.tsx';
import { Message } from '../../../components/Message.tsx';
import type { Session } from '../../core/model.ts';
import { presentSessions } from '../../core/sessions/presence.ts';
import { activityOf, sessionName, timeLeft } from '../../format/session.ts';
import { abbreviateHome } from '../../platform/paths.ts';
import { askTaskFor, jumpToPane } from '../actions/agents.ts';
import { actingOn } from '../binding.ts';
import { useUi } from '../hooks.ts';
import { selector } from '../selector.ts';
import { cursorOf } from '../selectors/cursor.ts';
import type { Dash, UiState } from '../state.ts';
import type { View } from '../view.ts';

const agentRows = selector(
  (ui) => [ui.data.state, ui.now, ui.userHome],
  (state, now, userHome): AgentRow[] =>
    presentSessions(state, now).map((session) => ({
      id: session.id,
      name: sessionName(state, session.id, now),
      activity: session.presence?.activity,
      activityText: activityOf(session),
      directory: abbreviateHome(session.presence?.directory ?? '', userHome),
      task: state.boundTask(session.id)?.title,
      left: timeLeft(state, session, now),
    })),
);

function Main(size: Size) {
  const rows = useUi(agentRows);
  const selected = useUi(cursorOf);
  if (rows.length > 0) return <AgentList rows={rows} selected={selected} {...size} />;
  const paragraphs = ['Connect an agent with: todo setup claude', 'Or codex, or gemini.'];
  return <Message title="No live sessions." paragraphs={paragraphs} {...size} />;
}

function selectedSession(ui: UiState): Session | undefined {
  const id = cursorOf(ui);
  return id === undefined ? undefined : ui.data.state.session(id);
}

const onSession = (run: (dash: Dash, session: Session) => void) =>
  actingOn(selectedSession, 'No session is live.', run);

export const agentsView: View = {
  name: 'agents',
  Main,
  stops: (ui) => agentRows(ui).map(({ id }) => id),
  keys: [
    { keys: ['enter'], help: 'bind the session to another task', hint: 'rebind', ...onSession(askTaskFor) },
    { keys: ['o'], help: 'go to its tmux pane', hint: 'pane', ...onSession(jumpToPane) },
  ],
};
