import type { TreeNode } from '../../core/tasks/tree.ts';
import { askMoveChosen, closeChosen, toggleMark } from '../actions/marks.ts';
import { askDates, askTags, cyclePriority, toggleToday } from '../actions/plan.ts';
import { onTask } from '../actions/targets.ts';
import { askEditTask, askRemoveTask } from '../actions/tasks.ts';
import { openDetail } from '../actions/tree.ts';
import { actingOn, type Binding } from '../binding.ts';
import { chosenNodes } from '../selectors/marks.ts';
import type { Dash } from '../state.ts';
import { openStandup } from './standup.tsx';

// The keys that the lists of tasks share.

const onChosen = (run: (dash: Dash, nodes: readonly TreeNode[]) => void) =>
  actingOn(chosenNodes, 'No task is selected; a adds one.', run);

export const ORDER_KEYS = { keys: ['J'], backKeys: ['K'], label: 'J K' };

export const CLOSE_KEY: Binding = { keys: ['x'], help: 'close or reopen', hint: 'close', ...onChosen(closeChosen) };

export const PLAN_KEYS: readonly Binding[] = [
  { keys: ['t'], help: 'plan for today, or take off the plan', hint: 'today', ...onChosen(toggleToday) },
  { keys: ['!'], help: 'priority: high, low, normal', hint: 'priority', ...onChosen(cyclePriority) },
  { keys: ['w'], help: 'when: due date, planned date and estimate', ...onChosen(askDates) },
  { keys: ['+'], help: 'add or remove tags', ...onChosen(askTags) },
];

export const TASK_KEYS: readonly Binding[] = [
  { keys: ['e'], help: 'edit the title and the other fields', hint: 'edit', ...onTask(askEditTask) },
  { keys: ['i'], help: 'detail, in the full pane', hint: 'detail', ...onTask(openDetail) },
  { keys: ['m'], help: 'move to another folder', ...onChosen(askMoveChosen) },
  { keys: ['d'], help: 'remove, after asking', ...onTask(askRemoveTask) },
  {
    keys: ['*'],
    help: 'mark or unmark; t ! w + m x then act on all that is marked, and Esc clears the marks',
    ...onTask(toggleMark),
  },
];

export const STANDUP_KEY: Binding = { keys: ['S'], help: 'show the stand-up and copy it', run: openStandup };
