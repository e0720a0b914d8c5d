import type { DOMElement } from 'ink';
import type { ClickTarget } from '../../components/Clickable.tsx';
import { safeText } from '../format/text.ts';
import { setCursor, show } from './actions/navigate.ts';
import type { Point } from './keyboard.ts';
import { cursorOf } from './selectors/cursor.ts';
import type { Dash } from './state.ts';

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

/** What is at a point of this frame. */
export function targetAt(
  clickables: ReadonlyMap<DOMElement, ClickTarget>,
  frame: string,
  at: Point,
): ClickTarget | undefined {
  const hits = [...clickables].filter(([element]) => showsAt(element, at));
  const [pane, target] = hits.find(([, { kind }]) => kind !== 'rows') ?? hits[0] ?? [];
  if (!pane || target?.kind !== 'rows') return target;
  // A view that says where its stops are has been clicked between them.
  if ([...clickables.keys()].some((element) => element !== pane && lineOf(element).includes(pane))) return undefined;
  const pointer = frame
    .split('\n')
    .findIndex((text, row) => safeText(text).startsWith('❯') && covers(pane, { ...at, row }));
  return pointer < 0 ? undefined : { kind: 'rows', fromPointer: at.row - pointer };
}

/** A click only ever selects. It never starts, closes or writes anything. */
export function clickInView(dash: Dash, target: ClickTarget | undefined): void {
  const stops = dash.ui.view.stops(dash.ui);
  if (target?.kind === 'view') show(dash, target.name);
  else if (target?.kind === 'stop' && stops.includes(target.key)) setCursor(dash, target.key);
  else if (target?.kind === 'rows') {
    const stop = stops[stops.indexOf(cursorOf(dash.ui) ?? '') + (target.fromPointer ?? 0)];
    if (stop !== undefined) setCursor(dash, stop);
  }
}
