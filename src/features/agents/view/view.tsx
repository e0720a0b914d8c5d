import { AgentList } from '../../../../components/agents/AgentList.tsx';
import type { Size } from '../../../../components/ui/layout.tsx';
import { Message } from '../../../../components/ui/Message.tsx';
import { actingOn } from '../../../dashboard/state/binding.ts';
import { cursorOf } from '../../../dashboard/state/cursor.ts';
import { useUi } from '../../../dashboard/state/hooks.ts';
import type { Dash, UiState } from '../../../dashboard/state/state.ts';
import type { View } from '../../../dashboard/state/view.ts';
import type { Session } from '../../../model/records/session.ts';
import { askTaskFor, jumpToPane } from './actions.ts';
import { agentRows } from './rows.ts';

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
