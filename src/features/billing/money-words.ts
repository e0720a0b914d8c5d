import { BadInput } from '../../base/errors/refusal.ts';
import type { Decimal } from '../../model/records/terms.ts';
import { negated, placesIn } from './model/money.ts';

/** Such as "1,234.50". It keeps the places that the value has. */
export function formatDecimal(value: Decimal, locale = 'en'): string {
  const places = placesIn(value);
  const format = new Intl.NumberFormat(locale, { minimumFractionDigits: places, maximumFractionDigits: places });
  // Given as text, a number is formatted exactly.
  return format.format(value as Intl.StringNumericLiteral);
}

/** Such as "1,234.50 EUR". A code, since several currencies share a sign. */
export const formatMoney = (amount: Decimal, currency: string | undefined): string =>
  `${formatDecimal(amount)} ${currency ?? ''}`.trim();

/** A comma is a decimal mark before one or two digits. Before three it could mean thousands, and is refused. */
function amountIn(text: string): Decimal | undefined {
  const [, whole, point, comma] = /^(\d{1,12})(?:\.(\d{1,4})|,(\d{1,2}))?$/.exec(text.trim()) ?? [];
  return whole && [BigInt(whole), point ?? comma].filter((part) => part !== undefined).join('.');
}

export function parseAmount(text: string, what: string, example: string): Decimal {
  const amount = amountIn(text);
  if (amount !== undefined) return amount;
  throw new BadInput(
    'bad-amount',
    `"${text}" is not ${what}.`,
    `Write the number alone, with no sign and no separator of thousands: ${example}`,
  );
}

/** Like `parseAmount`, and it may be negative. */
export function parseSignedAmount(text: string): Decimal {
  const [, sign = '', digits = ''] = /^\s*([-−]?)(.*)$/s.exec(text) ?? [];
  const amount = amountIn(digits);
  if (amount !== undefined) return sign ? negated(amount) : amount;
  throw new BadInput(
    'bad-amount',
    `"${text}" is not an amount.`,
    'Write the number alone, with no separator of thousands: 1200.50, or -200 for a discount.',
  );
}
