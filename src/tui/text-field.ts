import type { Text } from '../../components/input-sheets.ts';
import { graphemes } from '../../components/line.ts';
import { LIMITS } from '../core/limits.ts';
import { safeText } from '../format/text.ts';
import type { Key } from './keyboard.ts';

export function textOf(raw = ''): Text {
  const value = safeText(raw);
  return { value, cursor: graphemes(value).length };
}

const joinAt = (before: string, after: string): Text => ({ value: before + after, cursor: graphemes(before).length });

/** The text after a key, with the usual line-editing keys; undefined for a key that is none of them. */
export function edited({ value, cursor }: Text, key: Key): Text | undefined {
  const characters = graphemes(value);
  const upTo = (end: number) => characters.slice(0, Math.max(0, end)).join('');
  const from = (start: number) => characters.slice(Math.max(0, start)).join('');
  // One character more than any field may hold is kept, so that too long a paste is refused and not silently cut.
  if (key.text !== undefined)
    return joinAt(
      upTo(cursor) + safeText(key.text).slice(0, Math.max(0, LIMITS.note + 1 - value.length)),
      from(cursor),
    );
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
    default:
      return undefined;
  }
}
