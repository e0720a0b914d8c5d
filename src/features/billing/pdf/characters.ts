import { create, type Font } from 'fontkit';
import { safeText } from '../../../base/text/text.ts';

// Which text a PDF can have.

/** A collection of fonts gives its first. */
export function openFont(bytes: Uint8Array): Font {
  const opened = create(Buffer.from(bytes));
  return 'fonts' in opened ? (opened.fonts[0] as Font) : opened;
}

/** A picture with what modifies it, a flag, or the frame of a keycap; and the space before it. */
const PICTURES =
  / ?(?:\p{Extended_Pictographic}|\p{Regional_Indicator})(?:\u200d\p{Extended_Pictographic}|\p{Emoji_Modifier}|\ufe0f|[\u{e0020}-\u{e007f}])*|\ufe0f?\u20e3/gu;

/** The library sets words from left to right, which would reverse a sentence in these. */
const RIGHT_TO_LEFT = /[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/gu;

export const lackingIn = (text: string, font: Font): string[] =>
  [...text.replace(/\n|\p{Default_Ignorable_Code_Point}/gu, '')].filter(
    (each) => !font.hasGlyphForCodePoint(each.codePointAt(0) as number),
  );

/** Emoji are left out. Signs such as © stay, if the font has them. */
export function printedText(text: string, font: Font): string {
  const isEmoji = (picture: string) => /\p{Emoji_Presentation}|\ufe0f/u.test(picture) || lackingIn(picture, font)[0];
  const printed = (line: string) => {
    const kept = line.replace(PICTURES, (picture) => (isEmoji(picture) ? '' : picture));
    return kept === line ? line : kept.trimStart();
  };
  return text
    .normalize()
    .split(/\r\n|[\r\n]/)
    .map((line) => printed(safeText(line)))
    .join('\n');
}

export const unprintableIn = (text: string, font: Font): string[] => [
  ...new Set([...lackingIn(printedText(text, font), font), ...(text.match(RIGHT_TO_LEFT) ?? [])]),
];
