import { graphemes, ONE_CELL, textWidth } from '../../../components/ui/text-width.ts';

// The escape codes for the terminal. Ink lays frames out; this puts them on the screen.

/** Alternate screen, hidden cursor, no wrapping at the right edge, bracketed paste. */
const ENTER = '\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h';
const LEAVE = '\x1b[0m\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l';
/** Buttons and the wheel, in the form that has no limit on columns. */
const [MOUSE_ON, MOUSE_OFF] = ['\x1b[?1000h\x1b[?1006h', '\x1b[?1006l\x1b[?1000l'];
const [BEGIN_FRAME, END_FRAME] = ['\x1b[?2026h', '\x1b[?2026l'];
// biome-ignore lint/suspicious/noControlCharactersInRegex: it splits a row at its colour codes and links
const STYLE = /(\x1b\[[\d;]*m|\x1b\]8;;[!-~]*\x07)/;
const LINK = '\x1b]8;;';

/** Terminals disagree on how wide an emoji is, so after each character that may be wide the cursor is told its column. */
function withColumns(row: string): string {
  let column = 1;
  const place = (text: string) => {
    column += textWidth(text);
    return ONE_CELL.test(text) ? text : `${text}\x1b[${column}G`;
  };
  const placed = row
    .split(STYLE)
    .map((part, index) => (index % 2 ? part : ONE_CELL.test(part) ? place(part) : graphemes(part).map(place).join('')))
    .join('');
  // A link that was cut short must not run on into the next row.
  return row.includes(LINK) ? `${placed}${LINK}\x07` : placed;
}

export class Terminal {
  private frame: readonly string[] = [];
  /** What is on the screen; undefined while another program has the terminal. */
  private shown?: readonly (string | undefined)[];

  constructor(
    private readonly input: NodeJS.ReadStream,
    private readonly output: NodeJS.WriteStream,
    private readonly hasMouse: boolean,
  ) {}

  get size(): { columns: number; rows: number } {
    return { columns: this.output.columns || 80, rows: this.output.rows || 24 };
  }

  enter(): void {
    // Off first: after a stop, the shell has reset the terminal while Node still believes it to be raw.
    this.input.setRawMode(false).setRawMode(true);
    this.output.write(this.hasMouse ? ENTER + MOUSE_ON : ENTER);
    this.shown = [];
    this.invalidate();
  }

  leave(): void {
    if (!this.shown) return;
    this.shown = undefined;
    this.output.write(this.hasMouse ? MOUSE_OFF + LEAVE : LEAVE);
    this.input.setRawMode(false);
  }

  write(codes: string): void {
    this.output.write(codes);
  }

  /** Makes the next paint write every row, as is needed after a resize. */
  invalidate(): void {
    if (this.shown) this.shown = new Array(this.size.rows).fill(undefined);
  }

  /** Writes the rows that differ from what is there, and nothing at all if none does. */
  paint(frame = this.frame): void {
    this.frame = frame;
    const { shown } = this;
    if (!shown) return;
    const rows = Array.from({ length: this.size.rows }, (_, row) => frame[row] ?? '');
    const changes = rows
      .map((text, row) => (text === shown[row] ? '' : `\x1b[${row + 1};1H\x1b[2K${withColumns(text)}`))
      .join('');
    this.shown = rows;
    if (changes) this.output.write(BEGIN_FRAME + changes + END_FRAME);
  }
}
