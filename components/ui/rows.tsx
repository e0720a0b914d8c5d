import { createContext, useContext } from 'react';
import type { ClickTarget, Point } from './Clickable.tsx';
import { Clickable } from './Clickable.tsx';
import type { Span } from './Line.tsx';
import { dim, Lines, span, widthOf } from './Line.tsx';
import type { Size } from './layout.tsx';
import { AnchorContext, middleOf, scrollOffset } from './scroll.ts';
import { cutTo, printable, textWidth } from './text-width.ts';

// The pane has one row for one thing: a mark, a name, and figures at the right. Only the name is ever cut.

export interface ThingRow {
  readonly depth?: number;
  readonly mark?: Span;
  readonly name: Span;
  /** Small marks that follow the name. */
  readonly badges?: readonly Span[];
  /** From left to right. Where they leave too little of the name, the first go. */
  readonly figures?: readonly Span[];
}

/** A rule across the list, with a title at its left and a few words at its right. */
export interface RuleRow {
  readonly rule: string;
  readonly aside?: string;
}

const SHORTEST_NAME = 7;
const spaced = (spans: readonly Span[]) => spans.flatMap((each) => (each.text ? [span(' '), each] : []));

/** The name may use the cells of empty columns beside it. */
function withoutLeadingBlanks(figures: readonly Span[]): Span[] {
  const start = figures.findIndex(({ text }) => text.trim());
  const [first, ...others] = start < 0 ? [] : figures.slice(start);
  return first ? [span(first.text.trimStart(), first.tone), ...others] : [];
}

/** A row's parts after the pointer, and the cells that are left for its name. */
function cutPeriod(row: ThingRow, width: number): { lead: Span[]; after: Span[]; right: Span[]; room: number } {
  const { depth = 0, mark, name, badges = [], figures = [] } = row;
  const indent = ' '.repeat(Math.min(2 * depth, Math.floor(depth) + 2, Math.floor(width / 5)));
  const lead = [span(indent), ...(mark ? [mark, span(' ')] : [])];
  const [after, right] = [spaced(badges), spaced(withoutLeadingBlanks(figures))];
  const room = width - 2 - widthOf([...lead, ...after, ...right]);
  const isCramped = room < Math.min(SHORTEST_NAME, textWidth(name.text)) && figures.length > 1;
  return isCramped ? cutPeriod({ ...row, figures: figures.slice(1) }, width) : { lead, after, right, room };
}

const pointerSpan = (isSelected: boolean): Span => (isSelected ? span('❯', 'key') : span(' '));

export function thingSpans(row: ThingRow, width: number, isSelected = false): Span[] {
  const { lead, after, right, room } = cutPeriod(row, width);
  const text = cutTo(row.name.text, room);
  const gap = span(' '.repeat(Math.max(0, room - textWidth(text))));
  return [pointerSpan(isSelected), ...lead, span(text, isSelected ? 'key' : row.name.tone), ...after, gap, ...right];
}

/** For a row that cuts its name: the whole name if that fits the width, or else the rest from the word that was cut. */
export function restOfName(row: ThingRow, width: number): string {
  const [name, { room }] = [printable(row.name.text), cutPeriod(row, width)];
  if (textWidth(name) <= room) return '';
  if (textWidth(name) <= width - 2) return name;
  const shown = cutTo(name, room).slice(0, -1);
  const isInWord = name[shown.length] !== ' ' && shown.includes(' ');
  return `…${name.slice(isInWord ? shown.lastIndexOf(' ') : shown.length).trimStart()}`;
}

export function ruleSpans({ rule, aside }: RuleRow, width: number): Span[] {
  const left = rule ? `─ ${cutTo(rule, width - 4)} ` : '';
  const shown = aside ? cutTo(aside, width - textWidth(left) - 5) : '';
  const right = shown ? ` ${shown} ─` : '';
  return [dim(left + '─'.repeat(Math.max(0, width - textWidth(left + right))) + right)];
}

/** The part of a rule above or below the side pane, which meets the line at that pane's left. */
export const sideRuleSpan = (corner: '┬' | '┴', width: number): Span => dim(width > 0 ? corner.padEnd(width, '─') : '');

/** False while the cursor is in the rows at the top, so that the list keeps its place and shows no pointer. */
export const HasCursorContext = createContext(true);

interface RowListProps extends Size {
  /** One for each row; undefined for a row that the cursor skips. */
  readonly keys: readonly (string | undefined)[];
  readonly selected?: string;
  /** Called only for the rows on the screen. */
  rowAt(index: number): ThingRow | RuleRow;
}

/** Keeps the selected row in the middle, as far as the list's ends allow. */
export function RowList({ keys, selected, rowAt, width, height }: RowListProps) {
  const first = scrollOffset(middleOf(keys, useContext(AnchorContext), selected), keys.length, height);
  const pointed = useContext(HasCursorContext) ? selected : undefined;
  const places = keys.slice(first, first + Math.max(0, height)).map((_, place) => first + place);
  // The rule of the section that the first row is in stays at the top.
  if (keys[0] === undefined && places.length > 2) places[0] = keys.lastIndexOf(undefined, first);
  const shown = places.map((place) => keys[place]);
  const rows = shown.map((key, place) => {
    const row = rowAt(places[place] as number);
    return 'rule' in row ? ruleSpans(row, width) : thingSpans(row, width, key !== undefined && key === pointed);
  });
  const targetAt = ({ row }: Point): ClickTarget | undefined =>
    shown[row] === undefined ? undefined : { kind: 'stop', key: shown[row] };
  return (
    <Clickable width={width} target={targetAt}>
      <Lines rows={rows} />
    </Clickable>
  );
}
