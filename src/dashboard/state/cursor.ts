import type { UiState } from './state.ts';
import type { Target } from './target.ts';

/** The stop that the cursor is on in the current view. */
export function cursorOf(ui: UiState): string | undefined {
  const { view } = ui;
  if (view.cursor) return view.cursor.get(ui);
  const stops = view.stops(ui);
  return stops.find((key) => key === ui.cursors[view.name]) ?? stops.at(view.startsAtEnd ? -1 : 0);
}

export function targetOf(ui: UiState): Target | undefined {
  const cursor = cursorOf(ui);
  return ui.view.targets?.(ui).find(({ key }) => key === cursor);
}
