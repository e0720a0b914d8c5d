import type { Hint } from '../../components/Footer.tsx';
import type { HelpGroup } from '../../components/Help.tsx';
import { bindUnbound, jumpToPane, rebindSelected } from './actions/agents.ts';
import { discardOldGaps, nextGap, reportedGaps } from './actions/gaps.ts';
import { toggleHold } from './actions/hold.ts';
import * as navigate from './actions/navigate.ts';
import { isWorkable } from './actions/pick.ts';
import { askRepair } from './actions/repair.ts';
import * as report from './actions/report.ts';
import { pauseAll, toggleClose, togglePause, undoLast } from './actions/stopping.ts';
import { cyclePin, focusedNode, openSwitcher, sessionForSwitch, stillHere, switchBack } from './actions/switching.ts';
import * as target from './actions/targets.ts';
import { addChild } from './actions/tasks.ts';
import { stepDay, stepLane, stepPeriod } from './actions/timeline.ts';
import { GAP_KEYS } from './gap-keys.ts';
import { nameFor } from './model.ts';
import { type Dash, TABS, type ViewName } from './state.ts';
import { targetOf } from './views/cursor.ts';
import { selectedNode } from './views/tasks.ts';

// The one table of keys. Dispatch, the footer, the help screen and docs/reference/keys.md all come from it.

interface Binding {
  /** How it is written for people. */
  readonly label: string;
  readonly help: string;
  readonly keys: Readonly<Record<string, (dash: Dash) => void>>;
  /** Its word in the footer, if it has a place there. */
  readonly hint?: string | ((dash: Dash) => string | undefined);
}

interface KeyGroup {
  readonly title: string;
  /** Where its keys work; everywhere, if absent. A view's own keys outrank those. */
  readonly views?: readonly ViewName[];
  readonly bindings: readonly Binding[];
}

const LABELS: Record<string, string> = { enter: '⏎', escape: 'esc' };

const key = (name: string, help: string, run: (dash: Dash) => void, hint?: Binding['hint']): Binding => ({
  label: LABELS[name] ?? name,
  help,
  keys: { [name]: run },
  hint,
});

/** Two opposite keys, each with its synonyms. */
function pair(
  label: string,
  help: string,
  back: string[],
  forth: string[],
  run: (dash: Dash, by: 1 | -1) => void,
  hint?: string,
): Binding {
  const side = (names: string[], by: 1 | -1) => names.map((name) => [name, (dash: Dash) => run(dash, by)]);
  return { label, help, hint, keys: Object.fromEntries([...side(back, -1), ...side(forth, 1)]) };
}

const [UP, DOWN, LEFT, RIGHT] = [
  ['k', 'up'],
  ['j', 'down'],
  ['h', 'left'],
  ['l', 'right'],
];

const pauseHint = (dash: Dash) => (focusedNode(dash)?.task.pausedAt === undefined ? 'pause' : 'resume');

function enterHint(dash: Dash): string | undefined {
  const kind = targetOf(dash.ui, dash.model)?.kind;
  if (kind) return { item: 'tick', period: 'edit', gap: 'settle' }[kind];
  return dash.ui.view === 'detail' && focusedNode(dash)?.children.length === 0 ? startHint(dash) : undefined;
}

function startHint(dash: Dash): string {
  const node = selectedNode(dash.ui);
  if (!node || !isWorkable(node)) return node?.children.length ? 'fold' : 'start';
  const session = sessionForSwitch(dash, node.task);
  return `start (${session ? nameFor(dash.model, session) : 'asks who'})`;
}

const blockHint = ({ ui, model }: Dash) => (targetOf(ui, model)?.kind === 'item' ? 'block' : undefined);

const KEYMAP: readonly KeyGroup[] = [
  {
    title: 'Tasks',
    views: ['tasks'],
    bindings: [
      key('enter', 'start or switch to the task; fold a folder', target.enter, startHint),
      pair('h l', 'fold, unfold', LEFT, RIGHT, (dash, by) => (by < 0 ? navigate.fold : navigate.unfold)(dash)),
      key('x', 'close or reopen', toggleClose, 'close'),
      key('a', "add a task in the selection's folder", target.add, 'add'),
      key('A', 'add a task inside the selected one', addChild),
      key('e', 'edit title, type, note and link', target.edit, 'edit'),
      key('b', 'give a conversation with no task the one last worked on in its project', bindUnbound),
      key('m', 'move to another folder', target.moveElsewhere),
      key('d', 'remove, after asking', target.remove),
      key('i', 'detail, in the full pane', navigate.toggleDetail, 'detail'),
      key('f', 'filter by text or type:bug', navigate.askFilter, 'filter'),
      key('s', 'sort: as added, last used, total', navigate.cycleSort),
      key('c', 'show or hide closed tasks', navigate.toggleClosed),
    ],
  },
  {
    title: 'Everywhere',
    bindings: [
      pair('j k ↓ ↑', 'move', UP, DOWN, navigate.move),
      pair('PgUp PgDn', 'move by a page', ['pageup'], ['pagedown'], navigate.movePage),
      pair('Home End', 'to the first or the last', ['home'], ['end'], (dash, by) => navigate.move(dash, by * Infinity)),
      key('g', 'settle the next gap', nextGap, (dash) =>
        dash.model.inbox.questions.length > 0 || reportedGaps(dash) ? 'gap' : undefined,
      ),
      key('p', 'pause or resume', togglePause, pauseHint),
      key('/', 'switch: type, then Enter; offers to create', openSwitcher, 'find'),
      key('-', 'back to the previous task', switchBack),
      key('space', '"still here": a beat; on a silent task, its prompt', stillHere),
      key('@', 'repair: switch or pause as of an earlier time', askRepair),
      key('H', 'hold: run your clock through a meeting; end the hold', toggleHold),
      key('P', 'pause all', pauseAll),
      key('D', GAP_KEYS.old.help, discardOldGaps),
      key('u', 'undo your last change', undoLast, 'undo'),
      key('tab', 'pin the session that the keys act for', cyclePin),
      {
        label: `1–${TABS.length}`,
        help: TABS.join(', '),
        keys: Object.fromEntries(TABS.map((view, index) => [index + 1, (dash: Dash) => navigate.show(dash, view)])),
      },
      key('escape', 'back out; never quits, never writes', navigate.backOut),
      key('?', 'help', (dash) => dash.open({ kind: 'help', offset: 0 })),
      key('q', 'quit', (dash) => dash.quit()),
    ],
  },
  {
    title: 'Timeline',
    views: ['timeline'],
    bindings: [
      pair('← →', 'previous or next period, and on into other days', LEFT, RIGHT, stepPeriod, 'period'),
      pair('↑ ↓', 'another lane', UP, DOWN, stepLane),
      pair('[ ]', 'previous or next day; PgUp and PgDn too', ['[', 'pageup'], [']', 'pagedown'], stepDay, 'day'),
      key('t', 'today', (dash) => stepDay(dash, Infinity)),
      {
        ...key('e', "move a period's ends; settle a gap", target.edit, 'edit'),
        label: 'e',
        keys: { e: target.edit, enter: target.enter },
      },
      key('a', 'add a period', target.add, 'add'),
      key('s', 'split it', target.split, 'split'),
      key('m', 'give it to another task', target.moveElsewhere, 'move'),
      key('d', 'remove it', target.remove, 'remove'),
    ],
  },
  {
    title: 'Items',
    views: ['items', 'detail'],
    bindings: [
      key('enter', 'tick or untick; asks before it overrides missing proof', target.enter, enterHint),
      key('a', 'add an item', target.add, 'add'),
      key('e', 'edit it', target.edit, 'edit'),
      key('b', 'block or unblock it', target.block, blockHint),
      key('d', 'remove it', target.remove, 'remove'),
    ],
  },
  {
    title: 'Detail',
    views: ['detail'],
    bindings: [
      { label: 'e s m d', help: 'on a period, as in the timeline', keys: { s: target.split, m: target.moveElsewhere } },
      key('x', 'close or reopen the task', toggleClose),
      key('i', 'back to the tree', navigate.toggleDetail, 'back'),
    ],
  },
  {
    title: 'Report',
    views: ['report'],
    bindings: [
      pair('← →', 'earlier or later', [...LEFT, '['], [...RIGHT, ']'], report.stepSpan, 'earlier'),
      key('v', 'week, month or day', report.cycleSpan, 'span'),
      key(
        'enter',
        'open a total into observed, tail, credited, held, manual and imported time',
        report.toggleSources,
        'open',
      ),
      key('f', 'one folder, or everything', report.askFolder, 'folder'),
      key('e', 'any dates', report.askDates, 'dates'),
      key('r', 'round', report.askRounding, 'round'),
      key('s', 'split parallel work by your focus, or equally', report.toggleSplit),
      key('t', 'leave out or count the tails', report.toggleTail, 'tail'),
      key('w', 'write it as a CSV file', report.askCsvFile, 'csv'),
    ],
  },
  {
    title: 'Agents',
    views: ['agents'],
    bindings: [
      key('enter', 'bind the session to another task', rebindSelected, 'rebind'),
      key('o', 'go to its tmux pane', jumpToPane, 'pane'),
    ],
  },
  {
    title: 'Gap prompt',
    views: [],
    bindings: Object.values(GAP_KEYS).map(({ key: label, help }) => ({ label, help, keys: {} })),
  },
];

const ownGroups = (view: ViewName) => KEYMAP.filter(({ views }) => views?.includes(view));
const sharedGroups = KEYMAP.filter(({ views }) => !views);

export function actionFor(view: ViewName, name: string): ((dash: Dash) => void) | undefined {
  const bindings = [...ownGroups(view), ...sharedGroups].flatMap((group) => group.bindings);
  return bindings.find(({ keys }) => Object.hasOwn(keys, name))?.keys[name];
}

/** Most wanted first, since a narrow footer keeps only the first few. */
export function footerHints(dash: Dash): Hint[] {
  const hintsOf = (groups: readonly KeyGroup[]) =>
    groups
      .flatMap(({ bindings }) => bindings)
      .flatMap(({ label, hint }) => {
        const word = typeof hint === 'function' ? hint(dash) : hint;
        return word ? [{ key: label.replaceAll(' ', ''), label: word }] : [];
      });
  const [own, shared] = [hintsOf(ownGroups(dash.ui.view)), hintsOf(sharedGroups)];
  const isEmpty = dash.model.tasks.length === 0;
  const ordered =
    dash.ui.view === 'tasks'
      ? [...own.slice(0, 1), ...shared.slice(0, -1), ...own.slice(1), ...shared.slice(-1)]
      : [...own, ...shared];
  return [...ordered.filter(({ key: name }) => !isEmpty || name === 'a'), { key: '?', label: 'help' }];
}

/** With `view`, that view's keys come first. */
export function helpGroups(view?: ViewName): HelpGroup[] {
  const groups = view ? [...new Set([...ownGroups(view), ...sharedGroups, ...KEYMAP])] : KEYMAP;
  return groups.map(({ title, bindings }) => ({
    title,
    keys: bindings.map(({ label, help }) => ({ key: label, help })),
  }));
}
