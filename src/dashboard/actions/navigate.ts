import { moved } from '../../../components/ui/scroll.ts';
import { visibleNodes } from '../../features/tasks/selectors/tree.ts';
import { lineage } from '../../model/tasks/tree.ts';
import { layoutOf } from '../layout.ts';
import { cursorOf } from '../state/cursor.ts';
import type { Dash, UiState } from '../state/state.ts';
import type { View } from '../state/view.ts';

export function setCursor(dash: Dash, stop: string | undefined): void {
  const { view, cursors } = dash.ui;
  if (view.cursor) view.cursor.set(dash, stop);
  else dash.set({ cursors: { ...cursors, [view.name]: stop } });
}

function placeOf(ui: UiState): { stop?: string; index: number } {
  const stop = cursorOf(ui);
  return { stop, index: ui.view.stops(ui).indexOf(stop ?? '') };
}

export function move(dash: Dash, by: number): void {
  const stops = dash.ui.view.stops(dash.ui);
  setCursor(dash, stops[moved(placeOf(dash.ui).index, by, stops.length)]);
}

export const movePage = (dash: Dash, pages: number): void =>
  move(dash, pages * Math.max(1, layoutOf(dash.ui).main.height - 1));

const viewNamed = ({ views }: UiState, name?: string) => views.find((view) => view.name === name) ?? views[0];

export const startViewOf = (ui: UiState): View => viewNamed(ui, ui.data.state.settings.startView);

export const show = (dash: Dash, name: string): void => dash.set({ view: viewNamed(dash.ui, name) });

/** Changes the state, and with it the rows. The cursor stays on its row, or if that has gone, on the one next to it. */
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
  if (!visibleNodes(dash.ui).includes(node)) dash.set({ filter: '' });
}

export function backOut(dash: Dash): void {
  const { view, views, filter } = dash.ui;
  if (view.onEscape?.(dash)) return;
  if (view === views[0] && filter) dash.set({ filter: '' });
  else dash.set({ view: view.parent ? viewNamed(dash.ui, view.parent) : startViewOf(dash.ui) });
}
