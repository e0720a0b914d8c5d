import { createContext } from 'react';

// Only the terminal's own sixteen colours, which its theme has already matched to a dark or a light background.
// Each role has a style for colour and one for NO_COLOR; a colour never carries a meaning without a glyph or a word.
const STYLES = {
  plain: ['', ''],
  dim: ['2', '2'],
  strong: ['1', '1'],
  key: ['1;36', '1'],
  accent: ['36', ''],
  running: ['32', ''],
  live: ['1;32', '1'],
  paused: ['34', ''],
  credited: ['34', ''],
  manual: ['35', ''],
  warn: ['33', ''],
  alert: ['30;43', '7'],
  error: ['1;31', '1'],
  cursor: ['7', '7'],
} as const;

export type Role = keyof typeof STYLES;

export interface Theme {
  readonly styles: 'colour' | 'mono' | 'none';
  readonly ascii: boolean;
}

export const ThemeContext = createContext<Theme>({ styles: 'none', ascii: false });

// One for one, so that no width changes.
const GLYPHS = '–‖…‹›←↑→↓⏎─│╭╮╰╯▁▂▃▄▅▆▇█░▒▓▸▾○●◆◇◐✓❯·';
const ASCII = '-=~<><^>v^-|++++..__=###?+%>vo*!-~x>.';
const ANY_GLYPH = new RegExp(`[${GLYPHS}]`, 'g');

export function styled(text: string, role: Role, { styles, ascii }: Theme): string {
  const shown = ascii ? text.replace(ANY_GLYPH, (glyph) => ASCII[GLYPHS.indexOf(glyph)] as string) : text;
  const codes = styles === 'none' || !shown ? '' : STYLES[role][styles === 'colour' ? 0 : 1];
  return codes
    ? `${codes
        .split(';')
        .map((code) => `\x1b[${code}m`)
        .join('')}${shown}\x1b[0m`
    : shown;
}
