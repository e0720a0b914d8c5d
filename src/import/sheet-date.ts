import { BadInput } from '../core/refusal.ts';
import { parseWhen } from '../format/when.ts';

export type DateOrder = 'dmy' | 'mdy';

const MONTHS = [
  'january',
  'february',
  'march',
  'april',
  'may',
  'june',
  'july',
  'august',
  'september',
  'october',
  'november',
  'december',
];

const NUMERIC = /^(\d{1,2})[/.-] ?(\d{1,2})[/.-] ?(\d{4}|\d\d)(?!\d)(.*)$/;
const NAMED = /^(?:(\d{1,2})\.?[ -]([a-z]{3,9})\.?|([a-z]{3,9})\.? (\d{1,2})),?[ -](\d{4}|\d\d)(?![\d:])(.*)$/i;

const fullYear = (year: string) => (year.length === 2 ? `20${year}` : year);

/** The cell with its date as year-month-day. */
function withIsoDate(cell: string, order: DateOrder | undefined): string {
  const [, first = '', second = '', year, rest] = NUMERIC.exec(cell) ?? [];
  if (year) {
    const [a, b] = [Number(first), Number(second)];
    if (!order && a !== b && a <= 12 && b <= 12) {
      throw new BadInput(
        'ambiguous-date',
        `"${cell}" could be day-first or month-first.`,
        'Say which: --date-order dmy, or --date-order mdy',
      );
    }
    const isDayFirst = order ? order === 'dmy' : a > 12;
    return `${fullYear(year)}-${(isDayFirst ? second : first).padStart(2, '0')}-${(isDayFirst ? first : second).padStart(2, '0')}${rest}`;
  }
  const [, dayBefore, monthAfter, monthBefore, dayAfter, namedYear, time] = NAMED.exec(cell) ?? [];
  const month = MONTHS.findIndex((name) => name.startsWith((monthAfter ?? monthBefore ?? '?').toLowerCase()));
  return namedYear && month >= 0
    ? `${fullYear(namedYear)}-${month + 1}-${dayBefore ?? dayAfter}${time}`
    : cell.replace(/^(\d{4})\.(\d\d?)\.(?=\d)/, '$1-$2-');
}

/**
 * A date and time as spreadsheets write them. Words such as "yesterday" are not read: a file means the same on any
 * day. With `near`, a time alone is on that instant's day.
 */
export function parseSheetTime(text: string, order: DateOrder | undefined, now: number, near?: number): number {
  const cell = text.replace(/\s+/g, ' ');
  const iso = withIsoDate(cell, order).replace(/ ?(UTC|GMT)$/i, 'Z');
  const isTimeAlone = /^\d{1,2}([:.]\d\d(:\d\d)?)? ?([ap]m)?$/i.test(iso);
  const bad = (cause: string) => new BadInput('bad-time', `"${cell}" ${cause}.`, 'Write it like 2026-06-10 14:00.');
  if (isTimeAlone && near === undefined) throw bad('has no date');
  if (!isTimeAlone && !/^\d{4}[-/]?\d\d?[-/]?\d/.test(iso)) throw bad('is not a date and time');
  try {
    return parseWhen(iso, now, near);
  } catch (error) {
    if (!(error instanceof BadInput && error.code === 'bad-time')) throw error;
    throw bad(/^[\d/-]+$/.test(iso) ? 'is not a date with a time of day' : 'is not a date and time that exists');
  }
}
