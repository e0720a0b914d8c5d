import readline from 'node:readline';
import { PassThrough } from 'node:stream';
import type { ClickTarget, Point } from '../../../components/ui/Clickable.tsx';

export interface Key {
  /** A character, or a name such as "enter", "ctrl-c" or "alt-d". Pasted text is named "paste", which nothing binds. */
  readonly name: string;
  /** What it would put into a text field. */
  readonly text?: string;
  /** Where a "click" was, and what is there. */
  readonly at?: Point;
  readonly target?: ClickTarget;
}

/** Esc and a character within this time are that character with Alt. */
const ALT_MS = 30;
/** How much longer a lone Esc is held back, in case a slow link has cut it from the rest of an arrow key. */
const SLOW_LINK_MS = 90;
/** What follows Esc in an arrow, a function key, a click or a paste. A person typing these characters would send them one by one. */
const SEQUENCE_REST = /^(\[<|\[[\d;]*[A-Z~]|O[A-DFHP-S])/;

/** Esc as a terminal with extended keys sends it, which needs no waiting. */
const EXTENDED_ESCAPE = '\x1b[27u';

const escapeKeys = (length: number): Key[] => Array.from({ length }, () => ({ name: 'escape' }));

function plainKey(text: string | undefined, { name, ctrl, shift }: readline.Key): Key | undefined {
  if (name === 'paste-start') return undefined;
  if (name === 'return' || name === 'enter') return { name: 'enter' };
  if (name === 'tab') return { name: shift ? 'shift-tab' : 'tab' };
  if (ctrl && name) return { name: `ctrl-${name}` };
  if (text && text >= ' ' && text !== '\x7f') return { name: text === ' ' ? 'space' : text, text };
  return name ? { name } : undefined;
}

function keysOf(text: string | undefined, key: readline.Key): Key[] {
  const { name, meta, sequence = '' } = key;
  const escapes = sequence.length - sequence.replaceAll('\x1b', '').length;
  if (name === 'escape') return escapeKeys(escapes);
  if (sequence === EXTENDED_ESCAPE) return escapeKeys(1);
  const rest = sequence.slice(escapes);
  const isCharacter = [...rest].length === 1;
  const plain = plainKey(isCharacter ? rest : text, key);
  // Some terminals send Alt with a sideways arrow as Esc and the arrow. Before other sequences, Esc is itself.
  const isSideways = name === 'left' || name === 'right';
  const hasAlt = isCharacter ? escapes > 0 : escapes > 1 ? isSideways : meta;
  const before = escapeKeys(!isCharacter && isSideways ? 0 : Math.max(0, escapes - 1));
  if (!plain) return before;
  return [...before, hasAlt ? { name: `alt-${plain.name}` } : plain];
}

const MOUSE_BUTTONS: Record<string, string> = { 0: 'click', 64: 'wheel-up', 65: 'wheel-down' };

type OnKey = (text: string | undefined, key: readline.Key) => void;

/** Node's parser knows no mouse reports, and would pass on their ends as typed characters. This gathers them. */
function gatherMouse(press: (key: Key) => void, onKey: OnKey): OnKey {
  let report: string | undefined;
  let toSkip = 0;
  return (text, key) => {
    const { sequence = '' } = key;
    if (sequence.endsWith('\x1b[<')) {
      if (sequence.startsWith('\x1b\x1b')) press({ name: 'escape' });
      report = '';
    } else if (report !== undefined && /^[\d;]$/.test(sequence)) report += sequence;
    else if (report !== undefined && /^m$/i.test(sequence)) {
      const [button = '', column, row] = report.split(';');
      const name = sequence === 'M' && MOUSE_BUTTONS[button];
      report = undefined;
      if (name) press(name === 'click' ? { name, at: { column: Number(column) - 1, row: Number(row) - 1 } } : { name });
    }
    // An old terminal reports a click as this and any three characters.
    else if (sequence === '\x1b[M') toSkip = 3;
    else if (toSkip > 0) toSkip--;
    else {
      report = undefined;
      onKey(text, key);
    }
  };
}

/** Passes keys on, and gathers everything between the marks of a bracketed paste into one key. */
function gatherPastes(press: (key: Key) => void): OnKey {
  const typed = gatherMouse(press, (text, key) => keysOf(text, key).forEach(press));
  let pasted: string[] | undefined;
  return (text, key) => {
    if (!pasted) {
      typed(text, key);
      if (key.name === 'paste-start') pasted = [];
    } else if (key.name === 'paste-end') {
      const whole = pasted.join('').replace(/[\r\n]+$/, '');
      pasted = undefined;
      press({ name: 'paste', text: whole });
    } else if (key.ctrl && key.name === 'c') {
      // A paste whose end never comes must not take the keyboard for good.
      pasted = undefined;
    } else pasted.push(key.sequence ?? '');
  };
}

/** Calls `press` for each key, however many arrive in one chunk, and however a key is cut into chunks. Returns a function that stops it. */
export function readKeys(input: NodeJS.ReadableStream, press: (key: Key) => void): () => void {
  const onKey = gatherPastes(press);
  const parser = new PassThrough();
  let held: { readonly key: readline.Key; readonly timer: NodeJS.Timeout } | undefined;
  let followsEscape = false;

  function release(isKey = true): void {
    const key = held?.key;
    clearTimeout(held?.timer);
    held = undefined;
    if (key && isKey) onKey(undefined, key);
  }

  readline.emitKeypressEvents(parser, { escapeCodeTimeout: ALT_MS } as unknown as readline.Interface);
  parser.on('keypress', (text: string | undefined, key: readline.Key) => {
    release();
    followsEscape = key.name === 'escape';
    if (key.sequence === '\x1b') held = { key, timer: setTimeout(release, SLOW_LINK_MS) };
    else onKey(text, key);
  });
  const read = (chunk: string) => {
    const continuesEscape = followsEscape && (SEQUENCE_REST.test(chunk) || (held !== undefined && chunk === '['));
    followsEscape = false;
    release(!continuesEscape);
    parser.emit('data', continuesEscape ? `\x1b${chunk}` : chunk);
  };
  input.setEncoding('utf8');
  input.on('data', read);
  return () => void input.off('data', read);
}
