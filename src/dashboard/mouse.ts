import type { DOMElement } from 'ink';
import type { ClickTarget } from '../../components/ui/Clickable.tsx';
import { setCursor, show } from './actions/navigate.ts';
import { cursorOf } from './state/cursor.ts';
import type { Dash, UiState } from './state/state.ts';
import type { Target } from './state/target.ts';
import { viewState } from './state/view.ts';
import type { Key, Point } from './terminal/keyboard.ts';

const lineOf = (element: DOMElement | undefined): DOMElement[] =>
  element ? [element, ...lineOf(element.parentNode)] : [];

function covers(element: DOMElement, { column, row }: Point): boolean {
  const boxes = lineOf(element).flatMap(({ yogaNode }) => yogaNode?.getComputedLayout() ?? []);
  const x = column - boxes.reduce((sum, { left }) => sum + left, 0);
  const y = row - boxes.reduce((sum, { top }) => sum + top, 0);
  const { width = 0, height = 0 } = boxes[0] ?? {};
  return x >= 0 && x < width && y >= 0 && y < height;
}

/** A box that has scrolled out of its list is not under the mouse. */
const showsAt = (element: DOMElement, at: Point) =>
  lineOf(element).every((each) => (each !== element && each.style.overflowY !== 'hidden') || covers(each, at));

export const targetAt = (clickables: ReadonlyMap<DOMElement, ClickTarget>, at: Point): ClickTarget | undefined =>
  [...clickables].find(([element]) => showsAt(element, at))?.[1];

/** An entry's key is a stop, or as in the timeline, a task's id with or without the start of one of its periods. */
function stopFor(ui: UiState, key: string): string | undefined {
  if (ui.view.stops(ui).includes(key)) return key;
  const isNamed = (target: Target) =>
    'start' in target && [`${target.task.id}`, `${target.task.id} ${target.start}`].includes(key);
  return ui.view.targets?.(ui).findLast(isNamed)?.key;
}

/** What a run of clicks found in the middle of the list, and what the last of them selected. */
const clicks = viewState<{ anchor?: string; selected?: string; view?: string }>('clicks', {});

function selectionOf(ui: UiState): string | undefined {
  const mode = ui.modes.at(-1);
  return mode?.kind === 'picker' ? String(mode.index) : cursorOf(ui);
}

/** For `AnchorContext`. It no longer holds once something else has moved the cursor. */
export function anchorOf(ui: UiState): string | undefined {
  const { anchor, selected, view } = clicks.get(ui);
  return view === ui.view.name && selected === selectionOf(ui) ? anchor : undefined;
}

/** Handles a key. A click leaves the list where it is, and any other key lets it follow the cursor again. */
export function holdingStill(dash: Dash, key: Key, handle: () => void): void {
  const { ui } = dash;
  const anchor = key.at && (anchorOf(ui) ?? selectionOf(ui));
  if (clicks.get(ui).view) clicks.set(dash, { view: undefined });
  handle();
  if (anchor) clicks.set(dash, { anchor, selected: selectionOf(dash.ui), view: ui.view.name });
}

/** A click only ever selects. It never starts, closes or writes anything. */
export function clickInView(dash: Dash, target: ClickTarget): void {
  const stop = target.kind === 'stop' ? stopFor(dash.ui, target.key) : undefined;
  if (stop !== undefined) setCursor(dash, stop);
  else if (target.kind === 'view') show(dash, target.name);
}
