import { clipColumns } from '../../src/base/text/text.ts';
import { hintWidth, KeyHints } from '../ui/KeyHints.tsx';
import { Cell, Fill, Row } from '../ui/layout.tsx';
import { Paragraph, Text } from '../ui/Text.tsx';
import { intoRows, textWidth } from '../ui/text-width.ts';
import { BORDER, Dialog, useDialogRoom } from './Dialog.tsx';

export interface ChoiceRow {
  readonly key: string;
  readonly label: string;
  /** What it would lead to. */
  readonly result?: string;
}

const CANCEL = { key: 'esc', label: 'cancel' };

/** For a pane with fewer rows than choices: several to a row, each cut to as many letters as leave room for all. */
function PackedChoices({ choices, rows }: { choices: readonly ChoiceRow[]; rows: number }) {
  const { width } = useDialogRoom();
  const packed = (letters: number) =>
    intoRows(
      [...choices.map(({ key, label }) => ({ key, label: clipColumns(label, letters) })), { ...CANCEL, label: '' }],
      hintWidth,
      width,
    );
  let letters = width - 2;
  while (letters > 1 && packed(letters).length > rows) letters--;
  return packed(letters).map((hints) => <KeyHints key={hints[0]?.key} hints={hints} />);
}

/** A row for each choice. The way out shares the last row if it fits there. */
export function Choices({ choices }: { choices: readonly ChoiceRow[] }) {
  const { width, maxHeight } = useDialogRoom();
  const last = choices.at(-1);
  const isShared = last && !last.result && textWidth(`${last.key}  ${last.label}  `) + hintWidth(CANCEL) <= width;
  const rows = maxHeight - BORDER.height;
  if (choices.length + Number(!isShared) > rows) return <PackedChoices choices={choices} rows={rows} />;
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
  /** How often it has changed since it was opened. */
  readonly changes?: number;
  readonly choices: readonly ChoiceRow[];
}

/** A question that one key answers. */
export function Menu({ title, notes = [], changes = 0, choices }: MenuProps) {
  const { width } = useDialogRoom();
  return (
    <Dialog
      title={title}
      notes={
        <>
          {changes > 0 && <Paragraph text="This has just changed. Look again:" width={width} tone="error" />}
          {notes.map((note) => (
            <Paragraph key={note} text={note} width={width} />
          ))}
        </>
      }
    >
      <Choices choices={choices} />
    </Dialog>
  );
}
