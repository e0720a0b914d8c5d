import { BadInput } from '../../../base/errors/refusal.ts';
import { HOUR } from '../../../base/range.ts';
import type { Decimal } from '../../../model/records/terms.ts';

// Exact arithmetic on decimal text. A half is rounded away from zero, so a credit is the exact opposite of its charge.

const PLACES = 4;
const ONE = 10n ** BigInt(PLACES);

function unitsOf(value: Decimal): bigint {
  const [whole = '', fraction = ''] = value.split('.');
  return BigInt(whole + fraction.padEnd(PLACES, '0'));
}

/** `over / under`, to so many places. */
function quotient(over: bigint, under: bigint, places: number): Decimal {
  const size = ((over < 0n ? -over : over) * 10n ** BigInt(places) * 2n + under) / (2n * under);
  const digits = size.toString().padStart(places + 1, '0');
  const sign = over < 0n && size > 0n ? '-' : '';
  return sign + (places > 0 ? `${digits.slice(0, -places)}.${digits.slice(-places)}` : digits);
}

export const placesIn = (value: Decimal): number => value.split('.')[1]?.length ?? 0;

/** Drops trailing zeros, but keeps at least `least` decimal places. */
export function withPlaces(value: Decimal, least: number): Decimal {
  const needed = value.split('.')[1]?.replace(/0+$/, '').length ?? 0;
  return quotient(unitsOf(value), ONE, Math.max(least, needed));
}

export const isZero = (value: Decimal): boolean => unitsOf(value) === 0n;

export const isNegative = (value: Decimal): boolean => unitsOf(value) < 0n;

export const isPositive = (value: Decimal): boolean => unitsOf(value) > 0n;

export const negated = (value: Decimal): Decimal => quotient(-unitsOf(value), ONE, placesIn(value));

export const sumOfAmounts = (values: readonly Decimal[], places: number): Decimal =>
  quotient(
    values.reduce((sum, value) => sum + unitsOf(value), 0n),
    ONE,
    places,
  );

export const product = (a: Decimal, b: Decimal, places: number): Decimal =>
  quotient(unitsOf(a) * unitsOf(b), ONE * ONE, places);

export const percentOf = (amount: Decimal, percent: Decimal, places: number): Decimal =>
  quotient(unitsOf(amount) * unitsOf(percent), 100n * ONE * ONE, places);

export const perHour = (amount: Decimal, seconds: number, places: number): Decimal =>
  quotient(unitsOf(amount) * BigInt(HOUR), BigInt(seconds) * ONE, places);

/** To two places, as an invoice prints and multiplies them. */
export const hoursOf = (seconds: number): Decimal => quotient(BigInt(seconds), BigInt(HOUR), 2);

/** The places of a currency's minor unit: 2 for EUR, 0 for JPY. With no currency, 2. */
export const placesOf = (currency: string | undefined): number =>
  currency
    ? (new Intl.NumberFormat('en', { style: 'currency', currency }).resolvedOptions().maximumFractionDigits ?? 2)
    : 2;

export function currencyOf(text: string): string {
  const code = text.trim().toUpperCase();
  if (Intl.supportedValuesOf('currency').includes(code)) return code;
  throw new BadInput(
    'bad-currency',
    `"${text}" is not the code of a currency.`,
    'Give its three letters, such as EUR, USD or GBP.',
  );
}
