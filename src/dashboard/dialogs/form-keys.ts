import type { FormField } from '../../../components/dialogs/Form.tsx';
import type { Dash, Form } from '../state/types.ts';
import type { Key } from '../terminal/keyboard.ts';
import { edited, editedLines, linesOf, textOf } from './text-field.ts';

export const FIELD_STEPS: Record<string, number> = { tab: 1, down: 1, 'shift-tab': -1, up: -1 };
const MOST_SUGGESTIONS = 4;

export const valuesOf = ({ fields }: Form): string[] => fields.map(({ value }) => value);

function withText(form: Form, field: FormField, text: Pick<FormField, 'value' | 'cursor'>): Form {
  const next = { ...form, fields: form.fields.with(form.focus, { ...field, ...text }), error: undefined };
  return { ...next, suggestions: undefined, understood: form.understand?.(valuesOf(next)) };
}

/** The form after any key but Enter and Esc. */
export function formAfter(dash: Dash, form: Form, key: Key): Form {
  const { fields, focus, suggestions } = form;
  const field = fields[focus];
  if (!field) return form;
  const step = FIELD_STEPS[key.name];
  if (suggestions) {
    const { texts, index } = suggestions;
    if (key.name === 'tab') return withText(form, field, textOf(texts[index]));
    if (step && key.name !== 'shift-tab')
      return { ...form, suggestions: { texts, index: (index + step + texts.length) % texts.length } };
  }
  if (field.hasLines && key.name === 'ctrl-g') return withText(form, field, linesOf(dash.desktop.edit(field.value)));
  const text = (field.hasLines ? editedLines : edited)(field, key);
  if (text) {
    const texts = text.value === field.value ? [] : (field.complete?.(text.value) ?? []).slice(0, MOST_SUGGESTIONS);
    return { ...withText(form, field, text), suggestions: texts.length > 0 ? { texts, index: 0 } : undefined };
  }
  return step ? { ...form, suggestions: undefined, focus: (focus + step + fields.length) % fields.length } : form;
}
