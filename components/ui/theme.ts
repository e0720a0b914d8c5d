import type { TextProps } from 'ink';
import { createContext } from 'react';

// Only the terminal's own sixteen colours, which its theme has already matched to a dark or a light background.
// A colour never carries a meaning without a glyph or a word, because NO_COLOR takes the colours away.
export const TONES = {
  plain: {},
  dim: { dimColor: true },
  strong: { bold: true },
  key: { bold: true, color: 'cyan' },
  accent: { color: 'cyan' },
  running: { color: 'green' },
  live: { bold: true, color: 'green' },
  paused: { color: 'blue' },
  credited: { color: 'blue' },
  manual: { color: 'magenta' },
  warn: { color: 'yellow' },
  alert: { color: 'black', backgroundColor: 'yellow' },
  error: { bold: true, color: 'red' },
  cursor: { inverse: true },
} as const satisfies Record<string, TextProps>;

export type Tone = keyof typeof TONES;

export interface Theme {
  readonly styles: 'colour' | 'mono' | 'none';
  readonly ascii: boolean;
}

export const ThemeContext = createContext<Theme>({ styles: 'none', ascii: false });

// One for one, so that no width changes.
const GLYPHS = '–‖…‹›←↑→↓⏎─│╭╮╰╯┌┐└┘▁▂▃▄▅▆▇█░▒▓▸▾○●◆◇◐✓❯·\xa0';
const ASCII = '-=~<><^>v^-|++++++++..__=###?+%>vo*!-~x>. ';
const ANY_GLYPH = new RegExp(`[${GLYPHS}]`, 'g');

// biome-ignore lint/suspicious/noControlCharactersInRegex: it finds the style codes, the links, and any other control character
const CONTROL = /\x1b\[(\d+)m|(\x1b\]8;;[!-~]*\x07)|[\0-\t\v-\x1f\x7f-\x9f]/g;

/** Without colour, a background shows as inverse text. */
function monochrome(code: number): string {
  if (code < 30) return `\x1b[${code}m`;
  if (code === 49) return '\x1b[27m';
  return (code >= 40 && code < 48) || code >= 100 ? '\x1b[7m' : '';
}

/** Applies the theme to a finished frame, so that no component needs to. Only styles and links get through. */
export function applyTheme(frame: string, { styles, ascii }: Theme): string {
  const styled = frame.replace(CONTROL, (whole, code?: string, link?: string) => {
    if (link && styles !== 'none') return link;
    if (code === undefined || styles === 'none') return '';
    return styles === 'mono' ? monochrome(Number(code)) : whole;
  });
  return ascii ? styled.replace(ANY_GLYPH, (glyph) => ASCII[GLYPHS.indexOf(glyph)] as string) : styled;
}
