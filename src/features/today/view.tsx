import { withRestOfName } from '../../../components/shell/Footer.tsx';
import { dim } from '../../../components/ui/Line.tsx';
import type { Size } from '../../../components/ui/layout.tsx';
import { Message } from '../../../components/ui/Message.tsx';
import type { ThingRow } from '../../../components/ui/rows.tsx';
import { RowList } from '../../../components/ui/rows.tsx';
import { cutTo, textWidth } from '../../../components/ui/text-width.ts';
import { dateAt } from '../../base/dates/calendar-date.ts';
import { MINUTE } from '../../base/range.ts';
import { actingOn, onTask } from '../../dashboard/actions/binding.ts';
import { isWorkable } from '../../dashboard/dialogs/open.ts';
import { useUi } from '../../dashboard/state/hooks.ts';
import { foldersOf } from '../../dashboard/state/model.ts';
import { selector, viewState } from '../../dashboard/state/selector.ts';
import type { Dash, Form, Outcome, UiState, View } from '../../dashboard/state/types.ts';
import { isOpen, type TreeNode } from '../../model/tasks/tree.ts';
import { STANDUP_KEY } from '../planning/view/standup.ts';
import { askNewTask } from '../tasks/actions/forms.ts';
import { toggleBlocked } from '../tasks/actions/items.ts';
import { clearMarks } from '../tasks/actions/marked.ts';
import { selectedFolder, startHint, startTask } from '../tasks/actions/switching.ts';
import { taskSummary } from '../tasks/selectors/facts.ts';
import type { ListColumn } from '../tasks/selectors/rows.ts';
import {
  COLUMNS,
  columnCells,
  columnsThatFit,
  dueSpan,
  isLate,
  namePart,
  nameWidthOf,
  totalSpan,
} from '../tasks/selectors/rows.ts';
import { SideDetail } from '../tasks/views/detail.tsx';
import { CLOSE_KEY, markedHints, ORDER_KEYS, PLAN_KEYS, TASK_KEYS } from '../tasks/views/keys.ts';
import { moveInToday } from './order.ts';
import type { TodayLine } from './sections.ts';
import { linesOf, type Need, spentToday } from './sections.ts';

const isTask = (line: TodayLine | undefined): line is TreeNode => line !== undefined && 'children' in line;

/** Closing a task changes its key, so that the cursor does not follow it down to "done". */
const keyOf = (line: TodayLine) =>
  isTask(line) ? `${isOpen(line) ? '' : 'done '}${line.task.id}` : 'key' in line ? line.key : undefined;

const rowKeys = selector(
  (ui) => [linesOf(ui)],
  (lines) => lines.map(keyOf),
);
const stops = selector(
  (ui) => [rowKeys(ui)],
  (keys) => keys.flatMap((key) => key ?? []),
);

/** `selected` is what the tree had selected when the cursor here was last moved. */
const place = viewState<{ stop?: string; selected?: number }>({});

/** Adding, finding or moving a task selects it in the tree, and then the cursor here goes to it too. */
function stopAtCursor(ui: UiState): string | undefined {
  const { stop, selected } = place.get(ui);
  const wanted = stop !== undefined && selected !== ui.selected ? [String(ui.selected), stop] : [stop];
  return wanted.find((key) => key !== undefined && stops(ui).includes(key)) ?? stops(ui)[0];
}

const putCursor = (dash: Dash, stop: string | undefined) => place.set(dash, { stop, selected: dash.ui.selected });

function lineAtCursor(ui: UiState): TreeNode | Need | undefined {
  const stop = stopAtCursor(ui);
  return stop === undefined ? undefined : (linesOf(ui)[rowKeys(ui).indexOf(stop)] as TreeNode | Need);
}

const needAtCursor = (ui: UiState) =>
  [lineAtCursor(ui)].find((line): line is Need => line !== undefined && !isTask(line));

const FOLDER: ListColumn = { width: 16, cellOf: (_, node) => dim(cutTo(foldersOf(node)[0] ?? '', 16)) };

const nameWidth = selector(
  (ui) => [linesOf(ui)],
  (lines) => nameWidthOf(lines.filter(isTask)),
);

/** With no room for columns, a task has one figure: how late it is, or else its time today, its due date or its folder. */
function taskRow(ui: UiState, node: TreeNode, width: number): ThingRow {
  const seconds = spentToday(ui).get(node) ?? 0;
  const fitting = columnsThatFit([COLUMNS.due, FOLDER, COLUMNS.estimate, COLUMNS.items], width, nameWidth(ui));
  const columns = [FOLDER, COLUMNS.items, COLUMNS.due, COLUMNS.estimate].filter((column) => fitting.includes(column));
  const name = namePart(ui, node, true);
  if (columns.length > 0)
    return { ...name, figures: [...columnCells(ui, node, columns), totalSpan(ui, node, seconds)] };
  const due = dueSpan(node, ui.now);
  const figure = seconds >= MINUTE && !isLate(node, ui.now) ? totalSpan(ui, node, seconds, 0) : due;
  const folder = foldersOf(node)[0] ?? '';
  const hasRoom = textWidth(`${node.task.title}${folder}${figure.text}`) + 10 <= width;
  return { ...name, figures: [dim(hasRoom ? `${folder}${figure.text && ' '}` : ''), figure] };
}

const NOTHING = {
  title: 'Nothing is planned or due.',
  keys: [{ key: 'a', label: 'add a task for today' }],
  paragraphs: [
    'A title can hold its plan: Fix login +auth !high ~2h due:fri',
    'This tab shows what needs you, what is planned and due, and what is next.',
  ],
};

function Main(size: Size) {
  const ui = useUi((state) => state);
  const lines = linesOf(ui);
  if (lines.length === 0) return <Message {...NOTHING} {...size} />;
  const rowAt = (index: number) => {
    const line = lines[index] as TodayLine;
    return isTask(line) ? taskRow(ui, line, size.width) : line;
  };
  return <RowList keys={rowKeys(ui)} selected={stopAtCursor(ui)} rowAt={rowAt} {...size} />;
}

function Side(size: Size) {
  const need = useUi(needAtCursor);
  if (!need || need.task) return <SideDetail node={need?.task} {...size} />;
  const paragraphs = need.summary.flatMap((facts = []) => facts.flatMap(({ text }) => text || []));
  return <Message title={need.name.text} paragraphs={paragraphs} {...size} />;
}

function enter(dash: Dash, line: TreeNode | Need): Outcome {
  if (isTask(line)) return startTask(dash, line);
  const outcome = line.open(dash);
  // Opening a detail selects its task, which must not draw the cursor away from this row.
  putCursor(dash, line.key);
  return outcome;
}

function addForToday(dash: Dash): Form {
  putCursor(dash, stopAtCursor(dash.ui));
  return askNewTask(dash, selectedFolder(dash), { planned: dateAt(dash.ui.now) });
}

function enterHint(ui: UiState): string | undefined {
  const line = lineAtCursor(ui);
  return isTask(line) ? (isWorkable(line) ? startHint(ui) : undefined) : line?.hint;
}

export const todayView: View = {
  name: 'today',
  Main,
  Side,
  stops,
  cursor: { get: stopAtCursor, set: putCursor },
  onEscape: clearMarks,
  hints: markedHints,
  task: (ui) => [lineAtCursor(ui)].find(isTask),
  hasSections: (ui) => linesOf(ui).length > 0,
  summary(ui) {
    const line = lineAtCursor(ui);
    if (!isTask(line)) return line && withRestOfName(line, ui.columns, line.summary);
    const facts = taskSummary(ui, line, dim(foldersOf(line).join(' › ')));
    return withRestOfName(taskRow(ui, line, ui.columns), ui.columns, facts);
  },
  keys: [
    {
      keys: ['enter'],
      help: 'start the task; or go to what needs you',
      hint: enterHint,
      ...actingOn(lineAtCursor, 'There is no task yet; a adds one.', enter),
    },
    {
      keys: ['b'],
      help: 'unblock the item',
      hint: 'unblock',
      ...actingOn((ui) => needAtCursor(ui)?.item, 'That key needs the cursor on a blocked item.', toggleBlocked),
    },
    CLOSE_KEY,
    { keys: ['a'], help: 'add a task for today', words: 'new create', hint: 'add', run: addForToday },
    ...PLAN_KEYS,
    { ...STANDUP_KEY, hint: 'stand-up' },
    { ...ORDER_KEYS, help: 'move down or up; among equally urgent tasks', ...onTask(moveInToday) },
    ...TASK_KEYS,
  ],
};
