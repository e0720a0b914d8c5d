import { useContext, useLayoutEffect } from 'react';
import { UnboundList, unboundHeight } from '../../../../components/agents/UnboundList.tsx';
import { TaskTree } from '../../../../components/tasks/TaskTree.tsx';
import { Pane, type Size } from '../../../../components/ui/layout.tsx';
import { Message, type MessageProps } from '../../../../components/ui/Message.tsx';
import { AnchorContext, scrollOffset } from '../../../../components/ui/scroll.ts';
import { Paragraph } from '../../../../components/ui/Text.tsx';
import { firstThatFits, wrap } from '../../../../components/ui/text-width.ts';
import { formatDuration } from '../../../base/dates/duration.ts';
import { joined } from '../../../base/text/text.ts';
import { onTask } from '../../../dashboard/actions/targets.ts';
import { actingOn, HORIZONTAL } from '../../../dashboard/state/binding.ts';
import { useDash, useUi, useUiValue } from '../../../dashboard/state/hooks.ts';
import { markedStatus } from '../../../dashboard/state/marks.ts';
import { modelOf } from '../../../dashboard/state/model.ts';
import { selector } from '../../../dashboard/state/selector.ts';
import type { UiState } from '../../../dashboard/state/state.ts';
import type { View } from '../../../dashboard/state/view.ts';
import { bindUnbound } from '../../agents/view/actions.ts';
import { unboundConversations } from '../../agents/view/unbound.ts';
import { addBeside, addChild } from '../actions/edit.ts';
import { clearMarks } from '../actions/marks.ts';
import { moveInTree } from '../actions/order.ts';
import { startHint, startOrFold } from '../actions/switching.ts';
import { askFilter, cyclePeriod, cycleSort, fold, revealRunning, toggleClosed, unfold } from '../actions/tree.ts';
import { treeRowOf } from '../selectors/rows.ts';
import { filterOf, nodeAtCursor, selectedIndex, visibleNodes } from '../selectors/tree.ts';
import { Glance } from './detail.tsx';
import { CLOSE_KEY, ORDER_KEYS, PLAN_KEYS, TASK_KEYS } from './keys.ts';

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
      `A clock runs until ${formatDuration(data.state.settings.window)} after your last sign of life: Space here or, after todo setup, a message to your agent.`,
      'To look around: todo-tui --demo',
    ],
  };
}

const NoTasks = (size: Size) => <Message {...useUiValue(whyEmpty)} {...size} />;

function Tree(size: Size) {
  const nodes = useUi(visibleNodes);
  const selected = useUi(selectedIndex);
  const rowOf = useUi(treeRowOf);
  const anchor = useContext(AnchorContext);
  if (nodes.length === 0) return <NoTasks {...size} />;
  const anchored = anchor === undefined ? -1 : nodes.findIndex(({ task }) => task.id === Number(anchor));
  const first = scrollOffset(anchored < 0 ? selected : anchored, nodes.length, size.height);
  const rows = nodes.slice(first, first + size.height).map((node, row) => rowOf(node, first + row === selected));
  return <TaskTree rows={rows} {...size} />;
}

const PROBLEM_ROWS = 4;

function Main({ width, height }: Size) {
  const dash = useDash();
  const unbound = useUi(unboundConversations);
  const { problem } = useUi(filterOf);
  useUi((ui) => modelOf(ui).current?.task.id);
  useLayoutEffect(() => revealRunning(dash));
  const above = unboundHeight(unbound, height);
  const problemRows = problem ? Math.min(wrap(problem, width - 3).length, PROBLEM_ROWS, height - above) : 0;
  return (
    <>
      <UnboundList rows={unbound} width={width} height={above} />
      <Pane width={width} height={problemRows} paddingLeft={2}>
        {problem && <Paragraph text={problem} width={width - 3} tone="warn" />}
      </Pane>
      <Tree width={width} height={height - above - problemRows} />
    </>
  );
}

/** Short of room, the period loses a word, and then the cursor's place goes. */
function status(ui: UiState, height: number): string {
  const { length } = visibleNodes(ui);
  const filter = ui.filter.trim();
  const place = length > height && `${selectedIndex(ui) + 1}/${length}`;
  const brief = ui.period.replace(/^this | time$/, '');
  const withPeriod = (period: string) =>
    joined(
      ' · ',
      markedStatus(ui),
      period,
      filter && `"${filter}"`,
      ui.showClosed && 'with closed',
      ui.sort !== 'added' && ui.sort,
    );
  return firstThatFits(
    ui.columns < 100 ? 17 : 38,
    joined(' · ', withPeriod(ui.period), place),
    joined(' · ', withPeriod(brief), place),
    withPeriod(brief),
  );
}

export const tasksView: View = {
  name: 'tasks',
  Main,
  Side: Glance,
  status,
  onEscape: clearMarks,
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
      ways: ['fold', 'unfold'],
      ...onTask((dash, node, direction) => (direction < 0 ? fold : unfold)(dash, node)),
    },
    CLOSE_KEY,
    { keys: ['a'], help: "add a task in the selection's folder", hint: 'add', run: addBeside },
    { keys: ['A'], help: 'add a task inside the selected one', run: addChild },
    ...PLAN_KEYS,
    ...TASK_KEYS,
    { ...ORDER_KEYS, help: 'move down or up within its folder', ...onTask(moveInTree) },
    {
      keys: ['b'],
      help: 'give a conversation with no task the one last worked on in its project',
      ...actingOn((ui) => unboundConversations(ui)[0], 'No live conversation is without a task.', bindUnbound),
    },
    {
      keys: ['f'],
      help: 'filter: words, tag:x, type:bug, priority:high, due:week; - negates',
      hint: 'filter',
      run: askFilter,
    },
    { keys: ['s'], help: 'sort: your order, last used, total', run: cycleSort },
    { keys: ['v'], help: 'show time for today, this week, this month or all time', hint: 'period', run: cyclePeriod },
    { keys: ['c'], help: 'show or hide closed tasks', run: toggleClosed },
  ],
};
