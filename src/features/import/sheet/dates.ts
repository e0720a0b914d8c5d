import type { CalendarDate } from '../../../base/dates/calendar-date.ts';
import { dateAfter, isCalendarDate, noonOf } from '../../../base/dates/calendar-date.ts';
import { offsetText, parseWhen, readInstant, readTimeOfDay } from '../../../base/dates/when.ts';
import { BadInput } from '../../../base/errors/refusal.ts';
import { DATE_ORDERS, type DateOrder } from './date-order.ts';
import { englishMonthOf, isForeignWeekday, monthOf } from './words.ts';

// Dates and times, as spreadsheets write them. Words such as "yesterday" are refused, so that a file always means the
// same.

const WEEKDAY = /\(?\b(?:mon|tue|wed|thu|fri|sat|sun)(?:s|r|rs|day|sday|nesday|rsday|urday)?\b\.?\)?,?/i;
const YEAR_FIRST = /^(\d{4})(?:[/.-] ?(\d\d?)[/.-] ?(\d\d?)|(\d\d)(\d\d))(?!\d)\.?(.*)$/;
const NUMERIC = /^(\d{1,2})[/.-] ?(\d{1,2})[/.-] ?(\d{4}|\d\d?)(?![\d:])\.?(.*)$/;
const DAY_AND_MONTH =
  /(?:(\d{1,2})(?:\.|st|nd|rd|th)?(?: de)?[ /-](\p{L}{3,12})\.?|(\p{L}{3,12})\.? (\d{1,2})(?:st|nd|rd|th)?)/u.source;
const NAMED = new RegExp(`^${DAY_AND_MONTH}(?: de)?,?[ /-](\\d{4}|\\d\\d)(?![\\d:])(.*)$`, 'iu');
const NAMED_YEARLESS = new RegExp(`^${DAY_AND_MONTH}(,? \\d\\d?:.*)?$`, 'iu');
const YEARLESS = /^(\d\d?)([/.-])(\d\d?)\.?(,? \d\d?:.*)?$/;
const OFFSET = /(?:Z|[+-]\d\d(?::?\d\d)?)$/i;

const isoDateOf = (year = '', month = '', day = '') =>
  `${year.length === 2 ? `20${year}` : year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;

/** Strips a weekday, and the brackets that Org mode writes. */
const tidy = (cell: string) =>
  /^[\dTZ:-]+(?: [\d:]+)?$/.test(cell)
    ? cell
    : cell
        .replace(/^[[<]|[\]>]$/g, '')
        .replace(WEEKDAY, '')
        .replace(/^([\p{L}-]{2,13})\.?,? (\d+[./-]\d)?/u, (all, word, date = '') =>
          (date || !englishMonthOf(word)) && isForeignWeekday(word) ? date : all,
        )
        .replace(/\s+/g, ' ')
        .trim();

/** Only English puts the month before the day. So "Out 2" is no date, though it begins a month in Portuguese. */
const namedMonth = (afterDay = '', beforeDay = '') => monthOf(afterDay) ?? englishMonthOf(beforeDay);

/** Makes 260615 into 26.06.15, whose order is then settled like that of any other date. */
export const withSeparators = (cell: string): string => cell.replace(/^(\d\d)(\d\d)(\d\d)(?=$|[ T])/, '$1.$2.$3');

/** Undefined unless the cell is a date with no year, such as 15.6. or Jun 15. */
export function withYear(cell: string, year: string): string | undefined {
  if (/\d{4}/.test(cell)) return undefined;
  const text = tidy(cell);
  const [, first, mark, second, time = ''] = YEARLESS.exec(text) ?? [];
  if (first) return `${first}${mark}${second}${mark}${year}${time}`;
  const [, dayBefore, monthAfter, monthBefore, dayAfter, rest = ''] = NAMED_YEARLESS.exec(text) ?? [];
  const month = namedMonth(monthAfter, monthBefore);
  return month ? `${isoDateOf(year, String(month), dayBefore ?? dayAfter)}${rest}` : undefined;
}

/** Whether a heading is a date with no time. 7.5 and 8-12 are not, since they may be hours. */
export function isDateAlone(cell: string): boolean {
  if (cell.length > 40 || !/\d/.test(cell) || /^\d+([.-]\d+)?$/.test(cell)) return false;
  const [date, rest] = splitDate(tidy(withYear(cell, '2000') ?? cell), 'dmy');
  return date !== undefined && !rest;
}

function dateIn([, a, b, c]: readonly string[], order: DateOrder): string {
  return order === 'ymd' ? isoDateOf(a, b, c) : order === 'dmy' ? isoDateOf(c, b, a) : isoDateOf(c, a, b);
}

/**
 * The date that a cell means in each order in which it is valid. Undefined unless it is a numeric date such as 1/2/26.
 */
function possibleDates(cell: string, today: CalendarDate): Map<DateOrder, string> | undefined {
  const match = /^\d{4}/.test(cell) ? null : NUMERIC.exec(tidy(cell));
  if (!match) return undefined;
  const all = DATE_ORDERS.map((order) => [order, dateIn(match, order)] as const).filter(([, date]) =>
    isCalendarDate(date),
  );
  // Prefer dates that are at most a year ahead.
  const near = all.filter(([, date]) => date <= dateAfter(today, 365));
  return new Map(near.length > 0 ? near : all);
}

export interface DatedCell {
  readonly line: number;
  readonly cell: string;
}

/** The one order in which all of a sheet's dates are valid. Throws if there is none, or several that disagree. */
export function inferOrder(cells: readonly DatedCell[], today: CalendarDate): DateOrder | undefined {
  const dates = cells.flatMap((each) => {
    const readings = possibleDates(each.cell, today);
    return readings?.size ? { ...each, readings } : [];
  });
  let orders: readonly DateOrder[] = DATE_ORDERS;
  let [decidingDate] = dates;
  for (const date of dates) {
    const left = orders.filter((order) => date.readings.has(order));
    if (left.length === 0)
      throw new BadInput(
        'ambiguous-date',
        `line ${date.line}: "${date.cell}" is in another order than "${decidingDate?.cell}" on line ${decidingDate?.line}.`,
        'Mend one, or say which is right: --date-order dmy, mdy or ymd',
      );
    if (left.length < orders.length) [orders, decidingDate] = [left, date];
  }
  const open = dates.find(({ readings }) => new Set(orders.map((order) => readings.get(order))).size > 1);
  if (!open) return dates.length > 0 ? orders[0] : undefined;
  throw new BadInput(
    'ambiguous-date',
    `line ${open.line}: "${open.cell}" could be ${orders.map((order) => open.readings.get(order)).join(' or ')}, and no row settles which.`,
    `Say which: ${orders.map((order) => `--date-order ${order}`).join(', or ')}`,
  );
}

/** A cell's date and time of day. Either may be missing. */
export interface Moment {
  readonly cell: string;
  readonly date?: CalendarDate;
  readonly time?: string;
}

const badTime = (cell: string, cause: string) =>
  new BadInput('bad-time', `"${cell}" ${cause}.`, 'Write it like 2026-06-10 14:00.');

function splitDate(text: string, order: DateOrder): [date: string | undefined, rest: string] {
  const [, year, month, day, tightMonth, tightDay, rest = ''] = YEAR_FIRST.exec(text) ?? [];
  if (year) return [isoDateOf(year, month ?? tightMonth, day ?? tightDay), rest];
  const numeric = NUMERIC.exec(text);
  if (numeric) return [dateIn(numeric, order), numeric[4] ?? ''];
  const [, dayBefore, monthAfter, monthBefore, dayAfter, namedYear, time = ''] = NAMED.exec(text) ?? [];
  const named = namedMonth(monthAfter, monthBefore);
  return named ? [isoDateOf(namedYear, String(named), dayBefore ?? dayAfter), time] : [undefined, text];
}

export function momentOf(cell: string, order: DateOrder = 'dmy'): Moment {
  const [date, rest] = splitDate(tidy(cell), order);
  const time = rest
    .replace(/^(?:T|,? ?(?:at )?)/i, '')
    .replace(/ ?(?:UTC|GMT)$/i, 'Z')
    .replace(/^(\d\d?)h(?=\d\d$)/, '$1:');
  if (time && !/^\d/.test(time)) throw badTime(cell, 'is not a date and time');
  return { cell, date, time: time || undefined };
}

export function requireDate({ cell, date }: Moment): CalendarDate {
  if (date === undefined) throw badTime(cell, 'has no date with a year');
  if (!isCalendarDate(date)) throw badTime(cell, 'is not a date that exists');
  return date;
}

export const offsetOf = ({ time = '' }: Moment): string | undefined =>
  time.length > 4 ? OFFSET.exec(time)?.[0] : undefined;

/** A time with no offset of its own uses `offset`, or else the local zone. */
export function instantOf(moment: Moment, offset?: string): number {
  const { cell, date, time } = moment;
  if (date === undefined) throw badTime(cell, 'has no date with a year');
  if (time === undefined) throw badTime(cell, 'is not a date with a time of day');
  const own = offsetOf(moment);
  const zone = own ?? offset;
  const wall = (own ? time.slice(0, -own.length) : time)
    .trim()
    .replace(/^(\d\d)(\d\d)(\d\d)?$/, (_, h, m, s = '00') => `${h}:${m}:${s}`);
  const seconds = readTimeOfDay(wall.toLowerCase());
  if (seconds === undefined && /^\d\d?$/.test(wall)) throw badTime(cell, 'needs minutes, or am or pm');
  if (seconds === undefined || !isCalendarDate(date)) throw badTime(cell, 'is not a date and time that exists');
  if (zone === undefined) return parseWhen(`${date} ${wall}`, 0);
  const midnight = readInstant(`${date}T00:00${zone}`);
  if (midnight !== undefined) return midnight + seconds;
  throw badTime(cell, 'is not a date and time that exists');
}

/** A local time with each offset that it can have. There are two in the hour that repeats when the clocks go back. */
export function withEachOffset(moment: Moment): Moment[] {
  const date = requireDate(moment);
  if (offsetOf(moment)) return [moment];
  const offsets = new Set([-1, 1].map((days) => offsetText(noonOf(dateAfter(date, days)))));
  return [...offsets]
    .filter((offset) => offsetText(instantOf(moment, offset)) === offset)
    .map((offset) => ({ ...moment, time: moment.time + offset }));
}
