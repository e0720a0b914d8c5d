import type { Hint } from '../../../../components/ui/KeyHints.tsx';
import { actingOn, onTask } from '../../../dashboard/actions/binding.ts';
import { focusedNode } from '../../../dashboard/state/cursor.ts';
import type { Binding, Dash, Outcome, UiState } from '../../../dashboard/state/types.ts';
import type { TreeNode } from '../../../model/tasks/tree.ts';
import { askPlan, askTags, cyclePriority, toggleToday } from '../../planning/view/dialogs.ts';
import { askBackdate } from '../actions/backdate.ts';
import { askRemoveTask } from '../actions/edit.ts';
import { askEditTask, askNote } from '../actions/forms.ts';
import { findOpenItem } from '../actions/items.ts';
import { askMoveChosen, closeChosen, toggleMark } from '../actions/marked.ts';
import { toggleMeeting } from '../actions/meeting.ts';
import { pauseAll, pauseOrResume, resumesAll } from '../actions/stopping.ts';
import { openSwitcher, stillHere, switchBack, togglePin } from '../actions/switching.ts';
import { openDetail } from '../actions/tree.ts';
import { chosenNodes, markedNodes } from '../selectors/marked.ts';

// The keys that the lists of tasks share.

const onChosen = (run: (dash: Dash, nodes: readonly TreeNode[]) => Outcome) =>
  actingOn(chosenNodes, 'No task is selected; a adds one.', run);

export const ORDER_KEYS = {
  keys: ['J'],
  backKeys: ['K'],
  label: 'J K',
  ways: ['move the task up', 'move the task down'],
} as const;

export const CLOSE_KEY: Binding = {
  keys: ['x'],
  help: 'close or reopen',
  words: 'done finish complete',
  hint: 'close',
  ...onChosen(closeChosen),
};

export const PLAN_KEYS: readonly Binding[] = [
  { keys: ['t'], help: 'plan for today; again takes it off', hint: 'today', ...onChosen(toggleToday) },
  { keys: ['!'], help: 'priority: high, low, normal', ...onChosen(cyclePriority) },
  { keys: ['w'], help: 'dates and estimate', words: 'when due deadline schedule', hint: 'when', ...onChosen(askPlan) },
  { keys: ['+'], help: 'add or remove tags', ...onChosen(askTags) },
];

export const NOTE_KEY: Binding = { keys: ['n'], help: "write the task's note", ...onTask(askNote) };

const MARK_KEY: Binding = {
  keys: ['*'],
  help: 'mark, to change several; t ! w + m x act on all that is marked, and Esc clears the marks',
  ...onTask(toggleMark),
};

export const TASK_KEYS: readonly Binding[] = [
  { keys: ['e'], help: 'edit the task', words: 'rename title type link', hint: 'edit', ...onTask(askEditTask) },
  {
    keys: ['i'],
    help: 'detail and items',
    words: 'show checklist',
    hint: 'detail',
    ...onTask((dash, node) => openDetail(dash, node)),
  },
  NOTE_KEY,
  { keys: ['m'], help: 'move to another folder', ...onChosen(askMoveChosen) },
  { keys: ['d'], help: 'remove, after asking', words: 'delete', ...onTask(askRemoveTask) },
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
  markedNodes(ui).size > 0 ? MARKED_HINTS : undefined;

/** Starting, stopping and correcting work. These work in every view. */
export const WORK_KEYS: readonly Binding[] = [
  {
    keys: ['p'],
    help: 'pause or resume; after P, resume all',
    words: 'stop',
    hint: (ui) => (focusedNode(ui)?.task.pausedAt === undefined && !resumesAll(ui) ? 'pause' : 'resume'),
    unavailable: (ui) => (focusedNode(ui) || resumesAll(ui) ? undefined : 'No clock is running.'),
    run: pauseOrResume,
  },
  {
    keys: ['/'],
    help: 'find a task and start it; 1 to 5 are the latest, and a new title makes a task',
    words: 'switch search',
    hint: 'find',
    run: openSwitcher,
  },
  { keys: ['-'], help: 'back to the previous task', hint: 'previous', run: switchBack },
  { keys: ['space'], help: 'still here: keep the clock running', hint: 'here', run: stillHere },
  { keys: ['@'], help: 'switch or pause as of earlier', words: 'forgot wrong fix', hint: 'earlier', run: askBackdate },
  {
    keys: ['H'],
    help: 'start or end a meeting; your clock runs with no messages',
    words: 'hold call',
    hint: 'meeting',
    run: toggleMeeting,
  },
  { keys: ['P'], help: 'pause all', words: 'stop', run: pauseAll },
  { keys: [], help: 'find an open item in any task', words: 'items checklist', run: findOpenItem },
  { keys: [], help: 'pin a session so that every key acts for it, or unpin it', run: togglePin },
];
