import chalk from 'chalk';
import { render } from 'ink-testing-library';
import type { ReactNode } from 'react';
import { onTestFinished } from 'vitest';
import { applyTheme, type Theme, ThemeContext } from '../../components/ui/theme.ts';

export const PLAIN: Theme = { styles: 'none', ascii: false };

/** Renders through ink-testing-library, whose screen is otherwise always 100 columns wide. */
export function mount(element: ReactNode, theme: Theme, columns: () => number) {
  chalk.level = 1;
  const ink = render(null);
  Object.defineProperty(ink.stdout, 'columns', { get: columns });
  onTestFinished(() => {
    ink.unmount();
    ink.cleanup();
  });
  const rows = () => {
    ink.rerender(element);
    // The library keeps every frame, and a long test draws thousands.
    ink.frames.length = 0;
    return applyTheme(ink.lastFrame() ?? '', theme)
      .split('\n')
      .map((row) => row.trimEnd());
  };
  rows();
  return { rows, stdin: ink.stdin };
}

/** The rows that a component draws, without the blank ones at the end. */
export function draw(component: ReactNode, given: Partial<Theme> = {}): string[] {
  const theme = { ...PLAIN, ...given };
  const { rows } = mount(<ThemeContext value={theme}>{component}</ThemeContext>, theme, () => 120);
  return rows().join('\n').trimEnd().split('\n');
}
