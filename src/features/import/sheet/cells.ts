import { BadInput } from '../../../base/errors/refusal.ts';
import { HOUR, MINUTE } from '../../../base/range.ts';
import type { Priority } from '../../../model/records/task.ts';
import type { LeftOut } from '../reading.ts';
import { possibleAmounts } from './amounts.ts';
import type { Columns, Role } from './columns.ts';
import type { Row } from './grid.ts';
import type { Header } from './header.ts';
import { fold, foreignWords, listed, wordsIn } from './words.ts';

// A row's cells by role, tidied: for example, "n/a" and "-" are empty.

export type Cells = (role: Role) => string;

const TOTAL = /^\W*((grand |sub-?|week(ly)? |month(ly)? )?totals?\b|(sum|summe|gesamt\S*)\W*$)|\b(sub-?)?totals?\W*$/i;
const ONLY_TOTAL = /^\W*(day |daily |grand |sub-?|week(ly)? |month(ly)? )?totals?\W*$/i;
const FOREIGN_TOTAL = `^[^\\p{L}\\d]*(${foreignWords('total').join('|').replaceAll(' ', '[ -]')})`;
const [STARTS_AS_TOTAL, IS_TOTAL] = [
  new RegExp(`${FOREIGN_TOTAL}(?!\\p{L})`, 'u'),
  new RegExp(`${FOREIGN_TOTAL}[^\\p{L}\\d]*$`, 'u'),
];
const HIGH = new Set([...listed('h, high, highest, urgent, critical, blocker, p0, p1'), ...foreignWords('high')]);
const LOW = new Set([...listed('l, low, lowest, minor, trivial, p3, p4'), ...foreignWords('low')]);
const NORMAL = /^(m|medium|normale?|major|none|no priority|p2|mittel|moyenne|media|)$/;
const NO_VALUE = /^([-–—]+|n\/a|\((none|no \w+|without \w+)\))$/i;
const PERIOD = new RegExp(`^\\W*(week|wk|cw|kw|month|${foreignWords('week').join('|')})\\b`, 'i');
/** In minutes after midnight. A start before 7:00 counts as afternoon if it follows a morning row of the same day. */
const [NOON, LATEST_AFTERNOON] = [12 * 60, 7 * 60];
const DAY_OFF = /^((day )?off|(public |bank )?holiday|vacation|leave|pto|sick|weekend)$/i;

/** Adds a column of hours to a column of minutes, unless both give the same total. */
function withMinutes(hours: string, minutes: string): string {
  const [[whole], [more]] = [possibleAmounts(hours || '0', HOUR), possibleAmounts(minutes, MINUTE)];
  if (!whole || !more) return hours || minutes;
  const isSame = !Number.isInteger(whole.seconds / HOUR) || whole.seconds === more.seconds;
  return isSame ? hours : `${whole.seconds + more.seconds}s`;
}

export function cellsOf(columns: Columns, { cells }: Row): Cells {
  const cell: Cells = (role) => {
    const column = columns[role];
    const text = (column && cells[column.index]) ?? '';
    if (!text) return role === 'duration' && columns.minutes ? withMinutes('', cell('minutes')) : '';
    // "n/a" is a task's title if no other column could name the task.
    if (NO_VALUE.test(text) && (role !== 'task' || (columns.description ?? columns.project))) return '';
    if (role === 'duration' && columns.minutes) return withMinutes(text, cell('minutes'));
    // In a sheet that writes 8.30 for a time, a break of 0.30 is half an hour.
    const isDotted = role === 'break' && /^\d\.(15|30|45)$/.test(text) && /^\d\d?\.\d\d$/.test(cell('start'));
    return isDotted ? text.replace('.', ':') : text;
  };
  return cell;
}

export const isDayOff = (cell: Cells): boolean => DAY_OFF.test(cell('start') || cell('duration'));

export function priorityIn(cell: string, leftOut: LeftOut): Priority | undefined {
  const words = wordsIn(cell).join(' ');
  if (HIGH.has(words) || LOW.has(words)) return HIGH.has(words) ? 'high' : 'low';
  if (!NORMAL.test(words)) leftOut.add('priorities other than high, normal and low');
  return undefined;
}

export function requireNoExtraCells({ headings, delimiter }: Header, { cells }: Row): void {
  if (cells.length > headings.length && cells.slice(headings.length).some(Boolean))
    throw new BadInput(
      'bad-row',
      'it has more cells than the header.',
      `Put quotes around a cell that holds "${delimiter}".`,
    );
}

const isTotal = (cell: string) => TOTAL.test(cell) || STARTS_AS_TOTAL.test(fold(cell));
const isOnlyTotal = (cell: string) => ONLY_TOTAL.test(cell) || IS_TOTAL.test(fold(cell));

/** Whether the row is a total or a repeat of the header. */
export function isTotalOrHeader({ columns, headings }: Header, row: Row): boolean {
  const cell = cellsOf(columns, row);
  if (/\d/.test(cell('start') + cell('date')) && !isTotal(cell('date') || cell('start')))
    return !cell('start') && !cell('client') && !cell('project') && isOnlyTotal(cell('task') || cell('description'));
  const isHeader = row.cells.every((each, index) => each === (headings[index] ?? ''));
  const isOnlyFigures = !cell('end') && row.cells.every((each) => /^[\d\s.,:hm]*$/.test(each));
  return isHeader || isOnlyFigures || row.cells.some(isTotal);
}

/** Fills in a date that is written only on a day's first row. Unchanged rows are returned as the same objects. */
export function withDatesFilled(columns: Columns, rows: readonly Row[]): readonly Row[] {
  const index = columns.date?.index;
  if (index === undefined) return rows;
  let above = '';
  return rows.map((row) => {
    above = row.cells[index] || above;
    const needsNone = row.cells[index] !== '' || !above || /\d[/.-]\d+[/.-]\d/.test(cellsOf(columns, row)('start'));
    return needsNone ? row : { ...row, cells: row.cells.with(index, above) };
  });
}

/** Drops subtotals: rows with no date or times that mention a week or a month and hold the sum of the rows above. */
export function withoutSubtotals(columns: Columns, rows: readonly Row[]): Row[] {
  let sum = 0;
  return rows.filter((row) => {
    const cell = cellsOf(columns, row);
    const [amount] = possibleAmounts(cell('duration'), columns.duration?.unit ?? HOUR);
    const isDated = /\d/.test(cell('start') + cell('end')) || (cell('date') !== '' && !PERIOD.test(fold(cell('date'))));
    const isSum =
      !isDated &&
      amount &&
      Math.abs(amount.seconds - sum) <= MINUTE &&
      row.cells.some((each) => PERIOD.test(fold(each)));
    sum = isSum ? 0 : sum + (amount?.seconds ?? 0);
    return !isSum;
  });
}

/** With no am or pm, "1:00" after a row that ended at "12:00" that day is in the afternoon. */
export function withAfternoons(columns: Columns, rows: readonly Row[]): readonly Row[] {
  const { start, end } = columns;
  if (!start || !end) return rows;
  const minutesOf = (text = '') => {
    const [, hour, minute] = /^([1-9]|1[0-2])[:.]([0-5]\d)$/.exec(text) ?? [];
    return hour === undefined ? undefined : Number(hour) * 60 + Number(minute);
  };
  const isTwelveHours = rows.every(({ cells }) =>
    [start, end].every(({ index }) => !cells[index] || minutesOf(cells[index])),
  );
  if (!isTwelveHours) return rows;
  let last = { date: '', minutes: 0 };
  return rows.map((row) => {
    const date = cellsOf(columns, row)('date');
    const [from, to] = [start, end].map(({ index }) => minutesOf(row.cells[index]));
    if (from === undefined || to === undefined) return row;
    const isLater = date === last.date && from < LATEST_AFTERNOON && from < last.minutes && last.minutes <= from + NOON;
    const shifted = (minutes: number) => (isLater && minutes < NOON ? minutes + NOON : minutes);
    last = { date, minutes: shifted(to) };
    if (!isLater) return row;
    const written = (minutes: number) =>
      `${Math.floor(shifted(minutes) / 60)}:${String(minutes % 60).padStart(2, '0')}`;
    return { ...row, cells: row.cells.with(start.index, written(from)).with(end.index, written(to)) };
  });
}
