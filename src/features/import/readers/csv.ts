import { BadInput } from '../../../base/errors/refusal.ts';
import { DATE_ORDERS } from '../sheet/date-order.ts';
import type { SheetOptions } from '../sheet/options.ts';
import { FOLDER_OPTION, folderOf, type Reader, type ReaderInput } from './reader.ts';

export async function sheetOptionsOf(input: ReaderInput): Promise<SheetOptions> {
  const { dateOrder, map, person, year } = input.options;
  const order = DATE_ORDERS.find((each) => each === dateOrder?.toLowerCase());
  if (dateOrder !== undefined && !order)
    throw new BadInput('usage', `"${dateOrder}" is not a date order.`, 'Pick dmy, mdy or ymd.');
  if (year !== undefined && !/^(19[7-9]|2\d\d)\d$/.test(year))
    throw new BadInput('usage', `"${year}" is not a year.`, 'Write it like 2026.');
  const { parseColumnMap } = await import('../sheet/columns.ts');
  return { map: map === undefined ? new Map() : parseColumnMap(map), order, person, year, task: folderOf(input) };
}

/** A table in text, whatever its separator: a timesheet or a list of tasks. */
export const csv: Reader = {
  name: 'csv',
  fileName: /\.(csv|tsv|md|markdown|org)$/i,
  options: [
    FOLDER_OPTION,
    { flags: '--date-order <order>', help: 'dmy, mdy or ymd, for dates such as 01/02/2026', completions: DATE_ORDERS },
    { flags: '--year <year>', help: 'for dates that have none' },
    { flags: '--map <columns>', help: 'columns that are not known, by name or number, as in start=Od,end=3' },
    { flags: '--person <name>', help: 'whose rows to take, where it has several people' },
  ],
  examples: ['todo import hours.csv --date-order dmy --dry-run'],

  async recognises(reading, input) {
    const { hasHeader } = await import('../sheet/header.ts');
    const { textGrid } = await import('../sheet/table.ts');
    return input.options.map !== undefined || hasHeader(textGrid(reading), new Map());
  },

  async read(input) {
    const { readSheets } = await import('../sheet/read.ts');
    const { textGrid } = await import('../sheet/table.ts');
    const options = await sheetOptionsOf(input);
    return readSheets(input.open(), [textGrid(input.open())], options);
  },
};
