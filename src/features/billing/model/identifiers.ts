import { BadInput } from '../../../base/errors/refusal.ts';

// Countries, tax ids and accounts.

const regionNames = (locale: string) => new Intl.DisplayNames(locale, { type: 'region', fallback: 'none' });

/** `Intl` has names for these, but ISO 3166 gives them to no country. */
const NOT_COUNTRIES = /^(AC|CP|CQ|DG|EA|EU|EZ|IC|QO|TA|UN|X.|ZZ)$/;

// A code that was withdrawn, such as DD, stands for another.
const isCountry = (code: string) =>
  /^[A-Z]{2}$/.test(code) &&
  !NOT_COUNTRIES.test(code) &&
  new Intl.Locale(`und-${code}`).region === code &&
  regionNames('en').of(code) !== undefined;

export const countryName = (code: string, locale: string): string => regionNames(locale).of(code) ?? code;

export function countryOf(text: string): string {
  const code = text.trim().toUpperCase().replace(/^UK$/, 'GB');
  if (isCountry(code)) return code;
  throw new BadInput('usage', `"${text}" is not the code of a country.`, 'Give its two letters, such as DE, FR or US.');
}

/** A VAT id starts with its country's code, or with EL or XI. Anything else is a national tax number. */
export const isVatId = (id: string | undefined): id is string =>
  id !== undefined &&
  /^[A-Z]{2}[0-9A-Z]{2,}$/.test(id) &&
  /\d/.test(id) &&
  (/^(EL|XI)/.test(id) || isCountry(id.slice(0, 2)));

export function taxIdOf(text: string): string {
  const id = text.trim().toUpperCase();
  const compact = id.replace(/[\s.-]/g, '');
  if (!/^[0-9A-Z][0-9A-Z ./-]{3,29}$/.test(id) || !/\d/.test(id))
    throw new BadInput('usage', `"${text}" is not a VAT id or a tax number.`, 'For example: DE123456789');
  return isVatId(compact) ? compact : id;
}

export function ibanOf(text: string): string {
  const iban = text.replace(/\s/g, '').toUpperCase();
  const digits = () =>
    (iban.slice(4) + iban.slice(0, 4)).replace(/[A-Z]/g, (letter) => String(Number.parseInt(letter, 36)));
  if (/^[A-Z]{2}\d\d[0-9A-Z]{11,30}$/.test(iban) && BigInt(digits()) % 97n === 1n) return iban;
  throw new BadInput('usage', `"${text}" is not an IBAN, or has a wrong digit.`, 'Copy it again from your bank.');
}

/** In groups of four. */
export const formatIban = (iban: string): string => iban.replace(/(.{4})(?=.)/g, '$1 ');
