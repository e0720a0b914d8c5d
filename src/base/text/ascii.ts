// One for one, so that no width changes.
const MARKS = '–‖…‹›←↑→↓⏎─│╭╮╰╯┌┐└┘├▁▂▃▄▅▆▇█░▒▓▸▾○●◆◇◐✓❯·';
const ASCII = '-=~<><^>v^-|+++++++++..__=###?+%>vo*!-~x>.';

/** Replaces the marks that we draw with. Letters are someone's text, and stay. */
export const toAscii = (text: string): string =>
  text.replace(/[^ -~]/g, (character) => ASCII[MARKS.indexOf(character)] ?? character);
