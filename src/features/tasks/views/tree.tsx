import { useLayoutEffect } from 'react';
import { withRestOfName } from '../../../../components/shell/Footer.tsx';
import { Lines, span } from '../../../../components/ui/Line.tsx';
import type { Size } from '../../../../components/ui/layout.tsx';
import { Message, type MessageProps } from '../../../../components/ui/Message.tsx';
import { RowList } from '../../../../components/ui/rows.tsx';
import { wrap } from '../../../../components/ui/text-width.ts';
import { formatDuration } from '../../../base/dates/duration.ts';
import { joined } from '../../../base/text/text.ts';
import { HORIZONTAL, onTask } from '../../../dashboard/actions/binding.ts';
import { cursorOf } from '../../../dashboard/state/cursor.ts';
import { useDash, useUi } from '../../../dashboard/state/hooks.ts';
import { modelOf, selector } from '../../../dashboard/state/selector.ts';
import type { UiState, View } from '../../../dashboard/state/types.ts';
import type { TreeNode } from '../../../model/tasks/tree.ts';
import { addBeside, addChild } from '../actions/edit.ts';
import { clearMarks } from '../actions/marked.ts';
import { moveInTree } from '../actions/order.ts';
import { startHint, startOrFold } from '../actions/switching.ts';
import { askFilter, cyclePeriod, cycleSort, fold, revealRunning, toggleClosed, unfold } from '../actions/tree.ts';
import { markOf } from '../selectors/activity.ts';
import { taskSummary } from '../selectors/facts.ts';
import { markedStatus } from '../selectors/marked.ts';
import { treeRow } from '../selectors/rows.ts';
import { filterOf, nodeAtCursor, selectedIndex, visibleNodes } from '../selectors/tree.ts';
import { SideDetail } from './detail.tsx';
import { CLOSE_KEY, markedHints, ORDER_KEYS, PLAN_KEYS, TASK_KEYS } from './keys.ts';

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

const stops = selector(
  (ui) => [visibleNodes(ui)],
  (nodes) => nodes.map(({ task }) => String(task.id)),
);

function Tree(size: Size) {
  const ui = useUi((state) => state);
  const nodes = visibleNodes(ui);
  if (nodes.length === 0) return <Message {...whyEmpty(ui)} {...size} />;
  return (
    <RowList
      keys={stops(ui)}
      selected={cursorOf(ui)}
      rowAt={(index) => treeRow(ui, nodes[index] as TreeNode, size.width)}
      {...size}
    />
  );
}

const PROBLEM_ROWS = 4;

function Main({ width, height }: Size) {
  const dash = useDash();
  const { problem } = useUi(filterOf);
  useUi((ui) => modelOf(ui).current?.task.id);
  useLayoutEffect(() => revealRunning(dash));
  const rows = problem ? wrap(problem, width - 2).slice(0, Math.min(PROBLEM_ROWS, height)) : [];
  return (
    <>
      <Lines rows={rows.map((text) => [span(` ${text}`, 'warn')])} />
      <Tree width={width} height={height - rows.length} />
    </>
  );
}

function status(ui: UiState, height: number): string {
  const { length } = visibleNodes(ui);
  const filter = ui.filter.trim();
  if (ui.data.isEmpty) return '';
  return joined(
    ' · ',
    markedStatus(ui),
    filter && `"${filter}"`,
    ui.period,
    ui.showClosed && 'with closed',
    ui.sort !== 'added' && ui.sort,
    length > height && `${selectedIndex(ui) + 1}/${length}`,
  );
}

export const tasksView: View = {
  name: 'tasks',
  Main,
  Side: SideDetail,
  status,
  onEscape: clearMarks,
  task: nodeAtCursor,
  markOf,
  stops,
  hints: (ui) => markedHints(ui) ?? (ui.data.isEmpty ? [{ key: 'a', label: 'add' }] : undefined),
  summary(ui) {
    const node = nodeAtCursor(ui);
    return node && withRestOfName(treeRow(ui, node, ui.columns), ui.columns, taskSummary(ui, node));
  },
  // Other views and the next run use this selection too.
  cursor: {
    get: (ui) => nodeAtCursor(ui)?.task.id.toString(),
    set: (dash, stop) => dash.set({ selected: stop === undefined ? undefined : Number(stop) }),
  },
  leadingHints: 1,
  keys: [
    { keys: ['enter'], help: 'start the task; or fold a folder', hint: startHint, ...onTask(startOrFold) },
    {
      ...HORIZONTAL,
      label: 'h l',
      help: 'fold, unfold',
      ways: ['fold', 'unfold'],
      ...onTask((dash, node, direction) => (direction < 0 ? fold : unfold)(dash, node)),
    },
    { keys: ['a'], help: "add a task; in the selection's folder", words: 'new create', hint: 'add', run: addBeside },
    CLOSE_KEY,
    { keys: ['A'], help: 'add a task inside the selected one', run: addChild },
    ...PLAN_KEYS,
    ...TASK_KEYS,
    { ...ORDER_KEYS, help: 'move down or up within its folder', ...onTask(moveInTree) },
    {
      keys: ['f'],
      help: 'filter: words, tag:x, type:bug, priority:high, due:week; - negates',
      hint: 'filter',
      run: askFilter,
    },
    { keys: ['s'], help: 'sort: your order, last used, total', run: cycleSort },
    {
      keys: ['v'],
      help: 'totals for other days: today, this week, this month or all time',
      hint: 'period',
      run: cyclePeriod,
    },
    { keys: ['c'], help: 'show or hide closed tasks', run: toggleClosed },
  ],
};
