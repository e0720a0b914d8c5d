import { Box, type BoxProps, type DOMElement } from 'ink';
import { createContext, type ReactNode, useContext, useLayoutEffect, useRef } from 'react';

/** What a click means. */
export type ClickTarget =
  | { readonly kind: 'stop'; readonly key: string; readonly column?: number }
  | { readonly kind: 'top'; readonly key: string }
  | { readonly kind: 'view'; readonly name: string }
  | { readonly kind: 'option'; readonly index: number };

/** A cell, counted from 0. */
export interface Point {
  readonly column: number;
  readonly row: number;
}

/** A function gets the place of the click inside the box. */
type Target = ClickTarget | ((at: Point) => ClickTarget | undefined);

/** The boxes on the screen that answer a click. */
export const ClickablesContext = createContext(new Map<DOMElement, Target>());

type ClickableProps = BoxProps & { readonly target?: Target; readonly children?: ReactNode };

/** A `Column` that the mouse can pick. */
export function Clickable({ target, ...props }: ClickableProps) {
  const clickables = useContext(ClickablesContext);
  const box = useRef<DOMElement>(null);
  useLayoutEffect(() => {
    const element = box.current;
    if (!element || !target) return;
    clickables.set(element, target);
    return () => void clickables.delete(element);
  });
  return <Box ref={box} flexDirection="column" flexShrink={0} {...props} />;
}

const lineOf = (element: DOMElement | undefined): DOMElement[] =>
  element ? [element, ...lineOf(element.parentNode)] : [];

/** Where a cell of the screen is in a box, if it is in it. */
function placeIn(element: DOMElement, at: Point): Point | undefined {
  const boxes = lineOf(element).flatMap(({ yogaNode }) => yogaNode?.getComputedLayout() ?? []);
  const column = at.column - boxes.reduce((sum, { left }) => sum + left, 0);
  const row = at.row - boxes.reduce((sum, { top }) => sum + top, 0);
  const { width = 0, height = 0 } = boxes[0] ?? {};
  return column >= 0 && column < width && row >= 0 && row < height ? { column, row } : undefined;
}

export function targetAt(clickables: ReadonlyMap<DOMElement, Target>, at: Point): ClickTarget | undefined {
  for (const [element, target] of clickables) {
    const place = placeIn(element, at);
    // A box that has scrolled out of its list is not under the mouse.
    if (place && lineOf(element).every((each) => each.style.overflowY !== 'hidden' || placeIn(each, at)))
      return typeof target === 'function' ? target(place) : target;
  }
  return undefined;
}
