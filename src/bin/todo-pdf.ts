import regular from 'dejavu-fonts-ttf/ttf/DejaVuSans.ttf';
import bold from 'dejavu-fonts-ttf/ttf/DejaVuSans-Bold.ttf';
import { openFont, unprintableIn } from '../features/billing/pdf/characters.ts';
import { drawPaper, type Paper } from '../features/billing/pdf/documents.ts';

// A bundle of its own, which only src/features/billing/pdf/save.ts loads.

export const draw = (paper: Paper, font?: Uint8Array) =>
  drawPaper(paper, { regular: font ?? regular, bold: font ?? bold });

export const unprintable = (text: string, font?: Uint8Array) => unprintableIn(text, openFont(font ?? regular));
