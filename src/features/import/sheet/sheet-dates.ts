import { dateAt } from '../../../base/dates/calendar-date.ts';
import { BadInput, Refusal } from '../../../base/errors/refusal.ts';
import { hintOf } from '../../../format/remedy.ts';
import { badFile, type OpenFile, readLine } from '../reading.ts';
import { cellsOf } from './cells.ts';
import type { Columns } from './columns.ts';
import type { DateOrder } from './date-order.ts';
import { inferOrder, withSeparators, withYear } from './dates.ts';
import type { Row } from './grid.ts';

// What only a whole sheet, or its heading, can say about its dates.

const TIME_ROLES = ['start', 'end'] as const;

/** Writes out six-digit dates, and gives dates with no year the one from --year. */
export function withFullDates(file: OpenFile, columns: Columns, rows: readonly Row[], year?: string): readonly Row[] {
  const indexes = (roles: readonly (keyof Columns)[]) => roles.flatMap((role) => columns[role]?.index ?? []);
  const [dates, times] = [indexes(['date', 'end-date', 'due', 'planned']), indexes(TIME_ROLES)];
  const isOptional = (index: number) => index === columns.due?.index || index === columns.planned?.index;
  const full = (cell: string, index: number) => {
    // In a column of times, 153000 and 8.30 are times of day unless another time follows.
    if (!dates.includes(index) && !(times.includes(index) && /\d:\d\d/.test(cell) && /[ T]/.test(cell))) return cell;
    const completed = withYear(cell, year ?? '');
    if (completed === undefined) return withSeparators(cell);
    if (year) return completed;
    if (isOptional(index)) return cell;
    throw new BadInput(
      'bad-time',
      `"${cell}" has no year.`,
      `Say which, as in --year ${dateAt(file.now).slice(0, 4)}.`,
    );
  };
  return rows.flatMap((row) => readLine(file, row.line, () => ({ ...row, cells: row.cells.map(full) })) ?? []);
}

/** The order that was given, or else the one that a heading names, or else the one that fits all of the dates. */
export function orderIn(
  file: OpenFile,
  columns: Columns,
  rows: readonly Row[],
  given?: DateOrder,
  roles: readonly (keyof Columns)[] = ['date', 'start', 'end-date', 'end'],
): DateOrder | undefined {
  const present = roles.filter((role) => columns[role]);
  const named = given ?? present.map((role) => columns[role]?.order).find(Boolean);
  const cells = (role: keyof Columns) => rows.map((row) => ({ line: row.line, cell: cellsOf(columns, row)(role) }));
  try {
    return named ?? inferOrder(present.flatMap(cells), dateAt(file.now));
  } catch (error) {
    throw error instanceof Refusal ? badFile(file, error.message, hintOf(error)) : error;
  }
}
