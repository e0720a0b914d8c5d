import { listSome } from '../../../base/errors/refusal.ts';
import { bestEffort } from '../../../base/system/errors.ts';
import type { IncomingTask } from '../incoming.ts';
import { type Entry, listedTasks } from '../lists/entries.ts';
import { badFile, type OpenFile } from '../reading.ts';
import { cellsOf } from './cells.ts';
import { type Columns, unusedIn } from './columns.ts';
import { momentOf } from './dates.ts';
import { withRowPerDay } from './day-rows.ts';
import type { Grid, Row } from './grid.ts';
import { findHeader, type Header, hasHeader, isTodoist, listHeadings } from './header.ts';
import type { SheetOptions } from './options.ts';
import { listEntries } from './task-list.ts';
import { readTimesheet } from './timesheet.ts';
import { todoistEntries } from './todoist.ts';

interface Table {
  readonly grid: Grid;
  readonly header: Header;
  readonly rows: readonly Row[];
  /** Set if it is a list of tasks, and no timesheet. */
  readonly list?: Columns;
}

const isTime = (cell: string) => /\d:\d\d/.test(cell) || bestEffort(() => momentOf(cell).time) !== undefined;

function tableOf(grid: Grid, options: SheetOptions): Table {
  const header = findHeader(grid, options.map);
  const rows = grid.rowsBelow(header);
  if (header.days) return { grid, ...withRowPerDay(grid.file, header, header.days, rows, options) };
  const { columns, isTimesheet, listColumns } = header;
  // A plan has a start and an end too, but they are days.
  const hasTimeOfDay = (row: Row) => (['date', 'start', 'end'] as const).map(cellsOf(columns, row)).some(isTime);
  const isList = listColumns && !(isTimesheet && (columns.duration || rows.some(hasTimeOfDay)));
  return { grid, header, rows, list: isList ? listColumns : undefined };
}

const namesOf = (grids: readonly Grid[]) =>
  listSome(
    grids.map(({ sheet }) => `"${sheet}"`),
    30,
  );

/** Sheets of one layout, such as one for each month, are read together. One of another layout may be their summary. */
function tablesOf(file: OpenFile, grids: readonly Grid[], options: SheetOptions): Table[] {
  const readable = grids.length > 1 ? grids.filter((grid) => hasHeader(grid, options.map)) : [];
  const tables = (readable.length > 0 ? readable : grids.slice(0, 1)).map((grid) => tableOf(grid, options));
  const layouts = new Set(
    tables.map(({ header, list }) => `${Boolean(header.days)} ${Object.keys(list ?? header.columns).sort()}`),
  );
  if (layouts.size > 1)
    throw badFile(
      file,
      `its sheets ${namesOf(readable)} have different columns.`,
      'Import them one by one: --sheet NAME',
    );
  const others = grids.filter((grid) => !tables.some((table) => table.grid === grid));
  if (others.length > 0) file.leftOut.add(`the sheets ${namesOf(others)}, which have no columns that are known`);
  return tables;
}

/** Reads timesheets, or else lists of tasks. */
export function readSheets(file: OpenFile, grids: readonly Grid[], options: SheetOptions): IncomingTask[] {
  const tasks = new Map<string, IncomingTask>();
  const entries = tablesOf(file, grids, options).flatMap(({ grid, header, rows, list }): Entry[] => {
    const used = list && isTodoist(list) ? { ...list, date: header.columns.date } : (list ?? header.columns);
    const others = unusedIn(header.headings, used).flatMap(({ heading }) => heading.toLowerCase() || []);
    if (others.length > 0) file.leftOut.add(`the columns ${listHeadings([...new Set(others)])}`);
    if (list && isTodoist(list)) return todoistEntries(grid.file, used, rows, options);
    if (list) return listEntries(grid.file, header, list, rows, options);
    readTimesheet(grid.file, header, rows, options, tasks);
    return [];
  });
  return [...tasks.values(), ...listedTasks(file, 'table', entries, options.task)];
}
