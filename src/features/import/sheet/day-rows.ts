import { HOUR } from '../../../base/range.ts';
import { badFile, type OpenFile, readLine } from '../reading.ts';
import { cellsOf, isTotalOrHeader, withDatesFilled } from './cells.ts';
import { unusedIn } from './columns.ts';
import { momentOf, requireDate } from './dates.ts';
import { type DayColumn, datesOfWeek } from './day-columns.ts';
import type { Row } from './grid.ts';
import type { Header } from './header.ts';
import type { SheetOptions } from './options.ts';
import { orderIn, withFullDates } from './sheet-dates.ts';

/** Turns a sheet with days across the columns into one with a row for each task and day. */
export function withRowPerDay(
  file: OpenFile,
  header: Header,
  days: readonly DayColumn[],
  all: readonly Row[],
  options: SheetOptions,
): { header: Header; rows: Row[] } {
  const { date: dateColumn, week = dateColumn, duration, start, end, ...others } = header.columns;
  const isByWeekday = days[0]?.weekday !== undefined;
  if (isByWeekday && !week)
    throw badFile(
      file,
      `line ${header.line} has weekdays, and no column says which week.`,
      'Add a column "Week of" with the first day of each week, or name it: --map week=NAME',
    );
  const weekly = { ...others, date: isByWeekday ? week : undefined };
  const kept = all.filter((row) => !isTotalOrHeader({ ...header, columns: weekly }, row));
  file.leftOut.add('rows that are totals or headings', all.length - kept.length);
  const dated = withFullDates(file, weekly, withDatesFilled(weekly, kept), options.year);
  const order = orderIn(file, weekly, dated, options.order);
  const isEnd = /\bend/i.test(week?.heading ?? '');

  const taken = new Set([...days, week, dateColumn, duration].map((column) => column?.index));
  const headings = [...header.headings.map((heading, index) => (taken.has(index) ? '' : heading)), 'Date', 'Hours'];
  const width = header.headings.length;
  const rows = dated.flatMap((row) => {
    if (days.every(({ index }) => !row.cells[index])) return [];
    const weekOf = () => datesOfWeek(days, requireDate(momentOf(cellsOf(weekly, row)('date'), order)), isEnd);
    const dates = isByWeekday ? readLine(file, row.line, weekOf) : days.map(({ heading }) => heading);
    const own = header.headings.map((_, index) => row.cells[index] ?? '');
    return (dates ?? []).flatMap((date, at) => {
      const hours = row.cells[days[at]?.index ?? 0];
      return hours ? { line: row.line, cells: [...own, date, hours, ...row.cells.slice(width)] } : [];
    });
  });
  // The column before the days often has no heading, or one of its writer's own.
  const [first] = unusedIn(header.headings, header.columns).filter(
    ({ index }) => index < (days[0]?.index ?? 0) && kept.some(({ cells }) => cells[index]),
  );
  const columns = {
    ...others,
    ...((others.task ?? others.description ?? others.project ?? others.client) || !first ? {} : { task: first }),
    date: { index: width, heading: 'Date' },
    duration: { index: width + 1, heading: 'Hours', unit: HOUR },
  };
  return { header: { ...header, headings, columns }, rows };
}
