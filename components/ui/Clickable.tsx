import { Box, type BoxProps, type DOMElement } from 'ink';
import { createContext, type ReactNode, useContext, useLayoutEffect, useRef } from 'react';

/** What a click means. */
export type ClickTarget =
  | { readonly kind: 'stop'; readonly key: string }
  | { readonly kind: 'view'; readonly name: string }
  | { readonly kind: 'option'; readonly index: number };

/** The boxes on the screen that answer a click. */
export const ClickablesContext = createContext(new Map<DOMElement, ClickTarget>());

type ClickableProps = BoxProps & { readonly target?: ClickTarget; readonly children?: ReactNode };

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
