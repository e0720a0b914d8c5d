import { Detail, detailEntries } from '../../../components/Detail.tsx';
import type { Size } from '../../../components/layout.tsx';
import { keysOf } from '../../../components/ScrollList.tsx';
import { isFolder } from '../../core/tasks/tree.ts';
import { ALL_TIME } from '../../core/time/range.ts';
import { askItemText, askNewItem, deleteItem, toggleBlocked, toggleItem } from '../actions/items.ts';
import { askPeriodEnds, askSplit, deletePeriod, givePeriod } from '../actions/periods.ts';
import { toggleClose } from '../actions/stopping.ts';
import { startHint, startTask } from '../actions/switching.ts';
import { onTarget, onTask, settleGap } from '../actions/targets.ts';
import { askEditTask, askMoveTask, askRemoveTask } from '../actions/tasks.ts';
import { goBack } from '../actions/visit.ts';
import { useUi } from '../hooks.ts';
import { selector } from '../selector.ts';
import { cursorOf, targetOf } from '../selectors/cursor.ts';
import { detailOf, glanceOf } from '../selectors/detail.ts';
import { itemTarget, timeTargets } from '../selectors/target.ts';
import type { UiState } from '../state.ts';
import type { View } from '../view.ts';
import { NOTE_KEY, PLAN_KEYS } from './task-keys.ts';

/** The task stays on show when it leaves the tree, as when it is closed. */
const shownNode = ({ data, selected }: UiState) => data.tree.byId.get(selected ?? 0);

function Main(size: Size) {
  const detail = useUi(detailOf);
  const selected = useUi(cursorOf);
  return detail && <Detail {...detail} selected={selected} {...size} />;
}

/** The selected task's detail, beside a list. */
export function Glance(size: Size) {
  const detail = useUi(glanceOf);
  return detail && <Detail {...detail} {...size} />;
}

function enterHint(ui: UiState): string | undefined {
  const kind = targetOf(ui)?.kind;
  if (kind) return { item: 'tick', period: 'edit', gap: 'settle' }[kind];
  const node = shownNode(ui);
  return node && !isFolder(node) ? startHint(ui) : undefined;
}

export const detailView: View = {
  name: 'detail',
  parent: 'tasks',
  Main,
  task: shownNode,
  onEscape: goBack,
  isGone: (ui) => !shownNode(ui),
  stops: selector(
    (ui) => [detailOf(ui), ui.columns],
    (detail, width) => (detail ? keysOf(detailEntries(detail, width)) : []),
  ),
  targets: selector(
    (ui) => [ui.data.state, shownNode(ui)?.task, ui.now],
    (state, task, now) =>
      task ? [...task.items.map((item) => itemTarget({ task, item })), ...timeTargets(state, task, ALL_TIME, now)] : [],
  ),
  keys: [
    {
      keys: ['enter'],
      help: 'start the task, tick an item, edit a period or settle a gap',
      hint: enterHint,
      ...onTarget({ task: startTask, item: toggleItem, period: askPeriodEnds, gap: settleGap }),
    },
    { keys: ['a'], help: 'add an item', hint: 'add', ...onTask((dash, { task }) => askNewItem(dash, task)) },
    {
      keys: ['e'],
      help: 'edit the task, item or period',
      hint: 'edit',
      ...onTarget({ task: askEditTask, item: askItemText, period: askPeriodEnds, gap: settleGap }),
    },
    { keys: ['b'], help: 'block or unblock an item', hint: 'block', ...onTarget({ item: toggleBlocked }) },
    {
      keys: ['d'],
      help: 'remove the task, item or period',
      hint: 'remove',
      ...onTarget({ task: askRemoveTask, item: deleteItem, period: deletePeriod, gap: settleGap }),
    },
    { keys: ['s'], help: 'split a period', ...onTarget({ period: askSplit }) },
    {
      keys: ['m'],
      help: 'move the task, or give a period to another',
      ...onTarget({ task: askMoveTask, period: givePeriod, gap: settleGap }),
    },
    { keys: ['x'], help: 'close or reopen the task', ...onTask(toggleClose) },
    { keys: ['i'], help: 'back to the list', hint: 'back', run: goBack },
    NOTE_KEY,
    ...PLAN_KEYS,
  ],
};
