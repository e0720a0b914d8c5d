import type { Bill, Entry, Invoice, SheetRow } from '../../../model/records/invoice.ts';
import type { Decimal } from '../../../model/records/terms.ts';
import { LANGUAGES } from '../../../model/records/terms.ts';
import { credited, formatHours, labelOf } from '../invoice-words.ts';
import { isElectronic } from '../model/electronic.ts';
import { countryName, formatIban, isVatId } from '../model/identifiers.ts';
import { isZero, sumOfAmounts } from '../model/money.ts';
import type { Phrase } from '../model/phrases.ts';
import { secondsIn, type Timesheet } from '../model/timesheet.ts';
import { attachFacturX, facturX } from './factur-x.ts';
import { COLORS, type Fonts, Pages, type Passage } from './page.ts';
import type { InvoiceDocument } from './wording.ts';
import { asksForMoney, Wording } from './wording.ts';

export type Paper = InvoiceDocument | { readonly kind: 'timesheet'; readonly sheet: Timesheet };

const caption = (text: string): Passage => ({ text, size: 8, isBold: true, color: 'soft' });
const aside = (text: string | undefined): Passage => ({ text, size: 8, color: 'soft' });

interface Party {
  /** The first line is the name. */
  readonly address?: string;
  /** Its country and tax id, as lines to add. */
  readonly more?: readonly (string | undefined)[];
}

function addressBlock(heading: string, { address, more = [] }: Party): Passage[] {
  const [name, ...rest] = address?.split('\n') ?? [];
  const lines = [...rest, ...more.filter(Boolean)];
  return name ? [caption(heading), { text: name, isBold: true, size: 10.5 }, { text: lines.join('\n') }] : [];
}

/** Adds the country, if the invoice crosses a border, and the tax id. Neither is added if the address has it. */
function partyOf(
  words: Wording,
  address: string | undefined,
  country: string | undefined,
  id: string | undefined,
): Party {
  const compact = (text: string) => text.replace(/[\s.-]/g, '').toUpperCase();
  const lines = (address ?? '').split(/[\n,]/).map(compact);
  const names = country
    ? [
        country,
        ...[...LANGUAGES, `und-${country}`].map((each) =>
          countryName(country, new Intl.Locale(each).maximize().language),
        ),
      ]
    : [];
  const hasCountry = [...names, ...(country === 'US' ? ['USA'] : [])].some((name) => lines.includes(compact(name)));
  const hasId = id !== undefined && lines.some((line) => line.includes(compact(id)));
  return {
    address,
    more: [
      country && !hasCountry ? countryName(country, words.locale) : undefined,
      id && !hasId ? words.say(isVatId(id) ? 'vatId' : 'taxNumber', { id }) : undefined,
    ],
  };
}

function drawTitle(pages: Pages, words: Wording, title: Phrase, facts: Partial<Record<Phrase, string>>): void {
  pages.write([{ text: words.say(title), size: 22, isBold: true, color: 'accent' }]);
  pages.skip(6);
  for (const [name, value] of Object.entries(facts).filter(([, text]) => text)) {
    pages.sideBySide(
      [[{ text: words.say(name as Phrase), color: 'soft' }], [{ text: value }]],
      [
        { x: pages.left, width: 100 },
        { x: pages.left + 100, width: pages.width - 100 },
      ],
    );
  }
  pages.skip(22);
}

function drawParties(pages: Pages, words: Wording, sender: Party, client: Party): void {
  const width = pages.width / 2 - 12;
  pages.sideBySide(
    [addressBlock(words.say('to'), client), addressBlock(words.say('from'), sender)],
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

function drawLines(pages: Pages, words: Wording, { lines, currency }: Bill): void {
  const headings = {
    hours: words.say('hours'),
    rate: `${words.say('rate')} (${currency})`,
    amount: `${words.say('amount')} (${currency})`,
  };
  const names = lines.some(({ hours }) => hours) ? (['hours', 'rate', 'amount'] as const) : (['amount'] as const);
  const figureOf = (value: Decimal | undefined) => (value === undefined ? '' : words.number(value));
  pages.table(
    [
      { heading: words.say('service') },
      ...names.map((name) =>
        figures(
          pages,
          headings[name],
          lines.map((line) => figureOf(line[name])),
        ),
      ),
    ],
    lines.map((line) => [
      [{ text: labelOf(line) }, aside(words.detailsOf(line))],
      ...names.map((name) => [{ text: figureOf(line[name]) }]),
    ]),
    80,
  );
}

function drawBill(pages: Pages, words: Wording, document: InvoiceDocument): void {
  const { invoice } = document;
  const { currency, taxGround, country, senderCountry, iban } = invoice;
  const bill = document.kind === 'invoice' ? invoice : credited(invoice);
  const abroad = (code: string | undefined) => (country === senderCountry ? undefined : code);
  drawParties(
    pages,
    words,
    partyOf(words, bill.sender, country && abroad(senderCountry), bill.senderVatId),
    partyOf(words, bill.address ?? bill.title, abroad(country), bill.vatId),
  );
  drawLines(pages, words, bill);
  const money = (amount: Decimal) => words.money(amount, currency);
  drawSums(pages, [
    [words.say('net'), money(bill.net)],
    ...(taxGround ? [] : [[words.say('tax', { rate: words.number(bill.taxRate) }), money(bill.tax)] as const]),
    [words.say('total'), money(bill.total)],
  ]);
  pages.skip(24);
  // Without these terms, it is left to the note to say how to pay.
  const hasPaymentTerms =
    iban !== undefined || invoice.dueDays !== undefined || invoice.dueOn !== undefined || isElectronic(invoice);
  const account = iban && asksForMoney(document) ? `IBAN ${formatIban(iban)}` : undefined;
  const paragraphs: Passage[][] = [
    taxGround ? [{ text: words.say(taxGround) }] : [],
    hasPaymentTerms ? [{ text: words.payment(document) }, { text: account, isBold: true }] : [],
  ];
  for (const paragraph of paragraphs.filter((each) => each.length > 0)) {
    pages.needs(pages.heightOf(paragraph, pages.width));
    pages.write(paragraph);
    pages.skip(10);
  }
  pages.write([{ text: bill.note }]);
}

function drawRows(pages: Pages, words: Wording, rows: readonly (SheetRow & Pick<Entry, 'adjusts'>)[]): void {
  const hours = rows.map(formatHours);
  const shown = hours.map((each) => words.number(each));
  const dates = rows.map(({ date }) => words.date(date));
  pages.table(
    [
      {
        heading: words.say('date'),
        width: Math.max(...['2000-00-00', ...dates].map((text) => pages.widthOf({ text }))) + 2,
      },
      { heading: words.say('time'), width: pages.widthOf({ text: '00:00-00:00' }) + 4 },
      { heading: words.say('work') },
      figures(pages, words.say('hours'), shown),
    ],
    rows.map((row, index) => [
      [{ text: dates[index] }],
      [{ text: row.adjusts || !row.startTime ? '' : `${row.startTime}-${row.endTime}` }],
      [{ text: labelOf(row) }, { text: row.description, size: 8.5 }, aside(words.adjustment(row))],
      [{ text: shown[index] }],
    ]),
    // Room for the total and the remarks under it. With no language, pages break where they always have.
    words.dates ? 104 : 44,
  );
  const total = formatHours({ seconds: secondsIn(rows) });
  drawSums(pages, [[words.say('hours'), words.number(total)]]);
  const roundings = new Set(
    rows.flatMap(({ rounding }) => (rounding && rounding.step > 1 ? words.rounding(rounding) : [])),
  );
  pages.skip(18);
  pages.write([
    aside(roundings.size > 0 ? words.say('rounded', { how: [...roundings].join(words.say('or')) }) : ''),
    aside(sumOfAmounts(hours, 2) === total ? '' : words.say('toTheSecond')),
  ]);
}

function drawInvoice(pages: Pages, words: Wording, invoice: Invoice): void {
  const { creditNote, lines, dueOn } = invoice;
  drawTitle(pages, words, lines.every(({ adjusts }) => adjusts) ? 'correction' : 'invoice', {
    number: invoice.number,
    date: words.date(invoice.date),
    servicePeriod: words.days(invoice),
    due: dueOn && words.date(dueOn),
    reference: invoice.reference,
    void: creditNote && words.say('cancelledBy', { number: creditNote.number, date: words.date(creditNote.date) }),
  });
  drawBill(pages, words, { kind: 'invoice', invoice });
  const rows = invoice.entries.filter((entry) => !entry.adjusts || !isZero(formatHours(entry)));
  if (invoice.timesheet === false || lines.every(({ charge }) => charge)) return;
  pages.doc.addPage();
  drawTitle(pages, words, 'timesheet', { invoice: invoice.number, for: invoice.title, zone: invoice.zone });
  drawRows(pages, words, rows);
}

function drawCreditNote(pages: Pages, words: Wording, invoice: Invoice): void {
  const { creditNote } = invoice;
  drawTitle(pages, words, 'creditNote', {
    number: creditNote?.number,
    date: creditNote && words.date(creditNote.date),
    cancels: words.say('datedInvoice', { number: invoice.number, date: words.date(invoice.date) }),
    servicePeriod: words.days(invoice),
    reference: invoice.reference,
  });
  drawBill(pages, words, { kind: 'credit-note', invoice });
}

function drawTimesheet(pages: Pages, words: Wording, sheet: Timesheet): void {
  drawTitle(pages, words, 'timesheet', { for: sheet.title, period: words.days(sheet), zone: sheet.zone });
  if (sheet.sender ?? sheet.address)
    drawParties(pages, words, { address: sheet.sender }, { address: sheet.address ?? sheet.title });
  drawRows(pages, words, sheet.rows);
}

function titleOf(paper: Paper, words: Wording): string {
  if (paper.kind === 'timesheet') return `${words.say('timesheet')} ${words.days(paper.sheet)}`;
  const { number, creditNote } = paper.invoice;
  return paper.kind === 'invoice'
    ? `${words.say('invoice')} ${number}`
    : `${words.say('creditNote')} ${creditNote?.number}`;
}

/** If the font lacks any characters, it returns those and no file. */
export async function drawPaper(paper: Paper, fonts: Fonts): Promise<{ bytes: Buffer } | { missing: string[] }> {
  const terms = paper.kind === 'timesheet' ? paper.sheet : paper.invoice;
  const words = new Wording(terms);
  const title = titleOf(paper, words);
  const xml = paper.kind !== 'timesheet' && isElectronic(paper.invoice) && facturX(paper, words);
  const pages = new Pages(fonts, {
    info: { Title: title, Creator: 'todo-tui' },
    size: (terms.paper ?? 'a4').toUpperCase(),
    lang: words.locale,
    ...(xml && { pdfVersion: '1.7', subset: 'PDF/A-3b' }),
  });
  if (paper.kind === 'timesheet') drawTimesheet(pages, words, paper.sheet);
  else (paper.kind === 'invoice' ? drawInvoice : drawCreditNote)(pages, words, paper.invoice);
  if (xml) attachFacturX(pages.doc, xml);
  const bytes = await pages.finish((page, count) => `${title} - ${words.say('page', { page, pages: count })}`);
  return pages.missing.size > 0 ? { missing: [...pages.missing] } : { bytes };
}
