import { discardOldGaps, hasGaps, nextGap } from './actions/gaps.ts';
import { toggleHold } from './actions/hold.ts';
import { backOut, move, movePage, show } from './actions/navigate.ts';
import { askRepair } from './actions/repair.ts';
import { pauseAll, togglePause, undoLast } from './actions/stopping.ts';
import { cyclePin, openSwitcher, previousTask, stillHere, switchBack } from './actions/switching.ts';
import { actingOn, type Binding, VERTICAL } from './binding.ts';
import { GAP_KEYS } from './gap-keys.ts';
import { modelOf } from './model.ts';
import { focusedNode } from './selectors/tasks.ts';
import { tabsOf, type View } from './view.ts';

const tabKey = ({ name }: View, index: number): Binding => ({
  keys: [String(index + 1)],
  help: `go to ${name}`,
  run: (dash) => show(dash, name),
});

/** The keys that work in every view. */
export const sharedKeys = (views: readonly View[]): Binding[] => [
  { ...VERTICAL, label: 'j k ↓ ↑', help: 'move', run: move },
  { keys: ['pagedown'], backKeys: ['pageup'], label: 'PgUp PgDn', help: 'move by a page', run: movePage },
  {
    keys: ['end'],
    backKeys: ['home'],
    label: 'Home End',
    help: 'to the first or the last',
    run: (dash, direction) => move(dash, direction * Infinity),
  },
  {
    keys: ['g'],
    help: 'settle the next gap',
    hint: (ui) => (modelOf(ui).inbox.questions.length > 0 || ui.view.gaps?.(ui) ? 'gap' : undefined),
    unavailable: (ui) => (hasGaps(ui) ? undefined : 'No gaps to settle.'),
    run: nextGap,
  },
  {
    keys: ['p'],
    help: 'pause or resume',
    hint: (ui) => (focusedNode(ui)?.task.pausedAt === undefined ? 'pause' : 'resume'),
    ...actingOn(focusedNode, 'No clock is running.', togglePause),
  },
  { keys: ['/'], help: 'switch: type, then Enter; offers to create', hint: 'find', run: openSwitcher },
  {
    keys: ['-'],
    help: 'back to the previous task',
    ...actingOn(previousTask, 'There is no previous task to go back to.', switchBack),
  },
  { keys: ['space'], help: '"still here": a beat; on a silent task, its prompt', run: stillHere },
  { keys: ['@'], help: 'repair: switch or pause as of an earlier time', run: askRepair },
  { keys: ['H'], help: 'hold: run your clock through a meeting; end the hold', run: toggleHold },
  { keys: ['P'], help: 'pause all', run: pauseAll },
  { keys: [GAP_KEYS.old.key], help: GAP_KEYS.old.help, run: discardOldGaps },
  { keys: ['u'], help: 'undo your last change', hint: 'undo', run: (dash) => undoLast(dash) },
  { keys: ['tab'], help: 'pin the session that the keys act for', run: cyclePin },
  ...tabsOf(views).map(tabKey),
  { keys: ['escape'], help: 'back out; never quits, never writes', run: backOut },
  { keys: ['?'], help: 'help', run: (dash) => dash.open({ kind: 'help', offset: 0 }) },
  { keys: ['q'], help: 'quit', run: (dash) => dash.quit() },
];
