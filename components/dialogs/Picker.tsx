import type { TaskState } from '../../src/core/tasks/tree.ts';
import { Cell, Column, Fill, Row } from '../layout.tsx';
import { Pointer, StateMark } from '../marks.tsx';
import { scrollOffset } from '../scroll.ts';
import { Text } from '../Text.tsx';
import { firstThatFits, textWidth } from '../text-width.ts';
import { Dialog, useDialogRoom } from './Dialog.tsx';
import { type InputState, TextInput } from './TextInput.tsx';

export interface OptionRow {
  readonly label: string;
  /** Absent for an option that is not a task. */
  readonly state?: TaskState;
  /** Stands before an option that is not a task, in place of +. */
  readonly mark?: string;
  readonly folders?: readonly string[];
}

export interface PickerProps {
  readonly title: string;
  readonly query: InputState;
  readonly count: number;
  readonly index: number;
  rowAt(index: number): OptionRow;
}

const MOST_OPTIONS = 10;

function Option({ label, state, mark = '+', folders = [], isSelected }: OptionRow & { isSelected: boolean }) {
  const { width } = useDialogRoom();
  const path = firstThatFits(width - textWidth(label) - 5, folders.join(' › '), folders[0] ?? '', '');
  return (
    <Row>
      <Fill>
        <Pointer isSelected={isSelected} />
        {state ? <StateMark state={state} /> : <Text tone="accent">{mark}</Text>}{' '}
        <Text tone={isSelected ? 'key' : 'plain'}>{label}</Text>
      </Fill>
      {path && <Cell tone="dim">{path}</Cell>}
    </Row>
  );
}

/** A list that narrows as one types. It keeps its full height, so that the row being typed on stays where it is. */
export function Picker({ title, query, count, index, rowAt }: PickerProps) {
  const { width, height } = useDialogRoom();
  const rows = Math.max(1, Math.min(MOST_OPTIONS, height - 1));
  const first = scrollOffset(index, count, rows);
  const shown = Array.from({ length: Math.min(rows, count - first) }, (_, row) => first + row);
  return (
    <Dialog title={title}>
      <Text>
        <Text tone="key">/ </Text>
        <TextInput {...query} width={width - 2} placeholder="type to search" />
      </Text>
      <Column height={rows}>
        {count === 0 && <Text tone="dim">{'  Nothing matches.'}</Text>}
        {shown.map((place) => (
          <Option key={place} {...rowAt(place)} isSelected={place === index} />
        ))}
      </Column>
    </Dialog>
  );
}
