import type { ReactNode } from 'react';
import type { Theme } from '../../components/ui/theme.ts';
import { Frames } from '../../src/dashboard/screen/frames.tsx';

/** The rows that a component draws, without the blank ones at the end. */
export function draw(component: ReactNode, theme: Partial<Theme> = {}): string[] {
  const frames = new Frames(component, { theme: { styles: 'none', ascii: false, ...theme }, columns: () => 120 });
  const rows = frames.current();
  void frames.close();
  return rows.join('\n').trimEnd().split('\n');
}
