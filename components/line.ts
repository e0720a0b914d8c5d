import stringWidth from 'string-width';
import { safeText } from '../src/format/text.ts';
import type { Role } from './theme.ts';

/** Text in one style. Only `span` makes one, so whatever is drawn has been made safe. */
export interface Span {
  readonly text: string;
  readonly role: Role;
  readonly width: number;
}

export type Line = readonly Span[];

/** Latin, Greek and Cyrillic letters and our own glyphs: one cell each in every terminal, with no need to ask Unicode's tables. */
export const ONE_CELL = /^[ -~\xa1-\xac\xae-\u024f\u0386-\u0481–‖…‹›←-↓⏎─-▟▸▾○●◆◇◐✓❯]*$/;

const segmenter = new Intl.Segmenter();

/** The segmenter copies its whole text for each character that it finds, so it is given a little at a time. */
const SEGMENTED_AT_ONCE = 256;

/** The characters as a reader sees them. */
export function graphemes(text: string): string[] {
  if (ONE_CELL.test(text)) return text.split('');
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

export const textWidth = (text: string): number =>
  ONE_CELL.test(text) ? text.length : graphemes(text).reduce((width, each) => width + cellsOf(each), 0);

export function span(raw: string, role: Role = 'plain'): Span {
  if (ONE_CELL.test(raw)) return { text: raw, role, width: raw.length };
  // Ink gives an invisible character a cell of its own, which would push the rest of the row aside.
  const text = graphemes(safeText(raw))
    .filter((each) => cellsOf(each) > 0)
    .join('');
  return { text, role, width: textWidth(text) };
}

export const dim = (text: string): Span => span(text, 'dim');
export const spaces = (width: number): Span => span(' '.repeat(Math.max(0, width)));
export const widthOf = (line: Line): number => line.reduce((width, each) => width + each.width, 0);

function cut(text: string, width: number): string {
  let [kept, used] = ['', 0];
  for (const each of graphemes(text)) {
    used += cellsOf(each);
    if (used > width) break;
    kept += each;
  }
  return kept;
}

/** At most `width` cells, with an ellipsis where something was cut. */
export function truncate(line: Line, width: number): Line {
  if (widthOf(line) <= width) return line;
  const kept: Span[] = [];
  let room = width - 1;
  for (const each of width > 0 ? line : []) {
    if (each.width > room) return [...kept, span(`${cut(each.text, room)}…`, each.role)];
    kept.push(each);
    room -= each.width;
  }
  return kept;
}

/** Exactly `width` cells. */
export function fit(line: Line, width: number): Line {
  const kept = truncate(line, width);
  return [...kept, spaces(width - widthOf(kept))];
}

export const alignRight = (line: Line, width: number): Line => [spaces(width - widthOf(line)), ...line];

/** `right` keeps to the right edge, and `left` gives way to it. */
export const spread = (left: Line, right: Line, width: number): Line =>
  right.length === 0 ? truncate(left, width) : [...fit(left, width - widthOf(right) - 1), spaces(1), ...right];

/** The first of these that fits, else the last. */
export const firstThatFits = (width: number, ...lines: Line[]): Line =>
  lines.find((line) => widthOf(line) <= width) ?? lines.at(-1) ?? [];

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
export function wrap(text: string, width: number, role: Role = 'plain'): Line[] {
  const lines = [''];
  for (const word of span(text).text.split(' ')) {
    const last = lines.pop() as string;
    if (textWidth(`${last} ${word}`.trim()) <= width) {
      lines.push(`${last} ${word}`.trim());
      continue;
    }
    if (last) lines.push(last);
    for (const piece of broken(word, Math.max(2, width))) lines.push(piece);
  }
  return lines.map((line) => [span(line, role)]);
}

/** Packs pieces into lines without breaking any. */
export function flow(pieces: readonly Line[], width: number, between = 2): Line[] {
  const lines: Line[] = [];
  for (const piece of pieces) {
    const last = lines.at(-1);
    if (last && widthOf(last) + between + widthOf(piece) <= width)
      lines[lines.length - 1] = [...last, spaces(between), ...piece];
    else lines.push(piece);
  }
  return lines;
}

export const indent = (lines: readonly Line[], width: number): Line[] => lines.map((line) => [spaces(width), ...line]);

export const pointer = (selected: boolean): Span => (selected ? span('❯ ', 'key') : spaces(2));

export const keyHint = (key: string, label: string): Line => [span(key, 'key'), dim(` ${label}`)];

export const heading = (text: string, aside = ''): Line => [
  spaces(2),
  span(text, 'strong'),
  dim(aside && `  ${aside}`),
];
