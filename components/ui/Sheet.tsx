import { Cell, Fill, Pane, Row, type Size } from './layout.tsx';
import { textWidth, wrap } from './text-width.ts';
import type { Tone } from './theme.ts';

/** A line of a document, such as an invoice. */
export interface SheetLine {
  readonly text: string;
  /** It stands before the text, whose further rows are indented by as much. */
  readonly mark?: string;
  /** It stands at the right end of the last row. */
  readonly figure?: string;
  readonly tone?: Tone;
  readonly figureTone?: Tone;
}

const WIDEST = 76;

const sheetWidth = (width: number): number => Math.min(width - 2, WIDEST);

/** Breaks lines into rows of the screen, so that nothing is cut. */
export const sheetRows = (lines: readonly SheetLine[], width: number): SheetLine[] =>
  lines.flatMap(({ text, mark = '', figure, ...tones }) => {
    const room = sheetWidth(width) - mark.length;
    const rows = wrap(text, room);
    if (figure && textWidth(`${rows.at(-1)} ${figure}`) > room) rows.push('');
    return rows.map((row, place) => ({
      ...tones,
      text: (place === 0 ? mark : ' '.repeat(mark.length)) + row,
      figure: place === rows.length - 1 ? figure : undefined,
    }));
  });

export function Sheet({ rows, width, height }: { rows: readonly SheetLine[] } & Size) {
  return (
    <Pane width={width} height={height} paddingLeft={1}>
      {rows.slice(0, Math.max(0, height)).map(({ text, figure, tone, figureTone = tone }, place) => (
        <Row key={place} width={sheetWidth(width)}>
          <Fill tone={tone}>{text}</Fill>
          {figure && <Cell tone={figureTone}>{figure}</Cell>}
        </Row>
      ))}
    </Pane>
  );
}
