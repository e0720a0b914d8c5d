import { render } from 'ink-testing-library';
import type { ReactNode } from 'react';
import { type Theme, ThemeContext } from '../../components/theme.ts';

/** The rows that a component draws, without the blank ones at the end. */
export function draw(component: ReactNode, theme: Partial<Theme> = {}): string[] {
  const { lastFrame, unmount } = render(
    <ThemeContext value={{ styles: 'none', ascii: false, ...theme }}>{component}</ThemeContext>,
  );
  const frame = lastFrame() ?? '';
  unmount();
  return frame.trimEnd().split('\n');
}
