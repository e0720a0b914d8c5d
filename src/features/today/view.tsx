import { useContext } from 'react';
import { taskEntries } from '../../../components/tasks/TaskTree.tsx';
import { headingEntry, needEntry, PlanHeading } from '../../../components/today/Today.tsx';
import type { Size } from '../../../components/ui/layout.tsx';
import { Message } from '../../../components/ui/Message.tsx';
import { type Entry, fixedEntry, ScrollList } from '../../../components/ui/ScrollList.tsx';
import { AnchorContext, middleOf } from '../../../components/ui/scroll.ts';
import { dateAt } from '../../base/dates/calendar-date.ts';
import { formatDay } from '../../base/dates/format.ts';
import { setCursor, show } from '../../dashboard/actions/navigate.ts';
import { onTask } from '../../dashboard/actions/targets.ts';
import { actingOn } from '../../dashboard/state/binding.ts';
import { useUi } from '../../dashboard/state/hooks.ts';
import { markedStatus } from '../../dashboard/state/marks.ts';
import { selector } from '../../dashboard/state/selector.ts';
import type { Dash, UiState } from '../../dashboard/state/state.ts';
import { type View, viewState } from '../../dashboard/state/view.ts';
import { isFolder, isOpen, type TreeNode } from '../../model/tasks/tree.ts';
import { STANDUP_KEY } from '../planning/view/standup.tsx';
import { askNewTask } from '../tasks/actions/forms.ts';
import { clearMarks } from '../tasks/actions/marks.ts';
import { moveInToday } from '../tasks/actions/order.ts';
import { selectedFolder, startHint, startTask } from '../tasks/actions/switching.ts';
import { openDetail } from '../tasks/actions/tree.ts';
import { Glance } from '../tasks/views/detail.tsx';
import { CLOSE_KEY, ORDER_KEYS, PLAN_KEYS, TASK_KEYS } from '../tasks/views/keys.ts';
import { nextGap } from '../time/gaps/actions.ts';
import { daySumOf, type Need, todayOf, todayRowOf } from './sections.ts';

type Line = TreeNode | Need;

/** A task has another key once it is closed, so that the cursor stays where it was and does not follow it down. */
const keyOf = (line: Line) => ('task' in line ? `${isOpen(line) ? '' : 'done '}${line.task.id}` : line.key);

const sectionsOf = selector(
  (ui) => [todayOf(ui)],
  ({ planned, needs, worked, next, done, later }): { title?: string; aside?: string; lines: readonly Line[] }[] => [
    { lines: planned },
    { title: 'Needs you', lines: needs },
    { title: 'Also worked on', lines: worked },
    { title: 'Next', aside: later > next.length ? `${next.length} of ${later}` : '', lines: next },
    { title: 'Done today', lines: done },
  ],
);

const linesOf = selector(
  (ui) => [sectionsOf(ui)],
  (sections) => sections.flatMap(({ lines }) => lines),
);

const stops = selector(
  (ui) => [linesOf(ui)],
  (lines) => lines.map(keyOf),
);

/** Where the cursor was last put, and what was selected in the tree at that time. */
const place = viewState<{ stop?: string; selected?: number }>('today', {});

/** Adding, finding or moving a task selects it in the tree, and then the cursor here goes to it too. */
function stopAtCursor(ui: UiState): string | undefined {
  const { stop, selected } = place.get(ui);
  const wanted = stop !== undefined && selected !== ui.selected ? [String(ui.selected), stop] : [stop];
  return wanted.find((key) => key !== undefined && stops(ui).includes(key)) ?? stops(ui)[0];
}

const lineAtCursor = (ui: UiState): Line | undefined => linesOf(ui)[stops(ui).indexOf(stopAtCursor(ui) ?? '')];

const NOTHING = {
  title: 'Nothing is planned or due.',
  keys: [{ key: 'a', label: 'add a task for today' }],
  paragraphs: [
    'A title can hold its plan: Fix login +auth !high ~2h due:fri',
    'This view shows what is planned and due, what needs you, and what is next.',
  ],
};

function Main(size: Size) {
  const { width, height } = size;
  const sections = useUi(sectionsOf);
  const lines = useUi(linesOf);
  const sum = useUi(daySumOf);
  const rowOf = useUi(todayRowOf);
  const selected = useUi(stopAtCursor);
  const anchor = useContext(AnchorContext);
  if (lines.length === 0) return <Message {...NOTHING} {...size} />;
  // Only the tasks within a screen of the middle one can be seen.
  const index = middleOf(lines.map(keyOf), anchor, selected);
  const near = new Set(lines.slice(Math.max(0, index - height), index + height + 1));
  const rows = new Map(
    [...near].flatMap((line) => ('task' in line ? [[line, rowOf(line, keyOf(line) === selected)]] : [])),
  );
  const taskEntry = taskEntries([...rows.values()], width);
  const entryOf = (line: Line): Entry[] => {
    if (!('task' in line)) return [needEntry(line, width)];
    const row = rows.get(line);
    return row ? [{ ...taskEntry(row), key: keyOf(line) }] : [];
  };
  const entries = sections.flatMap(({ title, aside, lines: all }) => {
    const shown = all.filter((line) => near.has(line)).flatMap(entryOf);
    if (!title) return [fixedEntry(<PlanHeading sum={sum} width={width} />), ...shown];
    return shown.length > 0 ? [headingEntry(title, aside), ...shown] : [];
  });
  return <ScrollList entries={entries} selected={selected} {...size} />;
}

function enter(dash: Dash, line: Line): void {
  if ('task' in line) startTask(dash, line);
  else if (line.kind === 'gaps') nextGap(dash);
  else if (line.kind === 'agent') {
    show(dash, 'agents');
    setCursor(dash, line.session);
  } else {
    // So that the cursor is still on this row afterwards.
    place.set(dash, { stop: line.key, selected: line.node.task.id });
    openDetail(dash, line.node);
    setCursor(dash, line.stop);
  }
}

function addForToday(dash: Dash): void {
  setCursor(dash, stopAtCursor(dash.ui));
  askNewTask(dash, selectedFolder(dash), { planned: dateAt(dash.ui.now) });
}

function enterHint(ui: UiState): string | undefined {
  const line = lineAtCursor(ui);
  if (line && 'task' in line) return isFolder(line) || !isOpen(line) ? undefined : startHint(ui);
  return line?.kind === 'gaps' ? 'settle' : 'open';
}

export const todayView: View = {
  name: 'today',
  Main,
  Side: Glance,
  stops,
  cursor: { get: stopAtCursor, set: (dash, stop) => place.set(dash, { stop, selected: dash.ui.selected }) },
  onEscape: clearMarks,
  task: (ui) => [lineAtCursor(ui)].find((line): line is TreeNode => line !== undefined && 'task' in line),
  status: (ui) => markedStatus(ui) || formatDay(ui.now, ui.now),
  keys: [
    {
      keys: ['enter'],
      help: 'start the task, or go to what needs you',
      hint: enterHint,
      ...actingOn(lineAtCursor, 'There is no task yet; a adds one.', enter),
    },
    ...PLAN_KEYS,
    { keys: ['a'], help: 'add a task, planned for today', hint: 'add', run: addForToday },
    CLOSE_KEY,
    { ...STANDUP_KEY, hint: 'stand-up' },
    { ...ORDER_KEYS, help: 'move down or up among equally urgent tasks', hint: 'order', ...onTask(moveInToday) },
    ...TASK_KEYS,
  ],
};
