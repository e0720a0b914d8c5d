import stringWidth from 'string-width';
import { safeText } from '../../src/base/text/text.ts';

/** Latin, Greek and Cyrillic letters and our own glyphs: one cell each in every terminal, with no need to ask Unicode's tables. */
export const ONE_CELL = /^[ -~\xa1-\xac\xae-\u024f\u0386-\u0481–‖…‹›←-↓⏎─-▟▸▾○●◆◐✓❯■▲↻]*$/;

/** Made when first needed, because that loads Unicode's tables. */
let segmenter: Intl.Segmenter | undefined;

/** The segmenter copies its whole text for each character that it finds, so it is given a little at a time. */
const SEGMENTED_AT_ONCE = 256;

/** The characters as a reader sees them. */
export function graphemes(text: string): string[] {
  if (ONE_CELL.test(text)) return text.split('');
  segmenter ??= new Intl.Segmenter();
  const found: string[] = [];
  for (let start = 0, size = SEGMENTED_AT_ONCE; start < text.length; ) {
    const pieces = Array.from(segmenter.segment(text.slice(start, start + size)), ({ segment }) => segment);
    // The last may be half a surrogate pair, which belongs to the one before it.
    const whole = start + size < text.length ? pieces.slice(0, -2) : pieces;
    for (const piece of whole) {
      found.push(piece);
      start += piece.length;
    }
    size = whole.length > 0 ? SEGMENTED_AT_ONCE : 2 * size;
  }
  return found;
}

const widths = new Map<string, number>();
const MOST_WIDTHS = 10_000;

/** Asking Unicode's tables is slow, and a text has few different characters. */
function cellsOf(character: string): number {
  if (widths.size > MOST_WIDTHS) widths.clear();
  const width = widths.get(character) ?? (ONE_CELL.test(character) ? character.length : stringWidth(character));
  widths.set(character, width);
  return width;
}

/** The cells that a text takes once it is drawn. */
export const textWidth = (text: string): number =>
  ONE_CELL.test(text) ? text.length : graphemes(printable(text)).reduce((width, each) => width + cellsOf(each), 0);

/** No script needs more for one character. A wider one is a pile of marks, which could not be cut to fit. */
const WIDEST_CHARACTER = 4;

/** Without escape sequences, line breaks and invisible characters, to which Ink would give a cell of their own. */
export const printable = (text: string): string =>
  ONE_CELL.test(text)
    ? text
    : graphemes(safeText(text))
        .filter((each) => cellsOf(each) > 0)
        .map((each) => (cellsOf(each) > WIDEST_CHARACTER ? '?' : each))
        .join('');

/** The first text that fits, or else the last. */
export const firstThatFits = (width: number, ...texts: string[]): string =>
  texts.find((text) => textWidth(text) <= width) ?? texts.at(-1) ?? '';

/** A word in pieces of at most `width` cells. */
function broken(word: string, width: number): string[] {
  const pieces: string[] = [];
  let [piece, used] = ['', 0];
  for (const each of graphemes(word)) {
    if (piece && used + cellsOf(each) > width) {
      pieces.push(piece);
      [piece, used] = ['', 0];
    }
    piece += each;
    used += cellsOf(each);
  }
  return [...pieces, piece];
}

/** Breaks at spaces, and inside a word only when it is wider than a line. */
export function wrap(text: string, width: number): string[] {
  const lines = [''];
  for (const word of printable(text).split(' ')) {
    const last = lines.pop() as string;
    if (textWidth(`${last} ${word}`.trim()) <= width) {
      lines.push(`${last} ${word}`.trim());
      continue;
    }
    if (last) lines.push(last);
    for (const piece of broken(word, Math.max(2, width))) lines.push(piece);
  }
  return lines;
}

/** Packs things into rows of `width` cells, with two cells between neighbours. */
export function intoRows<T>(things: readonly T[], widthOf: (thing: T) => number, width: number): T[][] {
  const rows: T[][] = [];
  let used = Infinity;
  for (const thing of things) {
    used += 2 + widthOf(thing);
    if (used <= width) rows.at(-1)?.push(thing);
    else {
      rows.push([thing]);
      used = widthOf(thing);
    }
  }
  return rows;
}

/** Cuts a text to `width` cells, with an ellipsis if anything is left out. */
export function cutTo(text: string, width: number): string {
  const whole = printable(text.slice(0, Math.max(0, width + 1) * 16));
  if (textWidth(whole) <= width) return whole;
  const [first = ''] = broken(whole, width - 1);
  return width < 1 ? '' : `${textWidth(first) < width ? first.trimEnd() : ''}…`;
}
