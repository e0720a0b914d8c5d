import { dayOf } from '../../../base/dates/calendar.ts';
import { dateAfter, noonOf } from '../../../base/dates/calendar-date.ts';
import { formatDuration } from '../../../base/dates/duration.ts';
import { readInstant } from '../../../base/dates/when.ts';
import { BadInput } from '../../../base/errors/refusal.ts';
import { DAY, HOUR, lengthOf } from '../../../base/range.ts';
import { bestEffort } from '../../../base/system/errors.ts';
import { requirePast } from '../../../model/time/period.ts';
import type { IncomingRecord } from '../incoming.ts';
import { possibleAmounts, secondsIn } from './amounts.ts';
import type { Cells } from './cells.ts';
import type { Columns } from './columns.ts';
import type { DateOrder } from './date-order.ts';
import { instantOf, type Moment, momentOf, offsetOf, requireDate, withEachOffset } from './dates.ts';

/** The settings that apply to every row of a sheet. */
export interface Sheet {
  readonly columns: Columns;
  readonly order?: DateOrder;
  /** The unit of bare numbers in seconds, if the heading or the numbers settle it. */
  readonly durationUnit?: number;
  readonly breakUnit?: number;
  readonly otherBreakUnit?: number;
  readonly now: number;
}

export interface RowTime extends Pick<IncomingRecord, 'start' | 'end' | 'dateOnly' | 'fullEnd'> {
  readonly remark?: string;
  /** The duration is shorter than start to end less the break, so the row has a break that it does not list. */
  readonly isNet?: boolean;
}

export const BREAK_HINT = 'Write it like 0:30 or 30m, or head the column "Break (min)".';

/** How far a duration may be off when it only has to settle an end's day, or am or pm. Kimai rounds its durations. */
const ROUNDING = HOUR;

export const missingCell = (what: string): BadInput =>
  new BadInput('bad-row', `it has no ${what}.`, 'Fill it in, or remove the row.');

/** A spreadsheet gives a date with no time the time 0:00. */
const isMidnight = ({ time }: Moment) => time === undefined || /^(0?0:00(:00(\.0+)?)?Z?|12:00(:00)? ?am)$/i.test(time);

/** Combines a time and its date, which may be in one cell or in two. */
function momentIn(time: string, date: string, order: DateOrder | undefined): Moment | undefined {
  const [own, dated] = [time, date].map((cell) => (cell ? momentOf(cell, order) : undefined));
  return own && !own.date && dated ? { ...own, date: requireDate(dated) } : (own ?? dated);
}

/** Whether the duration cell matches `seconds`, with or without the break. */
function agrees({ columns }: Sheet, cell: Cells, seconds: number, breakSeconds: number, slack = 0): boolean {
  return possibleAmounts(cell('duration'), columns.duration?.unit).some((amount) =>
    [seconds, seconds - breakSeconds].some((each) => Math.abs(each - amount.seconds) <= Math.max(slack, amount.slack)),
  );
}

function breakOf(sheet: Sheet, cell: Cells, seconds: number): number {
  if (!cell('break')) return 0;
  const fitting = possibleAmounts(cell('break'), sheet.breakUnit).filter(
    (each) => each.seconds >= 60 && agrees(sheet, cell, seconds - each.seconds, 0),
  );
  if (fitting[0]) return fitting[0].seconds;
  return secondsIn(cell('break'), sheet.breakUnit, BREAK_HINT);
}

/** An undated end that is before the start is in the afternoon or on the next day, whichever fits the duration. */
function endOf(sheet: Sheet, cell: Cells, from: Moment, start: number, to: Moment): number {
  const date = to.date ?? requireDate(from);
  const end = instantOf({ ...to, date }, offsetOf(from));
  if (end >= start) return end;
  const nextDay = () => instantOf({ ...to, date: dateAfter(date, 1) }, offsetOf(from));
  if (!to.date && !cell('duration') && isMidnight(to)) return nextDay();
  const fits = (at: number) =>
    agrees(sheet, cell, at - start, bestEffort(() => breakOf(sheet, cell, at - start)) ?? 0, ROUNDING);
  const later = to.date ? undefined : [nextDay(), end + DAY / 2].find((at) => at > start && fits(at));
  if (later !== undefined) return later;
  throw new BadInput(
    'bad-row',
    'it ends before it starts.',
    'If it is past midnight, give the end its own date, or the row a duration.',
  );
}

function timeBetween(sheet: Sheet, cell: Cells, from: Moment, to: Moment): RowTime {
  const start = instantOf(from);
  const fullEnd = endOf(sheet, cell, from, start, to);
  const breakSeconds = fullEnd > start ? breakOf(sheet, cell, fullEnd - start) : 0;
  if (breakSeconds > fullEnd - start)
    throw new BadInput('bad-row', 'its break is longer than its time.', 'Mend one, or empty it.');
  if (fullEnd > start) requirePast({ start, end: fullEnd }, sheet.now);
  const isAgreed = !cell('duration') || agrees(sheet, cell, fullEnd - start, breakSeconds);
  const [net] = possibleAmounts(cell('duration'), sheet.durationUnit).filter(({ seconds }) => seconds > 0);
  // A shorter duration means a break.
  if (!isAgreed && net && net.seconds < fullEnd - start - breakSeconds)
    return { start, end: start + net.seconds, fullEnd, isNet: true };
  const remark = isAgreed
    ? undefined
    : `its duration, "${cell('duration')}", disagrees with its start and end, which were used: ${formatDuration(fullEnd - start - breakSeconds)}.`;
  return { start, end: fullEnd - breakSeconds, fullEnd, remark };
}

/** A time in the hour that repeats when the clocks go back is ambiguous, but the duration may settle it. */
function aroundClockChange(sheet: Sheet, cell: Cells, from: Moment, to: Moment): RowTime {
  try {
    return timeBetween(sheet, cell, from, to);
  } catch (error) {
    if (!(error instanceof BadInput && error.code === 'ambiguous-time' && cell('duration'))) throw error;
    const ends = withEachOffset({ ...to, date: to.date ?? from.date });
    const fitting = withEachOffset(from)
      .flatMap((start) => ends.flatMap((end) => bestEffort(() => timeBetween(sheet, cell, start, end)) ?? []))
      .filter(({ remark, isNet }) => !remark && !isNet);
    if (fitting.length !== 1) throw error;
    return fitting[0] as RowTime;
  }
}

function timeFromDuration(sheet: Sheet, cell: Cells, from: Moment, hasTime: boolean): RowTime {
  const heading = sheet.columns.duration?.heading;
  const seconds = secondsIn(
    cell('duration'),
    sheet.durationUnit,
    `Say which: --map "hours=${heading}", or minutes= or seconds=.`,
  );
  const hasBreak = possibleAmounts(cell('break'), sheet.breakUnit).some((each) => each.seconds > 0);
  const remark = hasBreak ? 'it has no end, so its duration was taken to be without the break.' : undefined;
  if (hasTime) {
    const start = instantOf(from);
    if (seconds > 0) requirePast({ start, end: start + seconds }, sheet.now);
    return { start, end: start + seconds, remark };
  }
  const day = dayOf(noonOf(requireDate(from)));
  if (seconds > 0 && day.start > sheet.now)
    throw new BadInput('future', 'its day is in the future.', 'Check the date.');
  if (seconds > lengthOf(day))
    throw new BadInput(
      'bad-row',
      `${Math.round(seconds / HOUR)} hours do not fit in one day.`,
      'Check the number and its unit.',
    );
  return { start: day.start, end: day.start + seconds, dateOnly: true, remark };
}

/** Undefined for a row with no time, such as a day off. */
export function timeOf(sheet: Sheet, cell: Cells): RowTime | undefined {
  const { columns, order } = sheet;
  // The fast path: two ISO instants, with no duration or break.
  const [start, end] = cell('duration') || cell('break') ? [] : [readInstant(cell('start')), readInstant(cell('end'))];
  if (start && end && start < end && end <= sheet.now) return { start, end };
  const endCell = columns.end ? cell('end') : cell('end-date');
  const isNothing = possibleAmounts(cell('duration') || '0', HOUR)[0]?.seconds === 0;
  if (!cell('start') && !endCell && isNothing) return undefined;
  const from = momentIn(cell('start'), cell('date'), order);
  if (!from || (columns.start && !cell('start') && endCell)) throw missingCell(columns.start ? 'start' : 'date');
  const hasTime = cell('start') ? from.time !== undefined : !isMidnight(from);
  const to = endCell ? momentIn(cell('end'), cell('end-date'), order) : undefined;
  const isOneDay = !hasTime && to?.date === from.date && isMidnight(to ?? from);
  if (to && !(isOneDay && cell('duration')) && (to.time !== undefined || !cell('duration') || !hasTime))
    return aroundClockChange(sheet, cell, from, to);
  if (!cell('duration')) throw missingCell('end or duration');
  return timeFromDuration(sheet, cell, from, hasTime);
}
