import type { Hint } from '../../../../components/ui/KeyHints.tsx';
import { onTask } from '../../../dashboard/actions/targets.ts';
import { actingOn, type Binding } from '../../../dashboard/state/binding.ts';
import { chosenNodes, markedNodes } from '../../../dashboard/state/marks.ts';
import type { Dash, UiState } from '../../../dashboard/state/state.ts';
import type { TreeNode } from '../../../model/tasks/tree.ts';
import { askDates, askTags, cyclePriority, toggleToday } from '../../planning/view/dialogs.ts';
import { askEditTask, askRemoveTask } from '../actions/edit.ts';
import { askNote } from '../actions/forms.ts';
import { askMoveChosen, closeChosen, toggleMark } from '../actions/marks.ts';
import { openDetail } from '../actions/tree.ts';

// The keys that the lists of tasks share.

const onChosen = (run: (dash: Dash, nodes: readonly TreeNode[]) => void) =>
  actingOn(chosenNodes, 'No task is selected; a adds one.', run);

export const ORDER_KEYS = {
  keys: ['J'],
  backKeys: ['K'],
  label: 'J K',
  ways: ['move the task up', 'move the task down'],
} as const;

export const CLOSE_KEY: Binding = { keys: ['x'], help: 'close or reopen', hint: 'close', ...onChosen(closeChosen) };

export const PLAN_KEYS: readonly Binding[] = [
  { keys: ['t'], help: 'plan for today, or take off the plan', hint: 'today', ...onChosen(toggleToday) },
  { keys: ['!'], help: 'priority: high, low, normal', hint: 'priority', ...onChosen(cyclePriority) },
  { keys: ['w'], help: 'when: due date, planned date and estimate', ...onChosen(askDates) },
  { keys: ['+'], help: 'add or remove tags', ...onChosen(askTags) },
];

export const NOTE_KEY: Binding = { keys: ['n'], help: "write the task's note", hint: 'note', ...onTask(askNote) };

const MARK_KEY: Binding = {
  keys: ['*'],
  help: 'mark or unmark; t ! w + m x then act on all that is marked, and Esc clears the marks',
  hint: 'mark',
  ...onTask(toggleMark),
};

export const TASK_KEYS: readonly Binding[] = [
  { keys: ['e'], help: 'edit the title and the other fields', hint: 'edit', ...onTask(askEditTask) },
  { keys: ['i'], help: 'detail, in the full pane', hint: 'detail', ...onTask(openDetail) },
  NOTE_KEY,
  { keys: ['m'], help: 'move to another folder', ...onChosen(askMoveChosen) },
  { keys: ['d'], help: 'remove, after asking', ...onTask(askRemoveTask) },
  MARK_KEY,
];

const MARKED_HINTS: readonly Hint[] = [
  { key: '*', label: 'mark' },
  { key: 'm', label: 'move' },
  { key: 'x', label: 'close' },
  { key: 't', label: 'today' },
  { key: '+', label: 'tag' },
  { key: 'esc', label: 'unmark' },
  { key: 'w', label: 'when' },
  { key: '!', label: 'priority' },
];

/** While tasks are marked, the footer has the keys that act on them. */
export const markedHints = (ui: UiState): readonly Hint[] | undefined =>
  ui.view.keys.includes(MARK_KEY) && markedNodes(ui).size > 0 ? MARKED_HINTS : undefined;
