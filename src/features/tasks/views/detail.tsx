import { Detail, detailColumns } from '../../../../components/tasks/Detail.tsx';
import type { Size } from '../../../../components/ui/layout.tsx';
import { keysOf } from '../../../../components/ui/ScrollList.tsx';
import { ALL_TIME } from '../../../base/range.ts';
import { onTarget, onTask } from '../../../dashboard/actions/binding.ts';
import { goBack } from '../../../dashboard/actions/navigate.ts';
import { cursorOf, selectedNode, targetOf } from '../../../dashboard/state/cursor.ts';
import { useUi } from '../../../dashboard/state/hooks.ts';
import { selector } from '../../../dashboard/state/selector.ts';
import { itemTarget, timeTargets } from '../../../dashboard/state/target.ts';
import type { UiState, View } from '../../../dashboard/state/types.ts';
import type { TreeNode } from '../../../model/tasks/tree.ts';
import { isFolder } from '../../../model/tasks/tree.ts';
import { askPeriodEnds, askSplit, deletePeriod, givePeriod } from '../../time/day/periods.ts';
import { settleGap } from '../../time/gaps/question.ts';
import { askMoveTask, askRemoveTask } from '../actions/edit.ts';
import { askEditTask } from '../actions/forms.ts';
import { askItemText, askNewItem, deleteItem, toggleBlocked, toggleItem } from '../actions/items.ts';
import { toggleClose } from '../actions/stopping.ts';
import { startHint, startTask } from '../actions/switching.ts';
import { detailOf, sideDetailOf } from '../selectors/detail.ts';
import { NOTE_KEY, PLAN_KEYS } from './keys.ts';

/** The task stays on show when it leaves the tree, as when it is closed. */
const shownNode = ({ data, selected }: UiState) => data.tree.byId.get(selected ?? 0);

function Main(size: Size) {
  const detail = useUi(detailOf);
  const selected = useUi(cursorOf);
  return detail && <Detail {...detail} selected={selected} {...size} />;
}

/** A task's detail beside a list: by default, the selected one's. */
export function SideDetail({ node, ...size }: Size & { node?: TreeNode }) {
  const ui = useUi((state) => state);
  const detail = sideDetailOf(ui, node ?? selectedNode(ui));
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
  isGone: (ui) => !shownNode(ui),
  stops: selector(
    (ui) => [detailOf(ui), ui.columns],
    (detail, width) => (detail ? keysOf(detailColumns(detail, width)) : []),
  ),
  targets: selector(
    (ui) => [ui.data.state, shownNode(ui)?.task, ui.now],
    (state, task, now) =>
      task ? [...task.items.map((item) => itemTarget({ task, item })), ...timeTargets(state, task, ALL_TIME, now)] : [],
  ),
  keys: [
    {
      keys: ['enter'],
      help: 'start, tick or edit: the task, an item, a period or a gap',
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
      words: 'delete',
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
