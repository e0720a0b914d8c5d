import { Box } from 'ink';
import { Lines, type Size } from './Lines.tsx';
import { fit, heading, type Line, spaces, span, wrap } from './line.ts';

export interface HelpGroup {
  readonly title: string;
  readonly keys: readonly { readonly key: string; readonly help: string }[];
}

const KEY_WIDTH = 9;
const COLUMN = 50;

function groupLines({ title, keys }: HelpGroup, width: number): Line[] {
  const rows = keys.flatMap(({ key, help }) =>
    wrap(help, width - KEY_WIDTH - 4).map((line, index) => [
      spaces(2),
      ...fit([span(index === 0 ? key : '', 'key')], KEY_WIDTH + 1),
      ...line,
    ]),
  );
  return [heading(title), ...rows, []];
}

/** The groups in as many columns as fit, each group in whichever is shortest so far. */
export function helpColumns(groups: readonly HelpGroup[], width: number): Line[][] {
  const columns = Array.from({ length: Math.max(1, Math.floor(width / COLUMN)) }, (): Line[] => []);
  for (const group of groups) {
    const shortest = columns.reduce((best, column) => (column.length < best.length ? column : best));
    shortest.push(...groupLines(group, Math.floor(width / columns.length)));
  }
  return columns;
}

export function Help({ groups, offset, width, height }: Size & { groups: readonly HelpGroup[]; offset: number }) {
  const columns = helpColumns(groups, width);
  const from = Math.min(offset, Math.max(0, ...columns.map((column) => column.length - 1 - height)));
  return (
    <Box>
      {[...columns.keys()].map((place) => (
        <Lines
          key={place}
          lines={columns[place]?.slice(from) ?? []}
          width={Math.floor(width / columns.length)}
          height={height}
        />
      ))}
    </Box>
  );
}
