import type { TextProps } from 'ink';
import { createContext } from 'react';
import { toAscii } from '../../src/base/text/ascii.ts';

// Four of the terminal's own colours, which its theme has already matched to a dark or a light background: green is
// going, yellow needs you, red is late or broken, and cyan is the cursor and the keys. NO_COLOR takes them away, so a
// colour never carries a meaning without a mark or a word.
export const TONES = {
  plain: {},
  dim: { dimColor: true },
  strong: { bold: true },
  key: { bold: true, color: 'cyan' },
  accent: { color: 'cyan' },
  tab: { bold: true, underline: true, color: 'cyan' },
  running: { color: 'green' },
  warn: { color: 'yellow' },
  error: { color: 'red' },
  cursor: { inverse: true },
} as const satisfies Record<string, TextProps>;
export type Tone = keyof typeof TONES;

export interface Theme {
  readonly styles: 'colour' | 'mono' | 'none';
  readonly ascii: boolean;
}

export const ThemeContext = createContext<Theme>({ styles: 'none', ascii: false });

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
  return ascii ? toAscii(styled) : styled;
}
