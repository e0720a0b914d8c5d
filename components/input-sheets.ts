import type { TaskState } from '../src/core/tasks/tree.ts';
import type { Sheet } from './Dialog.tsx';
import {
  dim,
  firstThatFits,
  fit,
  flow,
  graphemes,
  keyHint,
  type Line,
  pointer,
  spaces,
  span,
  spread,
  textWidth,
  widthOf,
  wrap,
} from './line.ts';
import { stateMark } from './marks.ts';
import { scrollOffset } from './scroll.ts';

// The dialogs that take input: a form, a list to search, and a choice by one key.

export interface Text {
  readonly value: string;
  /** In characters as a reader counts them. */
  readonly cursor: number;
}

/** Scrolls sideways to keep the cursor in view. */
function inputLine({ value, cursor }: Text, width: number, placeholder = ''): Line {
  const characters = graphemes(value);
  const under = characters[cursor] ?? ' ';
  let [from, used] = [cursor, textWidth(under) + 1];
  while (from > 0 && used + textWidth(characters[from - 1] as string) <= width)
    used += textWidth(characters[--from] as string);
  const after = value ? span(characters.slice(cursor + 1, cursor + 1 + width).join('')) : dim(placeholder);
  return [span(characters.slice(from, cursor).join('')), span(under, 'cursor'), after];
}

export interface FormProps {
  readonly title: string;
  readonly note?: string;
  readonly fields: readonly (Text & { readonly label: string; readonly placeholder?: string })[];
  readonly focus: number;
  readonly error?: string;
}

export function formSheet({ title, note, fields, focus, error }: FormProps, width: number): Sheet {
  const labelWidth = Math.max(...fields.map(({ label }) => label.length)) + 1;
  const rows = fields.map((field, index): Line => {
    const label = span(field.label.padEnd(labelWidth), index === focus ? 'accent' : 'dim');
    if (index === focus) return [label, ...inputLine(field, width - labelWidth, field.placeholder)];
    return [label, field.value ? span(field.value) : dim(field.placeholder ?? '')];
  });
  const hints = [keyHint('⏎', 'ok'), ...(fields.length > 1 ? [keyHint('tab', 'next')] : []), keyHint('esc', 'cancel')];
  return {
    title,
    notes: note ? wrap(note, width, 'dim') : [],
    body: [...rows, ...(error ? wrap(error, width, 'error') : []), ...flow(hints, width).slice(0, 1)],
  };
}

export interface OptionRow {
  readonly label: string;
  /** Absent for an option that is no task. */
  readonly state?: TaskState;
  readonly folders?: readonly string[];
}

export interface PickerProps {
  readonly title: string;
  readonly query: Text;
  readonly count: number;
  readonly index: number;
  rowAt(index: number): OptionRow;
}

const MOST_OPTIONS = 10;

export function pickerSheet({ title, query, count, index, rowAt }: PickerProps, width: number, height: number): Sheet {
  const room = Math.max(1, Math.min(MOST_OPTIONS, height - 1));
  const offset = scrollOffset(index, count, room);
  // Always the full height, so that the line being typed on stays where it is.
  const rows = Array.from({ length: room }, (_, row): Line => {
    if (offset + row >= count) return row === 0 ? [spaces(2), dim('Nothing matches.')] : [];
    const isSelected = offset + row === index;
    const { label, state, folders = [] } = rowAt(offset + row);
    const name = [
      pointer(isSelected),
      state ? stateMark(state) : span('+', 'accent'),
      span(` ${label}`, isSelected ? 'key' : 'plain'),
    ];
    const path = firstThatFits(width - widthOf(name) - 1, [dim(folders.join(' › '))], [dim(folders[0] ?? '')], []);
    return spread(name, widthOf(path) > 0 ? path : [], width);
  });
  return { title, notes: [], body: [[span('/ ', 'key'), ...inputLine(query, width - 2, 'type to search')], ...rows] };
}

export interface ChoiceRow {
  readonly key: string;
  readonly label: string;
  /** What it would lead to. */
  readonly result?: string;
}

export function choiceLines(choices: readonly ChoiceRow[], width: number): Line[] {
  const lines = choices.map(({ key, label, result }) =>
    spread([span(key, 'key'), span(`  ${label}`)], result ? [dim(result)] : [], width),
  );
  const last = choices.at(-1);
  const cancel = keyHint('esc', 'cancel');
  const shares = last && !last.result && widthOf(lines.at(-1) ?? []) + widthOf(cancel) + 2 <= width;
  return shares ? [...lines.slice(0, -1), spread(lines.at(-1) ?? [], cancel, width)] : [...lines, fit(cancel, width)];
}

export interface MenuProps {
  readonly title: string;
  readonly notes?: readonly string[];
  readonly choices: readonly ChoiceRow[];
}

export const menuSheet = ({ title, notes = [], choices }: MenuProps, width: number): Sheet => ({
  title,
  notes: notes.flatMap((note) => wrap(note, width)),
  body: choiceLines(choices, width),
});
