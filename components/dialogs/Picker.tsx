import { useContext } from 'react';
import { Clickable } from '../ui/Clickable.tsx';
import type { Span } from '../ui/Line.tsx';
import { dim, Line, span } from '../ui/Line.tsx';
import { Column } from '../ui/layout.tsx';
import { thingSpans } from '../ui/rows.tsx';
import { AnchorContext, scrollOffset } from '../ui/scroll.ts';
import { Paragraph, Text } from '../ui/Text.tsx';
import { cutTo, firstThatFits, textWidth } from '../ui/text-width.ts';
import { DialogBox, useDialogRoom } from './Dialog.tsx';
import { type InputState, TextInput } from './TextInput.tsx';

export interface OptionRow {
  readonly label: string;
  /** A + by default. */
  readonly mark?: Span;
  readonly folders?: readonly string[];
  /** An action's key, or a task's digit. */
  readonly key?: string;
  /** Why an action cannot be done just now. */
  readonly reason?: string;
}

export interface PickerProps {
  readonly title: string;
  readonly query: InputState;
  readonly count: number;
  readonly index: number;
  /** The options are actions. */
  readonly isPalette?: boolean;
  rowAt(index: number): OptionRow;
}

const MOST_OPTIONS = 10;

const FOLDER_WIDTH = 10;

/** The folder gives way to a long title, but never entirely: it tells equal titles apart. */
function optionSpans({ label, mark, folders = [], key }: OptionRow, width: number, isSelected: boolean): Span[] {
  const digit = key === undefined ? '' : `${key} `;
  const room = width - digit.length - textWidth(label) - 4;
  const path = firstThatFits(room, folders.join(' › '), cutTo(folders[0] ?? '', Math.max(FOLDER_WIDTH, room)));
  const row = { mark: mark ?? span('+', 'accent'), name: span(label), figures: [dim(path)] };
  return thingSpans(row, width + 1 - digit.length, isSelected).toSpliced(1, 0, span(digit, 'key'));
}

const KEY_WIDTH = 5;
const ABOUT_ROWS = 2;

function actionSpans({ key = '', label, folders = [], reason }: OptionRow, width: number, isSelected: boolean): Span[] {
  const mark = span(key.padEnd(KEY_WIDTH - 1), reason ? 'dim' : 'key');
  const row = { mark, name: span(label, reason ? 'dim' : 'plain'), figures: folders.map(dim) };
  return thingSpans(row, width + 1, isSelected);
}

/** Why the selected action cannot be done, or else its name if its row has cut that short. */
function About({ row: { label, reason, folders = [] }, height }: { row: OptionRow; height: number }) {
  const { width } = useDialogRoom();
  const isCut = textWidth([label, ...folders].join(' ')) + KEY_WIDTH + 2 > width;
  return (
    <Paragraph text={reason ?? (isCut ? label : '')} width={width} maxRows={height} tone={reason ? 'warn' : 'dim'} />
  );
}

/** A list that narrows as one types. It keeps its full height, so that the row being typed on stays where it is. */
export function PickerBox({ title, query, count, index, isPalette, rowAt }: PickerProps) {
  const { width, height } = useDialogRoom();
  const aboutRows = isPalette ? Math.min(ABOUT_ROWS, height - 2) : 0;
  const rows = Math.max(1, Math.min(MOST_OPTIONS, height - 1 - aboutRows));
  const first = scrollOffset(Number(useContext(AnchorContext) ?? index), count, rows);
  const shown = Array.from({ length: Math.min(rows, count - first) }, (_, row) => first + row);
  const hints = [
    { key: '⏎', label: isPalette ? 'run' : 'pick' },
    { key: '↑↓', label: 'move' },
    { key: 'esc', label: 'cancel' },
  ];
  return (
    <DialogBox title={title} hints={hints}>
      <Text>
        <Text tone="key">{isPalette ? ': ' : '/ '}</Text>
        <TextInput {...query} width={width - 2} placeholder="type to search" />
      </Text>
      <Column height={rows}>
        {count === 0 && <Text tone="dim">{'  Nothing matches.'}</Text>}
        {shown.map((place) => (
          <Clickable key={place} target={{ kind: 'option', index: place }}>
            <Line spans={(isPalette ? actionSpans : optionSpans)(rowAt(place), width, place === index)} />
          </Clickable>
        ))}
      </Column>
      <Column height={aboutRows}>
        {aboutRows > 0 && count > 0 && <About row={rowAt(index)} height={aboutRows} />}
      </Column>
    </DialogBox>
  );
}
