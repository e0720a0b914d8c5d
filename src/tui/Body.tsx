import { Box } from 'ink';
import { AgentList } from '../../components/AgentList.tsx';
import { Detail } from '../../components/Detail.tsx';
import { Help } from '../../components/Help.tsx';
import { ItemList } from '../../components/ItemList.tsx';
import type { Size } from '../../components/Lines.tsx';
import { Message, type MessageProps } from '../../components/Message.tsx';
import { ReportView } from '../../components/ReportView.tsx';
import { scrollOffset } from '../../components/scroll.ts';
import { TaskTree } from '../../components/TaskTree.tsx';
import { Timeline } from '../../components/Timeline.tsx';
import { UnboundList, unboundHeight } from '../../components/UnboundList.tsx';
import { formatDuration } from '../format/duration.ts';
import { helpGroups } from './keymap.ts';
import type { Model } from './model.ts';
import type { UiState } from './state.ts';
import { agentRows, unboundConversations } from './views/agents.ts';
import { cursorOf } from './views/cursor.ts';
import { detailProps } from './views/detail.ts';
import { listedItems } from './views/items.ts';
import { reportProps } from './views/report.ts';
import { selectedIndex, selectedNode, taskRow, visibleNodes } from './views/tasks.ts';
import { dayPicture, describeTarget } from './views/timeline.ts';

interface BodyProps extends Size {
  readonly ui: UiState;
  readonly model: Model;
}

function noTasks(ui: UiState, { tasks, state }: Model): MessageProps {
  const add = { key: 'a', label: 'add a task' };
  if (ui.filter.trim())
    return { title: 'No task matches the filter.', keys: [{ key: 'f', label: 'change it; Esc clears it' }] };
  if (tasks.length > 0)
    return { title: 'Every task is closed.', keys: [add, { key: 'c', label: 'show the closed ones' }] };
  if (ui.fault) return { title: 'The store cannot be read.' };
  return {
    title: 'No tasks yet.',
    keys: [add, { key: '⏎', label: 'start its clock' }, { key: '?', label: 'see every key' }],
    paragraphs: [
      'Or, in another pane: todo task add "Fix login" --bind',
      `A clock runs until ${formatDuration(state.settings.window)} after the last beat. Space is a beat, and after todo setup so is each message to your agent.`,
      'To look around: todo-tui --demo',
    ],
  };
}

function Tasks({ width, height, ...props }: BodyProps) {
  const rows = unboundConversations(props.model);
  const above = unboundHeight(rows, height);
  return (
    <Box flexDirection="column">
      <UnboundList rows={rows} width={width} height={above} />
      <Tree {...props} width={width} height={height - above} />
    </Box>
  );
}

function Tree({ ui, model, ...size }: BodyProps) {
  const nodes = visibleNodes(ui);
  if (nodes.length === 0) return <Message {...noTasks(ui, model)} {...size} />;
  const selected = selectedIndex(ui);
  const offset = scrollOffset(selected, nodes.length, size.height);
  const rows = nodes
    .slice(offset, offset + size.height)
    .map((node, row) => taskRow(ui, model, node, offset + row === selected));
  return <TaskTree rows={rows} {...size} />;
}

/** The main pane: whichever view is chosen. */
export function Body({ ui, model, userHome, ...size }: BodyProps & { userHome: string }) {
  const mode = ui.modes.at(-1);
  if (mode?.kind === 'help') return <Help groups={helpGroups(ui.view)} offset={mode.offset} {...size} />;
  const cursor = cursorOf(ui, model);
  const node = selectedNode(ui);
  if (ui.view === 'detail' && node) return <Detail {...detailProps(model, node)} selected={cursor} {...size} />;
  if (ui.view === 'report') return <ReportView {...reportProps(model, ui.report)} selected={cursor} {...size} />;
  if (ui.view === 'timeline') {
    const { props, targets } = dayPicture(model, ui.dayOffset);
    const target = targets.find(({ key }) => key === cursor);
    return (
      <Timeline
        {...props}
        log={targets.map((each) => describeTarget(model, each))}
        selected={target && describeTarget(model, target)}
        {...size}
      />
    );
  }
  if (ui.view === 'agents') {
    const rows = agentRows(model, userHome);
    return rows.length > 0 ? (
      <AgentList rows={rows} selected={cursor} {...size} />
    ) : (
      <Message
        title="No live sessions."
        paragraphs={['Connect an agent with: todo setup claude', 'Or codex, or gemini.']}
        {...size}
      />
    );
  }
  if (ui.view === 'items') {
    const items = listedItems(model.tree);
    return items.length > 0 ? (
      <ItemList items={items} selected={cursor} {...size} />
    ) : (
      <Message title="No open items." keys={[{ key: 'a', label: 'add one' }]} {...size} />
    );
  }
  return <Tasks ui={ui} model={model} {...size} />;
}
