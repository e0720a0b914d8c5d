// biome-ignore-all lint/suspicious/noControlCharactersInRegex: finding control characters is this file's job

const ESCAPE_SEQUENCES = /(?:\x1b\]|\x9d)[^\x07\x1b\x9c\x9d]*(?:\x07|\x1b\\|\x9c)|(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]/g;
const BREAKS = /[\t-\r\x85\u2028\u2029]+/g;
// This includes the marks that reverse the direction of text, which could reorder a row's figures.
const CONTROLS = /[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;
const ANY_OF_THEM = /[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/;

/** Untrusted text as one line, with no escape sequences or control characters. */
export const safeText = (text: string): string =>
  ANY_OF_THEM.test(text) ? text.replace(ESCAPE_SEQUENCES, '').replace(BREAKS, ' ').replace(CONTROLS, '') : text;

/** Like `JSON.stringify`, but also escapes the control characters that JSON allows. */
export const safeJson = (value: unknown): string =>
  JSON.stringify(value).replace(CONTROLS, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`);

export const formatCount = (count: number): string => count.toLocaleString('en');

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** Joins the parts, skipping empty and false ones. */
export const joined = (separator: string, ...parts: (string | false | null | undefined)[]): string =>
  parts.filter(Boolean).join(separator);

/** Cuts text to at most `bytes` of UTF-8, between characters, and marks the cut. */
export function clipBytes(text: string, bytes: number): string {
  const encoder = new TextEncoder();
  if (encoder.encodeInto(text, new Uint8Array(bytes)).read === text.length) return text;
  return `${text.slice(0, encoder.encodeInto(text, new Uint8Array(Math.max(0, bytes - 3))).read)}…`;
}

/** Cuts text to at most `most` code units, between characters, and marks the cut. */
export const fitText = (text: string, most: number): string =>
  text.length > most ? `${[...text.slice(0, most - 1)].slice(0, -1).join('')}…` : text;

export const byteLength = (text: string): number => Buffer.byteLength(text);

/**
 * An upper bound on a character's width: two from U+1100 on, where wide characters begin. Exact tables would more than
 * double the time of a status line.
 */
const maxColumnsOf = (character: string) => (character < '\u1100' ? 1 : 2);

/** Cuts text so that it takes at most this many columns, and marks the cut. */
export function clipColumns(text: string, columns: number): string {
  const characters = [...text];
  let used = characters.reduce((sum, character) => sum + maxColumnsOf(character), 0);
  if (used <= columns) return text;
  while (characters.length > 0 && used >= columns) used -= maxColumnsOf(characters.pop() as string);
  return `${characters.join('').trimEnd()}…`;
}

/** The line ending that a text uses, so that added lines can match. */
export const lineEndOf = (text = ''): string => /\r?\n/.exec(text)?.[0] ?? '\n';

/** The default width of tmux's status-right. */
export const TMUX_COLUMNS = 40;

/**
 * Escapes text for tmux. It reads a command's output twice, as a format and then for styles, and each pass halves a run
 * of #. The first pass skips a run that is followed by [.
 */
export const tmuxLiteral = (text: string): string =>
  text.replace(/(#+)(\[?)/g, (_, run: string, bracket: string) =>
    bracket ? `${run}${run}[` : '#'.repeat(run.length === 1 ? 2 : 4 * run.length),
  );
