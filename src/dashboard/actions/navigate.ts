import { moved } from '../../../components/ui/scroll.ts';
import { lineage } from '../../model/tasks/tree.ts';
import { cursorOf } from '../state/cursor.ts';
import { layoutOf } from '../state/layout.ts';
import { viewState } from '../state/selector.ts';
import { topRowOf, topRowsOf } from '../state/top-rows.ts';
import type { Dash, UiState, View } from '../state/types.ts';

export function setCursor(dash: Dash, stop: string | undefined, column?: number): void {
  const { view, cursors } = dash.ui;
  if (view.cursor) view.cursor.set(dash, stop, column);
  else dash.set({ cursors: { ...cursors, [view.name]: stop } });
}

function placeOf(ui: UiState): { stop?: string; index: number } {
  const stop = cursorOf(ui);
  return { stop, index: ui.view.stops(ui).indexOf(stop ?? '') };
}

export function move(dash: Dash, by: number): void {
  const stops = dash.ui.view.stops(dash.ui);
  if (dash.ui.topRow) dash.set({ topRow: undefined });
  setCursor(dash, stops[moved(placeOf(dash.ui).index, by, stops.length)]);
}

/** Moves by one row. Going up from the list's first row enters the rows at the top. */
export function step(dash: Dash, by: 1 | -1): void {
  const { ui } = dash;
  const top = topRowsOf(ui).map(({ key }) => key);
  const index = top.indexOf(ui.topRow ?? '');
  if (index >= 0) dash.set({ topRow: top[Math.max(0, index + by)] });
  else if (by < 0 && placeOf(ui).index <= 0) dash.set({ topRow: top.at(-1) });
  else move(dash, by);
}

export const movePage = (dash: Dash, pages: number): void =>
  move(dash, pages * Math.max(1, layoutOf(dash.ui).main.height - 1));

const viewNamed = ({ views }: UiState, name?: string) => views.find((view) => view.name === name) ?? views[0];

export const startViewOf = (ui: UiState): View => viewNamed(ui, ui.data.state.settings.startView);

export const show = (dash: Dash, name: string): void => dash.set({ view: viewNamed(dash.ui, name), topRow: undefined });

/** Changes the state and keeps the cursor on its row. If that row has gone, the cursor takes the next. */
export function setKeepingPlace(dash: Dash, change: Partial<UiState>): void {
  const { view } = dash.ui;
  const next = view.isGone?.({ ...dash.ui, ...change }) ? viewNamed(dash.ui, view.parent) : view;
  const { stop, index } = placeOf({ ...dash.ui, view: next });
  dash.set({ ...change, view: next });
  if (stop === undefined) return;
  const stops = next.stops(dash.ui);
  const kept = stops.includes(stop) ? stop : stops[moved(index, 0, stops.length)];
  if (kept !== stop || kept !== cursorOf(dash.ui)) setCursor(dash, kept);
}

/** Selects a task, and opens whatever would hide it. */
export function reveal(dash: Dash, id: number): void {
  const node = dash.model.tree.byId.get(id);
  if (!node) return;
  const above = lineage(node)
    .slice(0, -1)
    .map(({ task }) => task.id);
  if (above.some((each) => dash.ui.folded.includes(each)))
    dash.set({ folded: dash.ui.folded.filter((each) => !above.includes(each)) });
  dash.set({ selected: id });
  if (!dash.ui.views[0].stops(dash.ui).includes(String(id))) dash.set({ filter: '' });
}

export function backOut(dash: Dash): void {
  const { view, views, filter } = dash.ui;
  if (topRowOf(dash.ui)) dash.set({ topRow: undefined });
  else if (view.onEscape?.(dash)) return;
  else if (view === views[0] && filter) dash.set({ filter: '' });
  else if (view.parent) goBack(dash);
  else dash.set({ view: startViewOf(dash.ui) });
}

/** The view whose tab is lit. */
export const tabOf = (ui: UiState): View => viewNamed(ui, ui.view.parent ?? ui.view.name);

/** The views that can have a tab, in the order of their digits. */
export const allTabs = (views: readonly View[]): View[] => views.filter(({ parent }) => parent === undefined);

export const shownTabs = (ui: UiState): View[] =>
  allTabs(ui.views).filter((view) => view === tabOf(ui) || view.isInUse?.(ui) !== false);

export function openTab(dash: Dash, name: string): void {
  show(dash, name);
  dash.ui.view.onOpen?.(dash);
}

export function stepTab(dash: Dash, by: 1 | -1): void {
  const tabs = shownTabs(dash.ui);
  openTab(dash, tabs.at((tabs.indexOf(tabOf(dash.ui)) + by) % tabs.length)?.name ?? '');
}

/** A view such as a task's detail opens from several lists, and leads back to the one that it was opened from. */
const origins = viewState<Record<string, string>>({});

export function visit(dash: Dash, name: string): void {
  origins.set(dash, { [name]: dash.ui.view.name });
  show(dash, name);
}

export function goBack(dash: Dash): void {
  show(dash, origins.get(dash.ui)[dash.ui.view.name] ?? dash.ui.view.parent ?? '');
  // What that view showed may have been removed meanwhile.
  setKeepingPlace(dash, {});
}
