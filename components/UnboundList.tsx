import { Lines, type Size } from './Lines.tsx';
import type { Line } from './line.ts';
import { dim, keyHint, spaces, span, spread } from './line.ts';

export interface UnboundRow {
  readonly name: string;
  /** Its messages count for the person's task. */
  readonly follows: boolean;
  /** The task that one key would give it. */
  readonly offer?: string;
}

const MOST_ROWS = 3;

/** Only the first can be given its task with the key, so only that one has the offer, on a row of its own. */
export const unboundHeight = (rows: readonly UnboundRow[], height: number): number =>
  rows.length === 0 || height < 6 ? 0 : Math.min(rows.length, MOST_ROWS, height - 5) + 1;

export function UnboundList({ rows, width, height }: Size & { rows: readonly UnboundRow[] }) {
  const lines = rows.flatMap(({ name, follows, offer }, index): Line[] => [
    spread(
      [spaces(2), span('◇', follows ? 'running' : 'warn'), span(` ${name}`)],
      [follows ? dim('follows you') : span('no task', 'warn')],
      width - 1,
    ),
    ...(index === 0
      ? [[spaces(4), ...keyHint('b', offer === undefined ? 'give it a task' : `give it "${offer}"`)]]
      : []),
  ]);
  return <Lines lines={lines} width={width} height={height} />;
}
