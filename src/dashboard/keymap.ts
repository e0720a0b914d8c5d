import type { Texture } from '../../components/charts/band.ts';
import { TEXTURES } from '../../components/charts/band.ts';
import type { HelpGroup } from '../../components/shell/Help.tsx';
import type { Hint } from '../../components/ui/KeyHints.tsx';
import { MARKS } from '../../components/ui/marks.tsx';
import { SOURCE_WORDS } from '../format/time-words.ts';
import { LOCAL } from '../model/records/session.ts';
import { actingOn, keyLabel, VERTICAL } from './actions/binding.ts';
import { allTabs, backOut, move, movePage, openTab, shownTabs, step, stepTab } from './actions/navigate.ts';
import { openPalette } from './actions/palette.ts';
import { redoLast, undoLast } from './actions/undo.ts';
import { topRowOf } from './state/top-rows.ts';
import type { Binding, UiState, View } from './state/types.ts';

// Which binding a key means, and how the footer and the help list the bindings.

type Views = Pick<UiState, 'view' | 'views' | 'features'>;

export const titleOf = ({ name }: View): string => name.replace(/^./, (first) => first.toUpperCase());

const goTo = (view: View) => `go to ${titleOf(view)}`;

const tabKey = (view: View, index: number): Binding => ({
  keys: [String(index + 1)],
  help: goTo(view),
  run: (dash) => openTab(dash, view.name),
});

/** The keys that work in every view. */
const sharedKeys = ({ views, features }: Omit<Views, 'view'>): Binding[] => [
  ...features.flatMap(({ keys = [] }) => keys),
  { keys: ['u'], help: 'undo your last change', hint: 'undo', run: undoLast },
  {
    keys: ['U'],
    help: 'redo what you undid',
    ...actingOn((ui) => ui.data.state.session(LOCAL)?.redo, 'There is nothing to redo.', redoLast),
  },
  {
    keys: ['tab'],
    backKeys: ['shift-tab'],
    help: 'the next tab, or by its digit',
    ways: ['the previous tab', 'the next tab'],
    hint: 'next tab',
    run: stepTab,
  },
  ...allTabs(views).map(tabKey),
  {
    ...VERTICAL,
    label: 'j k ↓ ↑',
    help: 'move the cursor; above the list are the rows at the top',
    ways: ['cursor up', 'cursor down'],
    run: step,
  },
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
  { keys: ['escape'], help: 'back out; never quits, never writes', run: backOut },
  {
    keys: [':'],
    help: 'find any action by name',
    hint: 'actions',
    run: (dash) => openPalette(dash, sharedKeys(dash.ui)),
  },
  { keys: ['?'], help: 'help: the keys and the marks', run: () => ({ kind: 'help', isFull: false, offset: 0 }) },
  { keys: ['q'], help: 'quit', words: 'exit', hint: 'quit', run: (dash) => dash.quit() },
];

/** While the cursor is on a row at the top, this replaces the view's keys. */
const TOP_ROW_KEY: Binding = {
  keys: ['enter'],
  help: "go to the agent's pane, or answer",
  hint: (ui) => topRowOf(ui)?.hint,
  ...actingOn(topRowOf, 'No row at the top has the cursor.', (dash, alert) => {
    dash.set({ topRow: undefined });
    return alert.open(dash);
  }),
};

const ownKeys = (ui: UiState) =>
  topRowOf(ui) ? [TOP_ROW_KEY] : ui.view.keys.filter(({ hasKeys }) => hasKeys?.(ui) !== false);

export const bindingFor = (ui: UiState, key: string): Binding | undefined =>
  [...ownKeys(ui), ...sharedKeys(ui)].find(({ keys, backKeys }) => keys.includes(key) || backKeys?.includes(key));

const labelOf = ({ label, keys: [key = ':'] }: Binding) => label ?? keyLabel(key);

/** How many of the shared keys come before a view's other hints. See `View.leadingHints`. */
const LEADING_SHARED = 4;

/** It stops once the row is full, because it runs for every key. */
export function footerHints(ui: UiState): readonly Hint[] {
  const special = topRowOf(ui) ? undefined : ui.view.hints?.(ui);
  if (special) return special;
  const own = ownKeys(ui).filter(({ hint }) => hint);
  const { leadingHints = own.length } = ui.view;
  const shared = sharedKeys(ui);
  const all = [
    ...own.slice(0, leadingHints),
    ...shared.slice(0, LEADING_SHARED),
    ...own.slice(leadingHints),
    ...shared.slice(LEADING_SHARED),
  ];
  const hints: Hint[] = [];
  let width = 0;
  for (const binding of all) {
    if (width > ui.columns) break;
    const label = typeof binding.hint === 'function' ? binding.hint(ui) : binding.hint;
    if (!label || binding.unavailable?.(ui)) continue;
    hints.push({ key: labelOf(binding).replaceAll(' ', ''), label });
    width += label.length + 4;
  }
  return hints;
}

const groupOf = (title: string, bindings: readonly Binding[]): HelpGroup => ({
  title,
  keys: bindings.map((binding) => ({ key: labelOf(binding), help: binding.help })),
});

/** Every key, with the current view's first. */
export const keyGroups = (ui: Views): HelpGroup[] =>
  [
    groupOf(titleOf(ui.view), ui.view.keys),
    groupOf('Everywhere', sharedKeys(ui)),
    groupOf('The rows at the top', [TOP_ROW_KEY]),
    ...ui.views.filter((other) => other !== ui.view).map((other) => groupOf(titleOf(other), other.keys)),
    ...ui.features.flatMap(({ help = [] }) => help),
  ].filter(({ keys }) => keys.length > 0);

const time = (texture: Texture, help: string) => ({
  key: TEXTURES[texture].text.repeat(3),
  tone: TEXTURES[texture].tone,
  help,
});

const LEGEND: readonly HelpGroup[] = [
  { title: 'Marks', keys: Object.values(MARKS).map(({ text, tone, help }) => ({ key: text, tone, help })) },
  {
    title: "The day's strip",
    keys: [
      time('observed', `${SOURCE_WORDS.observed} between messages`),
      time('tail', SOURCE_WORDS.tail),
      time('credited', `${SOURCE_WORDS.credited}, or a ${SOURCE_WORDS.held}`),
      time('manual', `${SOURCE_WORDS.manual}, or ${SOURCE_WORDS.imported}`),
      { key: '│', help: 'now' },
    ],
  },
];

/** The first page has the keys with a hint, each in a few words. */
export function helpOf(ui: UiState, isFull: boolean): HelpGroup[] {
  if (isFull) {
    const unused = ui.views.filter((view) => !shownTabs(ui).some(({ name }) => name === (view.parent ?? view.name)));
    const groups = keyGroups(ui)
      .filter(({ title }) => !unused.map(titleOf).includes(title))
      .map(({ title, keys }) => ({ title, keys: keys.filter(({ help }) => !unused.map(goTo).includes(help)) }));
    return [...LEGEND, ...groups];
  }
  const main = (bindings: readonly Binding[]) =>
    bindings.filter(({ hint }) => hint).map((binding) => ({ ...binding, help: binding.help.split(/[;:]/)[0] ?? '' }));
  const isFree = ({ keys: [key = ''] }: Binding) => !ui.view.keys.some(({ keys }) => keys.includes(key));
  return [groupOf(titleOf(ui.view), main(ui.view.keys)), groupOf('Everywhere', main(sharedKeys(ui).filter(isFree)))];
}
