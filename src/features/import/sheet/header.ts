import { listSome } from '../../../base/errors/refusal.ts';
import { clipColumns } from '../../../base/text/text.ts';
import { badFile } from '../reading.ts';
import {
  type ColumnMap,
  type Columns,
  columnsIn,
  duplicateHeading,
  languagesOf,
  listColumnsIn,
  missingColumns,
  positionOf,
  unusedIn,
} from './columns.ts';
import { type DayColumn, dayColumnsIn } from './day-columns.ts';
import type { Grid, TopRow } from './grid.ts';

// Finds a table's header, and with it what kind of table it is.

export interface Header {
  /** For a table with no header, the line above its first row. */
  readonly line: number;
  readonly delimiter?: string;
  readonly headings: readonly string[];
  /** The columns, as those of a timesheet. */
  readonly columns: Columns;
  readonly isTimesheet: boolean;
  /** Set for a timesheet with days across the columns. */
  readonly days?: readonly DayColumn[];
  /** Set if it can be a list of tasks. If it can be a timesheet too, its rows decide. */
  readonly listColumns?: Columns;
}

const TIME_ROLES = ['date', 'start', 'end', 'end-date', 'duration'] as const;

export const listHeadings = (headings: readonly string[]): string =>
  listSome(
    headings.filter(Boolean).map((heading) => clipColumns(heading, 40)),
    30,
  );

export const isTodoist = ({ kind, task, indent }: Columns): boolean => Boolean(kind && task && indent);

/** Jira's export of issues can have a start date and the time spent, but no row of it is a stretch of work. */
export const isJira = ({ id, status }: Columns): boolean => Boolean(status && /^issue key$/i.test(id?.heading ?? ''));

/**
 * A list needs a column that only lists have, or else nothing but columns that we know. Otherwise it could be a
 * timesheet whose hours we have not recognised.
 */
function isList(headings: readonly string[], list: Columns, timesheet: Columns, map: ColumnMap): boolean {
  if (!list.task || [...map.keys()].some((role) => !list[role])) return false;
  if (list.status ?? list.done ?? list.due ?? list.priority ?? list.parent ?? list.needs ?? list.indent) return true;
  const isAllKnown = map.has('task') || unusedIn(headings, list).every(({ heading }) => !heading);
  return isAllKnown && !TIME_ROLES.some((role) => timesheet[role]);
}

/** With --map by numbers alone, a table needs no header. Its first row is data unless it reads as one. */
function isData({ cells }: TopRow, map: ColumnMap): boolean {
  const mapped = [...map].map(([role, { heading }]) => ({ role, index: positionOf(heading) }));
  if (map.size === 0 || mapped.some(({ index }) => index === undefined)) return false;
  const times = mapped.filter(({ role }) => TIME_ROLES.some((each) => each === role));
  if (times.length > 0) return times.some(({ index = 0 }) => /\d/.test(cells[index] ?? ''));
  return languagesOf(cells).every((language) => !listColumnsIn(cells, new Map(), language).task);
}

function headersOf(row: TopRow, map: ColumnMap): Header[] {
  const hasNone = isData(row, map);
  const headings = hasNone ? row.cells.map((_, index) => `column ${index + 1}`) : row.cells;
  return languagesOf(headings).map((language) => {
    const [columns, list] = [columnsIn(headings, map, language), listColumnsIn(headings, map, language)];
    const days = dayColumnsIn(headings, language);
    const isProduct = isTodoist(list) || (isJira(list) && !/work/i.test(columns.date?.heading ?? ''));
    const isTimesheet = days
      ? [...map.keys()].every((role) => columns[role])
      : !isProduct && !missingColumns(columns, map);
    const listColumns = !days && isList(headings, list, columns, map) ? list : undefined;
    return {
      line: row.line - Number(hasNone),
      delimiter: row.delimiter,
      headings,
      columns,
      isTimesheet,
      days,
      listColumns,
    };
  });
}

const known = ({ columns, isTimesheet, listColumns, days }: Header) =>
  Object.keys((!isTimesheet && listColumns) || columns).length + (days ? 1 : 0);

const width = ({ headings }: Header) => headings.filter(Boolean).length;

/** Tries each line with each separator and language, and takes the reading with the most known columns. */
function bestHeader(candidates: readonly Header[]): Header | undefined {
  const [best] = candidates.filter((each) => each.isTimesheet || each.listColumns).sort((a, b) => known(b) - known(a));
  if (!best || best.isTimesheet) return best;
  const asTimesheet = candidates.filter(
    (each) => each.isTimesheet && each.line === best.line && each.delimiter === best.delimiter,
  );
  // A lone "Task" above a timesheet that we cannot read is no list.
  return (
    asTimesheet.sort((a, b) => known(b) - known(a))[0] ??
    (candidates.some((each) => known(each) > known(best) && each.line !== best.line) ? undefined : best)
  );
}

const candidatesIn = ({ top }: Grid, map: ColumnMap) => top.flatMap((row) => headersOf(row, map));

/** One known word on a line by itself, such as "# Todo", is not enough. */
export function hasHeader(grid: Grid, map: ColumnMap): boolean {
  const header = bestHeader(candidatesIn(grid, map));
  return header !== undefined && width(header) > 1;
}

export function findHeader(grid: Grid, map: ColumnMap): Header {
  const candidates = candidatesIn(grid, map);
  const header = bestHeader(candidates);
  if (!header) {
    const [best] = candidates
      .filter((each) => width(each) > 1)
      .sort((a, b) => known(b) - known(a) || width(b) - width(a));
    const { what, flag } = missingColumns(best?.columns ?? {}, map) ?? {};
    const found = best
      ? `line ${best.line || 1} has the columns ${listHeadings(best.headings)}, and`
      : 'it has no row of column names, so';
    throw badFile(
      grid.file,
      `${found} none is known as ${what}.`,
      best
        ? `Say which is which, by name or number: ${flag}. For a list of tasks with no time: --map task=NAME`
        : 'Put a header such as task,start,end above the data, or name its columns with --map.',
    );
  }
  const twice = header.isTimesheet && !header.days && duplicateHeading(header.headings, header.columns);
  if (twice)
    throw badFile(
      grid.file,
      `line ${header.line} has two "${twice.toLowerCase()}" columns.`,
      'Rename or remove one. If it holds more time, give that rows of its own.',
    );
  return header;
}
