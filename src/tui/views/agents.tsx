import { AgentList } from '../../../components/AgentList.tsx';
import type { Size } from '../../../components/layout.tsx';
import { Message } from '../../../components/Message.tsx';
import type { Session } from '../../core/model.ts';
import { askTaskFor, jumpToPane } from '../actions/agents.ts';
import { actingOn } from '../binding.ts';
import { useUi } from '../hooks.ts';
import { agentRows } from '../selectors/agent-rows.ts';
import { cursorOf } from '../selectors/cursor.ts';
import type { Dash, UiState } from '../state.ts';
import type { View } from '../view.ts';

function Main(size: Size) {
  const rows = useUi(agentRows);
  const selected = useUi(cursorOf);
  if (rows.length > 0) return <AgentList rows={rows} selected={selected} {...size} />;
  const paragraphs = ['Connect an agent with: todo setup claude', 'Or codex, gemini, copilot or opencode.'];
  return <Message title="No agents are at work." paragraphs={paragraphs} {...size} />;
}

function selectedSession(ui: UiState): Session | undefined {
  const id = cursorOf(ui);
  return id === undefined ? undefined : ui.data.state.session(id);
}

const onSession = (run: (dash: Dash, session: Session) => void) =>
  actingOn(selectedSession, 'No agent is at work.', run);

export const agentsView: View = {
  name: 'agents',
  Main,
  stops: (ui) => agentRows(ui).map(({ id }) => id),
  keys: [
    { keys: ['enter'], help: 'put the agent on another task', hint: 'change task', ...onSession(askTaskFor) },
    { keys: ['o'], help: 'go to its tmux pane', hint: 'go to pane', ...onSession(jumpToPane) },
  ],
};
