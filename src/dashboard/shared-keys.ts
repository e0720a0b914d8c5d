import { STANDUP_KEY } from '../features/planning/view/standup.tsx';
import { toggleHold } from '../features/tasks/actions/hold.ts';
import { askRepair } from '../features/tasks/actions/repair.ts';
import { pauseAll, pauseOrResume, resumesAll } from '../features/tasks/actions/stopping.ts';
import { cyclePin, openSwitcher, previousTask, stillHere, switchBack } from '../features/tasks/actions/switching.ts';
import { focusedNode } from '../features/tasks/selectors/tree.ts';
import { discardAllNights, gapsToSettle, nextGap } from '../features/time/gaps/actions.ts';
import { GAP_KEYS } from '../features/time/gaps/keys.ts';
import { LOCAL } from '../model/records/session.ts';
import { backOut, move, movePage, show } from './actions/navigate.ts';
import { openPalette } from './actions/palette.ts';
import { redoLast, undoLast } from './actions/undo.ts';
import { actingOn, type Binding, VERTICAL } from './state/binding.ts';
import { tabsOf, type View } from './state/view.ts';

const tabKey = ({ name }: View, index: number): Binding => ({
  keys: [String(index + 1)],
  help: `go to the ${name} view`,
  run: (dash) => show(dash, name),
});

/** The keys that work in every view. */
export const sharedKeys = (views: readonly View[]): Binding[] => [
  { ...VERTICAL, label: 'j k ↓ ↑', help: 'move the cursor', ways: ['cursor up', 'cursor down'], run: move },
  {
    keys: ['pagedown'],
    backKeys: ['pageup'],
    label: 'PgUp PgDn',
    help: 'move by a page',
    ways: ['a page up', 'a page down'],
    run: movePage,
  },
  {
    keys: ['end'],
    backKeys: ['home'],
    label: 'Home End',
    help: 'to the first or the last',
    ways: ['to the first', 'to the last'],
    run: (dash, direction) => move(dash, direction * Infinity),
  },
  {
    keys: ['g'],
    help: 'decide on the next gap: uncounted time',
    hint: (ui) => (gapsToSettle(ui).length > 0 ? 'gap' : undefined),
    unavailable: (ui) => (gapsToSettle(ui).length > 0 ? undefined : 'No gaps to settle.'),
    run: nextGap,
  },
  {
    keys: ['p'],
    help: 'pause or resume; after P, resume all',
    hint: (ui) => (focusedNode(ui)?.task.pausedAt === undefined && !resumesAll(ui) ? 'pause' : 'resume'),
    unavailable: (ui) => (focusedNode(ui) || resumesAll(ui) ? undefined : 'No clock is running.'),
    run: pauseOrResume,
  },
  { keys: ['/'], help: 'find a task and start it, or create one', hint: 'find', run: openSwitcher },
  {
    keys: ['-'],
    help: 'back to the previous task',
    ...actingOn(previousTask, 'There is no previous task to go back to.', switchBack),
  },
  { keys: ['space'], help: 'still here: keep the clock running', run: stillHere },
  { keys: ['@'], help: 'forgot to switch or pause: do it as of earlier', run: askRepair },
  { keys: ['H'], help: 'meeting: keep your clock on until it ends, or end it', run: toggleHold },
  { keys: ['P'], help: 'pause all', run: pauseAll },
  { keys: [GAP_KEYS.nights.key], help: GAP_KEYS.nights.help, run: discardAllNights },
  STANDUP_KEY,
  { keys: ['u'], help: 'undo your last change', hint: 'undo', run: undoLast },
  {
    keys: ['U'],
    help: 'redo what you undid',
    hint: 'redo',
    ...actingOn((ui) => ui.data.state.session(LOCAL)?.redo, 'There is nothing to redo.', redoLast),
  },
  { keys: ['tab'], help: 'choose whom the keys act for: you or an agent', run: cyclePin },
  ...tabsOf(views).map(tabKey),
  { keys: ['escape'], help: 'back out; never quits, never writes', run: backOut },
  { keys: [':'], help: 'find any action by name', run: (dash) => openPalette(dash, sharedKeys(views)) },
  { keys: ['?'], help: 'help: the keys and the marks', run: (dash) => dash.open({ kind: 'help', offset: 0 }) },
  { keys: ['q'], help: 'quit', run: (dash) => dash.quit() },
];
