import { BadInput } from '../../base/errors/refusal.ts';
import type { Decimal } from '../../model/records/terms.ts';
import { placesIn } from './model/money.ts';

/** Such as "1,234.50". It keeps the places that the value has. */
export function formatDecimal(value: Decimal): string {
  const places = placesIn(value);
  const format = new Intl.NumberFormat('en', { minimumFractionDigits: places, maximumFractionDigits: places });
  // Given as text, a number is formatted exactly.
  return format.format(value as Intl.StringNumericLiteral);
}

/** Such as "1,234.50 EUR". A code, since several currencies share a sign. */
export const formatMoney = (amount: Decimal, currency: string | undefined): string =>
  `${formatDecimal(amount)} ${currency ?? ''}`.trim();

/** A comma is a decimal mark before one or two digits. Before three it could mean thousands, and is refused. */
export function parseAmount(text: string, what: string, example: string): Decimal {
  const [, whole, point, comma] = /^(\d{1,12})(?:\.(\d{1,4})|,(\d{1,2}))?$/.exec(text.trim()) ?? [];
  if (whole !== undefined) return [BigInt(whole), point ?? comma].filter((part) => part !== undefined).join('.');
  throw new BadInput(
    'bad-amount',
    `"${text}" is not ${what}.`,
    `Write the number alone, with no sign and no separator of thousands: ${example}`,
  );
}
