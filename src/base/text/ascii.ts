// Each mark maps to one character, so that no width changes.
const MARKS = '–‖…‹›←↑→↓⏎─│╭╮╰╯┌┐└┘├▁▂▃▄▅▆▇█░▒▓▸▾○●◆◇◐✓❯·';
const ASCII = '-=~<><^>v^-|+++++++++..__=###?+%>vo*!-~x>.';

/** Replaces our own drawing marks with ASCII. Other characters are the person's text, and stay. */
export const toAscii = (text: string): string =>
  text.replace(/[^ -~]/g, (character) => ASCII[MARKS.indexOf(character)] ?? character);
