// Each mark maps to one character, so that no width changes.
const MARKS = '–‖…‹›←↑→↓⏎─│╭╮╰╯┌┐└┘├┬┴▁▂▃▄▅▆▇█░▒▓▸▾○●◆◐✓❯·\xa0■▲↻';
const ASCII = '-=~<><^>v^-|+++++++++++..__=###?+%>vo*?~x>. #^r';

/** Replaces our own drawing marks with ASCII. Other characters are the person's text, and stay. */
export const toAscii = (text: string): string =>
  text.replace(/[^ -~]/g, (character) => ASCII[MARKS.indexOf(character)] ?? character);

/**
 * Whether to draw in ASCII. TODO_ASCII decides, or else the locale. With no locale the answer is no, because containers
 * and hooks run without one and still show UTF-8.
 */
export function wantsAscii(env: Readonly<Record<string, string | undefined>>): boolean {
  if (env.TODO_ASCII) return env.TODO_ASCII !== '0';
  const locale = (env.LC_ALL || env.LC_CTYPE || env.LANG)?.toLowerCase();
  return !!locale && !locale.includes('utf-8') && !locale.includes('utf8');
}
