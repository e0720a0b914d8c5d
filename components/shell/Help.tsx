import { Box } from 'ink';
import { Line, span } from '../ui/Line.tsx';
import { Column, type Size } from '../ui/layout.tsx';
import { Heading } from '../ui/marks.tsx';
import { wrap } from '../ui/text-width.ts';
import type { Tone } from '../ui/theme.ts';

export interface HelpGroup {
  readonly title: string;
  readonly keys: readonly { readonly key: string; readonly help: string; readonly tone?: Tone }[];
}

/** One row of the screen. With neither a heading nor a text it is blank. */
interface HelpRow {
  readonly id: string;
  readonly heading?: string;
  readonly key?: string;
  readonly tone?: Tone;
  readonly text?: string;
}

const COLUMN_WIDTH = 40;

function rowsOf({ title, keys }: HelpGroup, width: number): HelpRow[] {
  const keyWidth = Math.max(5, ...keys.map(({ key }) => key.length));
  const rows = keys.flatMap(({ key, help, tone }) =>
    wrap(help, width - keyWidth - 2).map((text, index) => ({
      key: (index === 0 ? key : '').padEnd(keyWidth),
      tone,
      text,
    })),
  );
  return [{ heading: title }, ...rows, {}].map((row, index) => ({ ...row, id: `${title} ${index}` }));
}

/** The groups in as many columns as fit, each group in whichever is shortest so far. */
function columnsOf(groups: readonly HelpGroup[], width: number): HelpRow[][] {
  const columns = Array.from({ length: Math.max(1, Math.floor(width / COLUMN_WIDTH)) }, (): HelpRow[] => []);
  for (const group of groups) {
    const shortest = columns.reduce((best, column) => (column.length < best.length ? column : best));
    shortest.push(...rowsOf(group, Math.floor(width / columns.length)));
  }
  return columns;
}

/** The furthest that the help can be scrolled. */
export const lastHelpOffset = (groups: readonly HelpGroup[], { width, height }: Size): number =>
  Math.max(0, ...columnsOf(groups, width).map((column) => column.length - 1 - height));

export function Help({ groups, offset, width, height }: Size & { groups: readonly HelpGroup[]; offset: number }) {
  const columns = columnsOf(groups, width);
  const from = Math.min(offset, lastHelpOffset(groups, { width, height }));
  return (
    <Box>
      {columns
        .filter((rows) => rows.length > 0)
        .map((rows) => (
          <Column key={rows[0]?.id} width={Math.floor(width / columns.length)}>
            {rows
              .slice(from, from + height)
              .map(({ id, heading, key = '', tone = 'key', text = '' }) =>
                heading ? (
                  <Heading key={id} title={heading} />
                ) : (
                  <Line key={id} spans={[span(` ${key} `, tone), span(text)]} />
                ),
              )}
          </Column>
        ))}
    </Box>
  );
}
