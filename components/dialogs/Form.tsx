import { hintsThatFit, KeyHints } from '../KeyHints.tsx';
import { Paragraph, Text } from '../Text.tsx';
import { Dialog, useDialogRoom } from './Dialog.tsx';
import { type InputState, TextInput } from './TextInput.tsx';

export interface FormProps {
  readonly title: string;
  readonly note?: string;
  readonly fields: readonly (InputState & { readonly label: string; readonly placeholder?: string })[];
  readonly focus: number;
  readonly error?: string;
}

export function Form({ title, note, fields, focus, error }: FormProps) {
  const { width } = useDialogRoom();
  const labelWidth = Math.max(...fields.map(({ label }) => label.length)) + 1;
  const hints = [
    { key: '⏎', label: 'ok' },
    ...(fields.length > 1 ? [{ key: 'tab', label: 'next' }] : []),
    { key: 'esc', label: 'cancel' },
  ];
  return (
    <Dialog title={title} notes={note && <Paragraph text={note} width={width} tone="dim" />}>
      {fields.map(({ label, ...field }, index) => (
        <Text key={label}>
          <Text tone={index === focus ? 'accent' : 'dim'}>{label.padEnd(labelWidth)}</Text>
          {index === focus ? (
            <TextInput {...field} width={width - labelWidth} />
          ) : (
            field.value || <Text tone="dim">{field.placeholder}</Text>
          )}
        </Text>
      ))}
      {error && <Paragraph text={error} width={width} tone="error" />}
      <KeyHints hints={hintsThatFit(hints, width)} />
    </Dialog>
  );
}
