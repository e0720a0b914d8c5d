import { hintWidth, KeyHints } from '../KeyHints.tsx';
import { Cell, Fill, Row } from '../layout.tsx';
import { Paragraph, Text } from '../Text.tsx';
import { textWidth } from '../text-width.ts';
import { Dialog, useDialogRoom } from './Dialog.tsx';

export interface ChoiceRow {
  readonly key: string;
  readonly label: string;
  /** What it would lead to. */
  readonly result?: string;
}

const CANCEL = { key: 'esc', label: 'cancel' };

/** A row for each choice. The way out shares the last row if it fits there. */
export function Choices({ choices }: { choices: readonly ChoiceRow[] }) {
  const { width } = useDialogRoom();
  const last = choices.at(-1);
  const isShared = last && !last.result && textWidth(`${last.key}  ${last.label}  `) + hintWidth(CANCEL) <= width;
  return (
    <>
      {choices.map((choice) => (
        <Row key={choice.key}>
          <Fill>
            <Text tone="key">{choice.key}</Text>
            {`  ${choice.label}`}
          </Fill>
          {choice.result && <Cell tone="dim">{choice.result}</Cell>}
          {isShared && choice === last && <KeyHints hints={[CANCEL]} />}
        </Row>
      ))}
      {!isShared && <KeyHints hints={[CANCEL]} />}
    </>
  );
}

export interface MenuProps {
  readonly title: string;
  readonly notes?: readonly string[];
  readonly choices: readonly ChoiceRow[];
}

/** A question that one key answers. */
export function Menu({ title, notes = [], choices }: MenuProps) {
  const { width } = useDialogRoom();
  return (
    <Dialog title={title} notes={notes.map((note) => <Paragraph key={note} text={note} width={width} />)}>
      <Choices choices={choices} />
    </Dialog>
  );
}
