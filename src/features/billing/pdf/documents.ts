import { joined } from '../../../base/text/text.ts';
import type { Bill, Entry, Invoice, SheetRow } from '../../../model/records/invoice.ts';
import { adjustmentNote, credited, formatHours, formatPeriod, labelOf } from '../invoice-words.ts';
import { isZero, sumOfAmounts } from '../model/money.ts';
import { secondsIn, type Timesheet } from '../model/timesheet.ts';
import { formatDecimal, formatMoney } from '../money-words.ts';
import { formatRounding } from '../terms-words.ts';
import { COLORS, type Fonts, Pages, type Passage } from './page.ts';

export type Paper =
  | { readonly kind: 'invoice' | 'credit-note'; readonly invoice: Invoice }
  | { readonly kind: 'timesheet'; readonly sheet: Timesheet };

const caption = (text: string): Passage => ({ text, size: 8, isBold: true, color: 'soft' });
const aside = (text: string | undefined): Passage => ({ text, size: 8, color: 'soft' });

/** The first line is the name. */
function addressBlock(heading: string, address: string | undefined): Passage[] {
  const [name, ...rest] = address?.split('\n') ?? [];
  return name ? [caption(heading), { text: name, isBold: true, size: 10.5 }, { text: rest.join('\n') }] : [];
}

function drawTitle(pages: Pages, title: string, facts: Record<string, string | undefined>): void {
  pages.write([{ text: title, size: 22, isBold: true, color: 'accent' }]);
  pages.skip(6);
  for (const [name, value] of Object.entries(facts).filter(([, text]) => text)) {
    pages.sideBySide(
      [[{ text: name, color: 'soft' }], [{ text: value }]],
      [
        { x: pages.left, width: 100 },
        { x: pages.left + 100, width: pages.width - 100 },
      ],
    );
  }
  pages.skip(22);
}

function drawParties(pages: Pages, sender: string | undefined, client: string): void {
  const width = pages.width / 2 - 12;
  pages.sideBySide(
    [addressBlock('To', client), addressBlock('From', sender)],
    [
      { x: pages.left, width },
      { x: pages.left + pages.width - width, width },
    ],
  );
  pages.skip(26);
}

/** Wide enough for its longest figure, so that none is ever broken over two lines. */
const figures = (pages: Pages, heading: string, texts: readonly string[]) => ({
  heading,
  align: 'right' as const,
  width: Math.max(44, pages.widthOf(caption(heading)), ...texts.map((text) => pages.widthOf({ text }))),
});

function drawSums(pages: Pages, sums: readonly (readonly [name: string, figure: string])[]): void {
  const width = Math.max(110, ...sums.map(([, text]) => pages.widthOf({ text, size: 11.5, isBold: true })));
  const x = pages.left + pages.width - width - 100;
  pages.needs(sums.length * 18 + 24);
  pages.skip(8);
  sums.forEach(([name, text], index) => {
    const isLast = index === sums.length - 1;
    const style = isLast ? { size: 11.5, isBold: true } : {};
    if (isLast) {
      pages.doc.rect(x - 8, pages.doc.y + 2, width + 116, 26).fill(COLORS.band);
      pages.skip(8);
    }
    pages.sideBySide(
      [[{ text: name, ...style }], [{ text, ...style }]],
      [
        { x, width: 100 },
        { x: x + 100, width, align: 'right' },
      ],
    );
    pages.skip(3);
  });
}

function drawBill(pages: Pages, bill: Bill): void {
  const { lines, currency } = bill;
  const column = (name: 'hours' | 'rate' | 'amount') => lines.map((line) => formatDecimal(line[name]));
  const [hours, rates, amounts] = [column('hours'), column('rate'), column('amount')];
  drawParties(pages, bill.sender, bill.address ?? bill.title);
  pages.table(
    [
      { heading: 'Service' },
      figures(pages, 'Hours', hours),
      figures(pages, `Rate (${currency})`, rates),
      figures(pages, `Amount (${currency})`, amounts),
    ],
    lines.map((line, index) => [
      [{ text: labelOf(line) }, aside(joined(', for ', adjustmentNote(line), formatPeriod(line)))],
      ...[hours, rates, amounts].map((texts) => [{ text: texts[index] }]),
    ]),
    80,
  );
  drawSums(pages, [
    ['Net', formatMoney(bill.net, currency)],
    [`Tax ${bill.taxRate}%`, formatMoney(bill.tax, currency)],
    ['Total', formatMoney(bill.total, currency)],
  ]);
  pages.skip(24);
  pages.write([{ text: bill.note }]);
}

function drawRows(pages: Pages, rows: readonly (SheetRow & Pick<Partial<Entry>, 'adjusts'>)[]): void {
  const hours = rows.map(formatHours);
  pages.table(
    [
      { heading: 'Date', width: pages.widthOf({ text: '2000-00-00' }) + 2 },
      { heading: 'Time', width: pages.widthOf({ text: '00:00-00:00' }) + 4 },
      { heading: 'Work' },
      figures(pages, 'Hours', hours),
    ],
    rows.map((row, index) => [
      [{ text: row.date }],
      [{ text: row.adjusts || !row.startTime ? '' : `${row.startTime}-${row.endTime}` }],
      [{ text: labelOf(row) }, { text: row.description, size: 8.5 }, aside(adjustmentNote(row))],
      [{ text: hours[index] }],
    ]),
    44,
  );
  const total = formatHours({ seconds: secondsIn(rows) });
  drawSums(pages, [['Hours', total]]);
  const roundings = new Set(
    rows.flatMap(({ rounding }) => (rounding && rounding.step > 1 ? formatRounding(rounding) : [])),
  );
  pages.skip(18);
  pages.write([
    aside(roundings.size > 0 ? `Each task's day is rounded ${[...roundings].join(' or ')}.` : ''),
    aside(sumOfAmounts(hours, 2) === total ? '' : 'Time is added up to the second, and shown to two places.'),
  ]);
}

function drawInvoice(pages: Pages, invoice: Invoice): void {
  const { creditNote, lines } = invoice;
  drawTitle(pages, lines.every(({ adjusts }) => adjusts) ? 'Invoice: correction' : 'Invoice', {
    Number: invoice.number,
    Date: invoice.date,
    'Period of service': formatPeriod(invoice),
    Void: creditNote && `Cancelled by credit note ${creditNote.number} of ${creditNote.date}`,
  });
  drawBill(pages, invoice);
  pages.doc.addPage();
  drawTitle(pages, 'Timesheet', { Invoice: invoice.number, For: invoice.title, 'Time zone': invoice.zone });
  const rows = invoice.entries.filter((entry) => !entry.adjusts || !isZero(formatHours(entry)));
  drawRows(pages, rows);
}

/** Returns the characters that the font lacks in place of a file, if there are any. */
export async function drawPaper(paper: Paper, fonts: Fonts): Promise<{ bytes: Buffer } | { missing: string[] }> {
  const name =
    paper.kind === 'timesheet'
      ? `Timesheet ${formatPeriod(paper.sheet)}`
      : paper.kind === 'invoice'
        ? `Invoice ${paper.invoice.number}`
        : `Credit note ${paper.invoice.creditNote?.number}`;
  const pages = new Pages(fonts, { Title: name, Creator: 'todo-tui' });
  if (paper.kind === 'timesheet') {
    const { sheet } = paper;
    drawTitle(pages, 'Timesheet', { For: sheet.title, Period: formatPeriod(sheet), 'Time zone': sheet.zone });
    if (sheet.sender ?? sheet.address) drawParties(pages, sheet.sender, sheet.address ?? sheet.title);
    drawRows(pages, sheet.rows);
  } else if (paper.kind === 'invoice') drawInvoice(pages, paper.invoice);
  else {
    const { invoice } = paper;
    drawTitle(pages, 'Credit note', {
      Number: invoice.creditNote?.number,
      Date: invoice.creditNote?.date,
      Cancels: `Invoice ${invoice.number} of ${invoice.date}`,
      'Period of service': formatPeriod(invoice),
    });
    drawBill(pages, credited(invoice));
  }
  const bytes = await pages.finish(name);
  return pages.missing.size > 0 ? { missing: [...pages.missing] } : { bytes };
}
