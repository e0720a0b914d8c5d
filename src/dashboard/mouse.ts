import type { ClickTarget } from '../../components/ui/Clickable.tsx';
import { openTab, setCursor } from './actions/navigate.ts';
import { cursorOf } from './state/cursor.ts';
import { viewState } from './state/selector.ts';
import type { Dash, Target, UiState } from './state/types.ts';
import type { Key } from './terminal/keyboard.ts';

/** A clicked entry's key is a stop. In a day's lanes it is a task's id, or that and the start of a period. */
function stopFor(ui: UiState, key: string): string | undefined {
  if (ui.view.stops(ui).includes(key)) return key;
  const isNamed = (target: Target) =>
    'start' in target && [`${target.task.id}`, `${target.task.id} ${target.start}`].includes(key);
  return ui.view.targets?.(ui).findLast(isNamed)?.key;
}

/** `anchor` is the entry that was in the middle before the first click, and `selected` what the last click chose. */
const clicks = viewState<{ anchor?: string; selected?: string; view?: string }>({});

function selectionOf(ui: UiState): string | undefined {
  const dialog = ui.dialogs.at(-1);
  return dialog?.kind === 'picker' ? String(dialog.index) : cursorOf(ui);
}

/** The value of `AnchorContext`. Undefined once anything but a click has moved the cursor. */
export function anchorOf(ui: UiState): string | undefined {
  const { anchor, selected, view } = clicks.get(ui);
  return view === ui.view.name && selected === selectionOf(ui) ? anchor : undefined;
}

/** Handles a key. A click leaves the list where it is, and any other key lets it follow the cursor again. */
export function handleKeepingScroll(dash: Dash, key: Key, handle: () => void): void {
  const { ui } = dash;
  const anchor = key.at && (anchorOf(ui) ?? selectionOf(ui));
  if (clicks.get(ui).view) clicks.set(dash, { view: undefined });
  handle();
  if (anchor) clicks.set(dash, { anchor, selected: selectionOf(dash.ui), view: ui.view.name });
}

/** A click only ever selects. It never starts, closes or writes anything. */
export function clickInView(dash: Dash, target: ClickTarget): void {
  if (target.kind === 'view') openTab(dash, target.name);
  if (target.kind === 'top') dash.set({ topRow: target.key });
  if (target.kind !== 'stop') return;
  const stop = stopFor(dash.ui, target.key);
  if (stop === undefined) return;
  dash.set({ topRow: undefined });
  setCursor(dash, stop, target.column);
}
