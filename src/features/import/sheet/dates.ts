import type { CalendarDate } from '../../../base/dates/calendar-date.ts';
import { dateAfter, isCalendarDate, MONTH_NAMES, noonOf } from '../../../base/dates/calendar-date.ts';
import { offsetText, parseWhen, readInstant, readTimeOfDay } from '../../../base/dates/when.ts';
import { BadInput } from '../../../base/errors/refusal.ts';

// Dates and times, as spreadsheets write them. Words such as "yesterday" are refused, so that a file always means the
// same.

export const DATE_ORDERS = ['dmy', 'mdy', 'ymd'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

const WEEKDAY =
  /\(?\b(?:mon|tue|wed|thu|fri|sat|sun)(?:s|r|rs|day|sday|nesday|rsday|urday)?\b\.?\)?,?|^(?:mo|di|mi|do|fr|sa|so)\b\.?,?/i;
const YEAR_FIRST = /^(\d{4})(?:[/.-] ?(\d\d?)[/.-] ?(\d\d?)|(\d\d)(\d\d))(?!\d)\.?(.*)$/;
const NUMERIC = /^(\d{1,2})[/.-] ?(\d{1,2})[/.-] ?(\d{4}|\d\d?)(?![\d:])\.?(.*)$/;
const NAMED =
  /^(?:(\d{1,2})(?:\.|st|nd|rd|th)?[ /-]([a-z]{3,9})\.?|([a-z]{3,9})\.? (\d{1,2})(?:st|nd|rd|th)?),?[ /-](\d{4}|\d\d)(?![\d:])(.*)$/i;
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
        .replace(/\s+/g, ' ')
        .trim();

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
  const index = MONTH_NAMES.findIndex((name) => name.startsWith((monthAfter ?? monthBefore ?? '?').toLowerCase()));
  return index < 0 ? [undefined, text] : [isoDateOf(namedYear, String(index + 1), dayBefore ?? dayAfter), time];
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
