import type { ReactNode } from 'react';
import { type Hint, hintsWithLast, KeyHints } from '../ui/KeyHints.tsx';
import { Column } from '../ui/layout.tsx';
import { scrollOffset } from '../ui/scroll.ts';
import { Paragraph, Text } from '../ui/Text.tsx';
import { graphemes, textWidth, wrap } from '../ui/text-width.ts';
import { BORDER, DialogBox, useDialogRoom } from './Dialog.tsx';
import { type InputState, TextInput } from './TextInput.tsx';

export interface FormField extends InputState {
  readonly label: string;
  readonly placeholder?: string;
  /** It may have several lines. */
  readonly hasLines?: boolean;
  /** What the text could become, best first. */
  complete?(typed: string): readonly string[];
}

export interface FormProps {
  readonly title: string;
  readonly note?: string;
  readonly fields: readonly FormField[];
  readonly focus: number;
  readonly error?: string;
  /** For the field with the focus. Tab takes the one at `index`. */
  readonly suggestions?: { readonly texts: readonly string[]; readonly index: number };
  /** What the form makes of the text so far. */
  readonly understood?: readonly string[];
}

const MOST_LINES = 5;

interface FormRow {
  readonly label?: string;
  readonly isFocused?: boolean;
  readonly hasCursor?: boolean;
  readonly content: ReactNode;
}

/** Wraps a line without dropping its spaces, so that the cursor can stand on any character. */
function folded(line: string, width: number): string[] {
  const rows: string[] = [];
  let row = '';
  for (const character of graphemes(line)) {
    if (row && textWidth(row + character) > width) {
      const end = row.lastIndexOf(' ') + 1 || row.length;
      rows.push(row.slice(0, end));
      row = row.slice(end);
    }
    row += character;
  }
  return [...rows, row];
}

/** A field's rows, and the row and column of a cursor. Only a note wraps, with room left for the cursor. */
function laidOut({ value, hasLines }: FormField, cursor: number, width: number) {
  if (!hasLines) return { lines: [value], at: 0, column: cursor };
  const lines: string[] = [];
  let [start, at, column] = [0, 0, 0];
  for (const line of value.split('\n')) {
    for (const row of folded(line, width - 2)) {
      if (cursor >= start) [at, column] = [lines.length, cursor - start];
      lines.push(row);
      start += graphemes(row).length;
    }
    start++;
  }
  return { lines, at, column };
}

/** A field's rows, or of a long note, those around the cursor. */
function fieldRows(field: FormField, isFocused: boolean, width: number): FormRow[] {
  const { label, value, cursor, placeholder } = field;
  const { lines, at, column } = laidOut(field, isFocused ? cursor : 0, width);
  const first = scrollOffset(at, lines.length, MOST_LINES);
  return lines.slice(first, first + MOST_LINES).map((line, row) => {
    const hasCursor = isFocused && first + row === at;
    const hint = value ? '' : placeholder;
    const content = hasCursor ? (
      <TextInput value={line} cursor={column} width={width} placeholder={hint} />
    ) : (
      line || <Text tone="dim">{hint}</Text>
    );
    return { label: row === 0 ? label : '', isFocused, hasCursor, content };
  });
}

/** Keeps the end of a long text, which is where suggestions differ. */
const endOf = (text: string, width: number) =>
  graphemes(text).length > width
    ? `…${graphemes(text)
        .slice(1 - width)
        .join('')}`
    : text;

function hintsFor({ fields, focus, suggestions }: FormProps): Hint[][] {
  const [ok, cancel] = [
    { key: '⏎', label: 'ok' },
    { key: 'esc', label: 'cancel' },
  ];
  const lines = [
    { key: '^N', label: 'new line' },
    { key: '^G', label: 'editor' },
  ];
  const tab = suggestions
    ? [{ key: 'tab', label: 'complete' }]
    : fields.length > 1
      ? [{ key: 'tab', label: 'next' }]
      : [];
  return [...(fields[focus]?.hasLines ? [lines] : []), [ok, ...tab, cancel]];
}

/** Where height is short the fields scroll, so that the cursor, any error and the keys stay in sight. */
export function FormBox(form: FormProps) {
  const { title, note, fields, focus, error, suggestions, understood = [] } = form;
  const { width, maxHeight } = useDialogRoom();
  const labelWidth = Math.max(...fields.map(({ label }) => label.length)) + 1;
  const room = width - labelWidth;
  const offered = (suggestions?.texts ?? []).map((text, index) => ({
    content: (
      <Text tone={index === suggestions?.index ? 'key' : 'dim'}>
        {`${index === suggestions?.index ? '▸' : ' '} ${endOf(text, room - 2)}`}
      </Text>
    ),
  }));
  const rows = fields.flatMap((field, index): FormRow[] => [
    ...fieldRows(field, index === focus, room),
    ...(index === focus ? offered : []),
  ]);
  const hints = hintsFor(form);
  const height = maxHeight - BORDER.height - hints.length;
  const remark = error ?? understood.join(' · ');
  const remarkRows = remark ? Math.min(wrap(remark, width).length, height - 1) : 0;
  const shown = height - remarkRows;
  const cursorRow = rows.findIndex(({ hasCursor }) => hasCursor);
  const first = scrollOffset(cursorRow, rows.length, shown);
  return (
    <DialogBox title={title} notes={note && <Paragraph text={note} width={width} tone="dim" />}>
      {rows.slice(first, first + shown).map(({ label = '', isFocused, content }, row) => (
        <Text key={first + row}>
          <Text tone={isFocused ? 'accent' : 'dim'}>{label.padEnd(labelWidth)}</Text>
          {content}
        </Text>
      ))}
      {remarkRows > 0 && <Paragraph text={remark} width={width} maxRows={remarkRows} tone={error ? 'error' : 'dim'} />}
      <Column>
        {hints.map((row) => (
          <KeyHints key={row[0]?.key} hints={hintsWithLast(row, width)} />
        ))}
      </Column>
    </DialogBox>
  );
}
