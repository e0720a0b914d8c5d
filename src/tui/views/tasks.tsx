import { Detail } from '../../../components/Detail.tsx';
import type { Size } from '../../../components/layout.tsx';
import { Message, type MessageProps } from '../../../components/Message.tsx';
import { scrollOffset } from '../../../components/scroll.ts';
import { TaskTree } from '../../../components/TaskTree.tsx';
import { UnboundList, unboundHeight } from '../../../components/UnboundList.tsx';
import { formatDuration } from '../../format/duration.ts';
import { joined } from '../../format/text.ts';
import { bindUnbound } from '../actions/agents.ts';
import { toggleClose } from '../actions/stopping.ts';
import { startHint, startOrFold } from '../actions/switching.ts';
import { onTask } from '../actions/targets.ts';
import { addBeside, addChild, askEditTask, askMoveTask, askRemoveTask } from '../actions/tasks.ts';
import { askFilter, cycleSort, fold, openDetail, toggleClosed, unfold } from '../actions/tree.ts';
import { actingOn, HORIZONTAL } from '../binding.ts';
import { useUi, useUiValue } from '../hooks.ts';
import { modelOf } from '../model.ts';
import { selector } from '../selector.ts';
import { unboundConversations } from '../selectors/agents.ts';
import { glanceOf } from '../selectors/detail.ts';
import { foldedIds, nodeAtCursor, selectedIndex, taskRow, visibleNodes } from '../selectors/tasks.ts';
import type { UiState } from '../state.ts';
import type { View } from '../view.ts';

function whyEmpty({ filter, data, fault }: UiState): MessageProps {
  const add = { key: 'a', label: 'add a task' };
  if (filter.trim())
    return { title: 'No task matches the filter.', keys: [{ key: 'f', label: 'change it; Esc clears it' }] };
  if (!data.isEmpty)
    return { title: 'Every task is closed.', keys: [add, { key: 'c', label: 'show the closed ones' }] };
  if (fault) return { title: 'The store cannot be read.' };
  return {
    title: 'No tasks yet.',
    keys: [add, { key: '⏎', label: 'start its clock' }, { key: '?', label: 'see every key' }],
    paragraphs: [
      'Or, in another pane: todo task add "Fix login" --bind',
      `A clock runs until ${formatDuration(data.state.settings.window)} after the last beat. Space is a beat, and after todo setup so is each message to your agent.`,
      'To look around: todo-tui --demo',
    ],
  };
}

const NoTasks = (size: Size) => <Message {...useUiValue(whyEmpty)} {...size} />;

function Tree(size: Size) {
  const nodes = useUi(visibleNodes);
  const selected = useUi(selectedIndex);
  const model = useUi(modelOf);
  const folded = useUi(foldedIds);
  if (nodes.length === 0) return <NoTasks {...size} />;
  const first = scrollOffset(selected, nodes.length, size.height);
  const rows = nodes
    .slice(first, first + size.height)
    .map((node, row) => taskRow(model, node, folded.has(node.task.id), first + row === selected));
  return <TaskTree rows={rows} {...size} />;
}

function Main({ width, height }: Size) {
  const unbound = useUi(unboundConversations);
  const above = unboundHeight(unbound, height);
  return (
    <>
      <UnboundList rows={unbound} width={width} height={above} />
      <Tree width={width} height={height - above} />
    </>
  );
}

function Side(size: Size) {
  const detail = useUi(glanceOf);
  return detail && <Detail {...detail} {...size} />;
}

function status(ui: UiState, height: number): string {
  const { length } = visibleNodes(ui);
  const filter = ui.filter.trim();
  return joined(
    ' · ',
    filter && `"${filter}"`,
    ui.showClosed && 'all',
    ui.sort !== 'added' && ui.sort,
    length > height && `${selectedIndex(ui) + 1}/${length}`,
  );
}

export const tasksView: View = {
  name: 'tasks',
  Main,
  Side,
  status,
  task: nodeAtCursor,
  stops: selector(
    (ui) => [visibleNodes(ui)],
    (nodes) => nodes.map(({ task }) => String(task.id)),
  ),
  // Other views and the next run use this selection too.
  cursor: {
    get: (ui) => nodeAtCursor(ui)?.task.id.toString(),
    set: (dash, stop) => dash.set({ selected: stop === undefined ? undefined : Number(stop) }),
  },
  leadingHints: 1,
  keys: [
    { keys: ['enter'], help: 'start or switch to the task; fold a folder', hint: startHint, ...onTask(startOrFold) },
    {
      ...HORIZONTAL,
      label: 'h l',
      help: 'fold, unfold',
      ...onTask((dash, node, direction) => (direction < 0 ? fold : unfold)(dash, node)),
    },
    { keys: ['x'], help: 'close or reopen', hint: 'close', ...onTask(toggleClose) },
    { keys: ['a'], help: "add a task in the selection's folder", hint: 'add', run: addBeside },
    { keys: ['A'], help: 'add a task inside the selected one', run: addChild },
    { keys: ['e'], help: 'edit the title and the other fields', hint: 'edit', ...onTask(askEditTask) },
    {
      keys: ['b'],
      help: 'give a conversation with no task the one last worked on in its project',
      ...actingOn((ui) => unboundConversations(ui)[0], 'No live conversation is without a task.', bindUnbound),
    },
    { keys: ['m'], help: 'move to another folder', ...onTask(askMoveTask) },
    { keys: ['d'], help: 'remove, after asking', ...onTask(askRemoveTask) },
    { keys: ['i'], help: 'detail, in the full pane', hint: 'detail', ...onTask(openDetail) },
    { keys: ['f'], help: 'filter by text or type:bug', hint: 'filter', run: askFilter },
    { keys: ['s'], help: 'sort: as added, last used, total', run: cycleSort },
    { keys: ['c'], help: 'show or hide closed tasks', run: toggleClosed },
  ],
};
