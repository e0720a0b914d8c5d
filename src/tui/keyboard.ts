import readline from 'node:readline';

export interface Key {
  /** A character, or a name such as "enter" or "ctrl-c". Pasted text is named "paste", which no command is. */
  readonly name: string;
  /** What it would put into a text field. */
  readonly text?: string;
}

/** How long a lone Esc waits to see whether it begins an arrow key. */
const ESCAPE_MS = 30;

const escapeKeys = (length: number): Key[] => Array.from({ length }, () => ({ name: 'escape' }));

function keysOf(text: string | undefined, { name, ctrl, shift, sequence = '' }: readline.Key): Key[] {
  // Esc and then another key, typed quickly, arrive as one.
  const escapes = sequence.length - sequence.replaceAll('\x1b', '').length;
  if (name === 'escape') return escapeKeys(escapes);
  const rest = sequence.slice(escapes);
  if (escapes > 0 && [...rest].length === 1) {
    return [
      ...escapeKeys(escapes),
      ...keysOf(rest, { name: rest === '\x7f' ? 'backspace' : name, ctrl, sequence: rest }),
    ];
  }
  if (escapes > 1) return [...escapeKeys(escapes - 1), ...keysOf(undefined, { name, ctrl, shift })];
  if (name === 'paste-start') return [];
  if (name === 'return' || name === 'enter') return [{ name: 'enter' }];
  if (name === 'tab') return [{ name: shift ? 'shift-tab' : 'tab' }];
  if (ctrl && name) return [{ name: `ctrl-${name}` }];
  if (text && text >= ' ' && text !== '\x7f') return [{ name: text === ' ' ? 'space' : text, text }];
  return name ? [{ name }] : [];
}

/** Calls `press` for each key, however many arrive in one chunk. */
export function readKeys(input: NodeJS.ReadableStream, press: (key: Key) => void): void {
  let pasted: string[] | undefined;
  readline.emitKeypressEvents(input, { escapeCodeTimeout: ESCAPE_MS } as unknown as readline.Interface);
  input.on('keypress', (text: string | undefined, key: readline.Key) => {
    if (!pasted) {
      keysOf(text, key).forEach(press);
      if (key.name === 'paste-start') pasted = [];
    } else if (key.name === 'paste-end') {
      const whole = pasted.join('').replace(/[\r\n]+$/, '');
      pasted = undefined;
      press({ name: 'paste', text: whole });
    } else if (key.ctrl && key.name === 'c') {
      // A paste whose end never comes must not take the keyboard for good.
      pasted = undefined;
    } else pasted.push(key.sequence ?? '');
  });
}
