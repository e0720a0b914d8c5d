import type { CalendarDate } from '../../../base/dates/calendar-date.ts';
import { BadInput } from '../../../base/errors/refusal.ts';
import { requiredText } from '../../../model/records/limits.ts';

// In a pattern, {year} and {month} are those of the invoice's date. Digits in braces are the counter: they give its width
// and its first number. Each different text around the counter is a sequence of its own, and a later one starts at 1.

export const DEFAULT_PATTERN = '{year}-{001}';
export const CREDIT_NOTE_PATTERN = 'CN-{1}';

const COUNTER = /\{(\d{1,9})\}/;

export function patternOf(text: string): string {
  const pattern = requiredText('pattern', text);
  const parts = pattern.replace(/\{(year|month)\}/g, '0').split(COUNTER);
  if (parts.length === 3 && /^(?!CN-|-)[\p{L}\p{N}_./#-]*$/iu.test(`${parts[0]}0${parts[2]}`)) return pattern;
  throw new BadInput(
    'bad-pattern',
    `"${text}" is not a pattern of invoice numbers.`,
    'It has one counter, such as {001}, and may have {year}, {month}, letters, digits and - _ . / #, as in INV-{year}-{001}. CN- is for credit notes.',
  );
}

/** The text around the counter on a date, and the counter's first digits. */
function sequenceOn(pattern: string, date: CalendarDate) {
  const dated = pattern.replaceAll('{year}', date.slice(0, 4)).replaceAll('{month}', date.slice(5, 7));
  const [before = '', first = '1', after = ''] = dated.split(COUNTER);
  return { before, first, after };
}

/** A number's place in the sequence that a pattern has on a date; undefined if it is in another. */
export function countOf(number: string, pattern: string, date: CalendarDate): number | undefined {
  const { before, after } = sequenceOn(pattern, date);
  const digits = number.slice(before.length, number.length - after.length);
  return number.startsWith(before) && number.endsWith(after) && /^\d+$/.test(digits) ? Number(digits) : undefined;
}

export function nextNumber(pattern: string, date: CalendarDate, used: readonly string[]): string {
  const { before, first, after } = sequenceOn(pattern, date);
  const counts = used.flatMap((number) => countOf(number, pattern, date) ?? []);
  const anyDate = new RegExp(
    `^${pattern.replaceAll('.', '\\.').replace(COUNTER, '(\\d+)').replaceAll('{year}', '\\d{4}').replaceAll('{month}', '\\d{2}')}$`,
  );
  const hasBegun = used.some((number) => Number(anyDate.exec(number)?.[1]) >= Number(first));
  const next = counts.length > 0 ? Math.max(...counts) + 1 : hasBegun ? 1 : Number(first);
  return before + String(next).padStart(first.length, '0') + after;
}
