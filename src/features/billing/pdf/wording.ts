import type { CalendarDate } from '../../../base/dates/calendar-date.ts';
import type { Rounding } from '../../../base/dates/duration.ts';
import { formatAmount } from '../../../base/dates/duration.ts';
import { MINUTE } from '../../../base/range.ts';
import { joined } from '../../../base/text/text.ts';
import type { Bill, Invoice, InvoiceLine } from '../../../model/records/invoice.ts';
import type { Decimal, DocumentTerms } from '../../../model/records/terms.ts';
import { isIncluded } from '../model/lines.ts';
import { isNegative, isPositive, isZero, negated } from '../model/money.ts';
import type { Phrase } from '../model/phrases.ts';
import { phrasesIn } from '../model/phrases.ts';
import { formatDecimal } from '../money-words.ts';

// The words, numbers and dates of a document, in its client's language. The PDF and its XML share them.

/** Some fonts lack the narrow spaces that `Intl` uses. */
const withPlainSpaces = (text: string) => text.replace(/[\u2009\u202f]/g, '\u00a0');

const asUtc = (date: CalendarDate) => new Date(`${date}T12:00Z`);

export class Wording {
  readonly locale: string;
  private readonly phrases: Record<Phrase, string>;
  /** Absent if no language is set. Dates are then in ISO form. */
  readonly dates?: Intl.DateTimeFormat;

  constructor({ language, country }: Pick<DocumentTerms, 'language' | 'country'>) {
    const region = language === 'en' && country !== 'US' ? 'GB' : country;
    this.locale = language ? joined('-', language, region) : 'en';
    this.phrases = phrasesIn(language ?? 'en');
    // In English the month is named, since 01/07 is read in two ways.
    const style =
      language === 'en'
        ? ({ dateStyle: 'medium' } as const)
        : ({ day: '2-digit', month: '2-digit', year: 'numeric' } as const);
    this.dates = language && new Intl.DateTimeFormat(this.locale, { ...style, timeZone: 'UTC' });
  }

  say(phrase: Phrase, values: Record<string, string | number> = {}): string {
    return this.phrases[phrase].replace(/\{(\w+)\}/g, (_, name: string) => String(values[name]));
  }

  number(value: Decimal): string {
    return withPlainSpaces(formatDecimal(value, this.locale));
  }

  money(amount: Decimal, currency: string): string {
    return `${this.number(amount)} ${currency}`;
  }

  date(date: CalendarDate): string {
    return this.dates ? withPlainSpaces(this.dates.format(asUtc(date))) : date;
  }

  days({ from, to }: Pick<Bill, 'from' | 'to'>): string {
    return from === to ? this.date(from) : this.say('days', { from: this.date(from), to: this.date(to) });
  }

  /** Such as "June 2026". */
  private month(date: CalendarDate): string {
    return new Intl.DateTimeFormat(this.locale, { month: 'long', year: 'numeric', timeZone: 'UTC' }).format(
      asUtc(date),
    );
  }

  rounding({ step, up }: Rounding): string {
    const minutes = new Intl.NumberFormat(this.locale, { style: 'unit', unit: 'minute', unitDisplay: 'long' });
    const text = this.dates ? withPlainSpaces(minutes.format(step / MINUTE)) : formatAmount(step);
    return this.say(up ? 'roundedUp' : 'roundedNearest', { step: text });
  }

  adjustment({ adjusts }: Pick<InvoiceLine, 'adjusts'>): string {
    return adjusts ? this.say('adjusts', { number: adjusts }) : '';
  }

  /** What stands under a line's title. */
  detailsOf(line: InvoiceLine): string {
    const days = line.monthly ? this.month(line.from) : this.days(line);
    const note = joined(', ', this.adjustment(line), isIncluded(line) && this.say('included'));
    return note ? this.say('noteFor', { note, days }) : days;
  }

  /** What the client is asked to do. */
  payment({ kind, invoice }: InvoiceDocument): string {
    const { number, total, currency, dueOn } = invoice;
    if (kind === 'credit-note') return this.say('cancelled', { number });
    if (isZero(total)) return this.say('nothingToPay');
    if (isNegative(total)) return this.say('refund', { total: this.money(negated(total), currency) });
    const values = { total: this.money(total, currency), number };
    return dueOn ? this.say('payBy', { ...values, date: this.date(dueOn) }) : this.say('pay', values);
  }
}

export interface InvoiceDocument {
  readonly kind: 'invoice' | 'credit-note';
  readonly invoice: Invoice;
}

export const asksForMoney = ({ kind, invoice }: InvoiceDocument): boolean =>
  kind === 'invoice' && isPositive(invoice.total);
