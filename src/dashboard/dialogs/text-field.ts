import type { InputState } from '../../../components/dialogs/TextInput.tsx';
import { graphemes } from '../../../components/ui/text-width.ts';
import { safeText } from '../../base/text/text.ts';
import { LIMITS } from '../../model/records/limits.ts';
import type { Key } from '../terminal/keyboard.ts';

export function textOf(raw = ''): InputState {
  const value = safeText(raw);
  return { value, cursor: graphemes(value).length };
}

/** As `safeText`, but line breaks and tabs stay. */
const safeLines = (text: string) => text.replace(/\r\n?/g, '\n').replace(/[^\n\t]+/g, safeText);

export function linesOf(raw = ''): InputState {
  const value = safeLines(raw);
  return { value, cursor: graphemes(value).length };
}

const joinAt = (before: string, after: string): InputState => ({
  value: before + after,
  cursor: graphemes(before).length,
});

const isWordCharacter = (character: string) => /[\p{L}\p{N}]/u.test(character);

/** Where the cursor lands after passing one word in that direction. A word is letters and digits, as in a shell. */
function pastWord(characters: readonly string[], cursor: number, direction: 1 | -1): number {
  let at = cursor;
  let isInWord = false;
  for (;;) {
    const next = characters[direction > 0 ? at : at - 1];
    if (next === undefined || (isInWord && !isWordCharacter(next))) return at;
    isInWord = isWordCharacter(next);
    at += direction;
  }
}

/** The text after a key, with the usual line-editing keys; undefined for a key that is none of them. */
export function edited({ value, cursor }: InputState, key: Key, clean = safeText): InputState | undefined {
  const characters = graphemes(value);
  const upTo = (end: number) => characters.slice(0, Math.max(0, end)).join('');
  const from = (start: number) => characters.slice(Math.max(0, start)).join('');
  // One character more than any field may hold is kept, so that too long a paste is refused and not silently cut.
  if (key.text !== undefined)
    return joinAt(upTo(cursor) + clean(key.text).slice(0, Math.max(0, LIMITS.note + 1 - value.length)), from(cursor));
  switch (key.name) {
    case 'backspace':
      return joinAt(upTo(cursor - 1), from(cursor));
    case 'delete':
      return joinAt(upTo(cursor), from(cursor + 1));
    case 'left':
      return { value, cursor: Math.max(0, cursor - 1) };
    case 'right':
      return { value, cursor: Math.min(characters.length, cursor + 1) };
    case 'home':
    case 'ctrl-a':
      return { value, cursor: 0 };
    case 'end':
    case 'ctrl-e':
      return { value, cursor: characters.length };
    case 'ctrl-u':
      return joinAt('', from(cursor));
    case 'ctrl-k':
      return joinAt(upTo(cursor), '');
    case 'ctrl-w':
      return joinAt(upTo(cursor).slice(0, upTo(cursor).trimEnd().lastIndexOf(' ') + 1), from(cursor));
    case 'alt-b':
    case 'alt-left':
    case 'ctrl-left':
      return { value, cursor: pastWord(characters, cursor, -1) };
    case 'alt-f':
    case 'alt-right':
    case 'ctrl-right':
      return { value, cursor: pastWord(characters, cursor, 1) };
    case 'alt-backspace':
      return joinAt(upTo(pastWord(characters, cursor, -1)), from(cursor));
    case 'alt-d':
    case 'alt-delete':
    case 'ctrl-delete':
      return joinAt(upTo(cursor), from(pastWord(characters, cursor, 1)));
    default:
      return undefined;
  }
}

const WITHIN_LINE = ['home', 'end', 'ctrl-a', 'ctrl-e', 'ctrl-u', 'ctrl-k', 'ctrl-w'];

/** The same for a text of several lines. Up from the first line and down from the last are left to the form. */
export function editedLines(text: InputState, key: Key): InputState | undefined {
  if (key.name === 'ctrl-n' || key.name === 'alt-enter') return edited(text, { ...key, text: '\n' }, safeLines);
  const characters = graphemes(text.value);
  const startOf = (at: number) => characters.slice(0, at).lastIndexOf('\n') + 1;
  const endOf = (at: number) => [...characters, '\n'].indexOf('\n', at);
  const [start, end] = [startOf(text.cursor), endOf(text.cursor)];
  const inLineAt = (at: number) => ({
    value: text.value,
    cursor: Math.min(startOf(at) + text.cursor - start, endOf(at)),
  });
  if (key.name === 'up') return start > 0 ? inLineAt(start - 1) : undefined;
  if (key.name === 'down') return end < characters.length ? inLineAt(end + 1) : undefined;
  if (!WITHIN_LINE.includes(key.name)) return edited(text, key, safeLines);
  const line = edited({ value: characters.slice(start, end).join(''), cursor: text.cursor - start }, key);
  return line && { value: characters.toSpliced(start, end - start, line.value).join(''), cursor: start + line.cursor };
}
