import { create, type Font } from 'fontkit';
import PdfDocument from 'pdfkit';
import { lackingIn, openFont, printedText, unprintableIn } from './characters.ts';

// Pages with text and tables on them. It knows nothing of invoices.

export interface Fonts {
  readonly regular: Uint8Array;
  readonly bold: Uint8Array;
}

const MARGIN = { top: 56, bottom: 64, left: 56, right: 56 };
export const COLORS = { plain: '#1b1f24', soft: '#5b6470', rule: '#d5d9de', accent: '#1f4e79', band: '#eef3f8' };

export interface Style {
  readonly size?: number;
  readonly isBold?: boolean;
  readonly color?: keyof typeof COLORS;
}

export interface Passage extends Style {
  readonly text: string | undefined;
}

export interface Column {
  readonly heading: string;
  /** One column has none, and takes the rest. */
  readonly width?: number;
  readonly align?: 'right';
}

/** A cell is passages, one under another. */
export type Row = readonly (readonly Passage[])[];

interface Place {
  readonly x: number;
  readonly width: number;
  readonly align?: 'right';
}

const GUTTER = 10;
const ROW_PADDING = 5;

export class Pages {
  readonly doc: PDFKit.PDFDocument;
  /** The characters that could not be printed. The library would drop them silently. */
  readonly missing = new Set<string>();
  private readonly faces: Record<keyof Fonts, Font>;
  readonly left = MARGIN.left;
  readonly width: number;

  constructor(
    fonts: Fonts,
    options: Pick<PDFKit.PDFDocumentOptions, 'info' | 'size' | 'lang' | 'subset' | 'pdfVersion'>,
  ) {
    this.faces = { regular: openFont(fonts.regular), bold: openFont(fonts.bold) };
    // No font is named here, or the library would look for its own beside the bundle.
    this.doc = new PdfDocument({
      margins: MARGIN,
      bufferPages: true,
      font: '',
      displayTitle: true,
      ...options,
    });
    for (const name of ['regular', 'bold'] as const) {
      const bytes = Buffer.from(fonts[name]);
      this.doc.registerFont(
        name,
        bytes,
        'fonts' in create(bytes) ? (this.faces[name].postscriptName ?? undefined) : undefined,
      );
    }
    this.width = this.doc.page.width - MARGIN.left - MARGIN.right;
  }

  private get room(): number {
    return this.doc.page.maxY() - this.doc.y;
  }

  /** Sets the style, and returns the text as it will be drawn. */
  private prepared({ text = '', size = 9.5, isBold, color = 'plain' }: Passage): string {
    const clean = printedText(text, this.faces.regular);
    const lacking = (face: Font) => lackingIn(clean, face);
    const face = isBold && lacking(this.faces.bold).length === 0 ? 'bold' : 'regular';
    for (const character of unprintableIn(clean, this.faces[face])) this.missing.add(character);
    this.doc.font(face).fontSize(size).fillColor(COLORS[color]);
    return clean;
  }

  widthOf(passage: Passage): number {
    return Math.ceil(this.doc.widthOfString(this.prepared(passage))) + 1;
  }

  heightOf(passages: readonly Passage[], width: number): number {
    return passages.reduce(
      (sum, each) => sum + (each.text ? this.doc.heightOfString(this.prepared(each), { width, lineGap: 1.5 }) : 0),
      0,
    );
  }

  /** From the current height downward, and on over further pages if need be. */
  write(passages: readonly Passage[], { x, width, align }: Place = { x: this.left, width: this.width }): void {
    for (const passage of passages)
      if (passage.text) this.doc.text(this.prepared(passage), x, this.doc.y, { width, align, lineGap: 1.5 });
  }

  /** The tallest is written last, since only it may run over the page. */
  sideBySide(cells: Row, places: readonly Place[]): void {
    const top = this.doc.y;
    const measured = places.map((place, index) => ({
      place,
      cell: cells[index] ?? [],
      height: this.heightOf(cells[index] ?? [], place.width),
    }));
    for (const { place, cell } of measured.sort((a, b) => a.height - b.height)) {
      this.doc.y = top;
      this.write(cell, place);
    }
  }

  skip(points: number): void {
    this.doc.y += points;
  }

  /** Starts a new page unless there is this much room. Returns whether it did. */
  needs(points: number): boolean {
    if (points <= this.room) return false;
    this.doc.addPage();
    return true;
  }

  rule(color: keyof typeof COLORS = 'rule', x = this.left): void {
    const { doc } = this;
    doc
      .moveTo(x, doc.y)
      .lineTo(this.left + this.width, doc.y)
      .lineWidth(color === 'rule' ? 0.5 : 1)
      .stroke(COLORS[color]);
  }

  /** Its headings are repeated on every page. The last row stays with the `keptWith` points that follow it. */
  table(columns: readonly Column[], rows: readonly Row[], keptWith = 0): void {
    const rest = this.width - columns.reduce((sum, { width = 0 }) => sum + width + GUTTER, -GUTTER);
    let x = this.left;
    const places = columns.map(({ width = rest, align }) => {
      x += width + GUTTER;
      return { x: x - width - GUTTER, width, align };
    });
    const headings = () => {
      this.sideBySide(
        columns.map(({ heading }) => [{ text: heading, size: 8, isBold: true, color: 'soft' }]),
        places,
      );
      this.skip(3);
      this.rule('accent');
    };
    this.needs(90);
    headings();
    rows.forEach((row, index) => {
      const height = Math.max(...places.map(({ width }, at) => this.heightOf(row[at] ?? [], width))) + 2 * ROW_PADDING;
      const isHuge = height > this.doc.page.height / 2;
      if (this.needs(isHuge ? 80 : height + (index === rows.length - 1 ? keptWith : 0))) headings();
      this.skip(ROW_PADDING);
      this.sideBySide(row, places);
      this.skip(ROW_PADDING - 1.5);
      this.rule();
    });
  }

  /** Puts a text at the foot of each page. Pages count from 1. */
  async finish(footer: (page: number, pages: number) => string): Promise<Buffer> {
    const { doc } = this;
    const { count } = doc.bufferedPageRange();
    for (let page = 0; page < count; page++) {
      doc.switchToPage(page);
      // Text in the margin would start another page.
      doc.page.margins.bottom = 0;
      doc.y = doc.page.height - 42;
      this.write([{ text: footer(page + 1, count), size: 7.5, color: 'soft' }], {
        x: this.left,
        width: this.width,
        align: 'right',
      });
    }
    doc.end();
    const chunks: Buffer[] = [];
    for await (const chunk of doc) chunks.push(chunk as Buffer);
    return Buffer.concat(chunks);
  }
}
