import { BadInput } from '../../../base/errors/refusal.ts';
import { parseTaskId } from '../../../format/id.ts';
import { DATE_ORDERS } from '../sheet/dates.ts';
import type { Reader } from './reader.ts';

export const csv: Reader = {
  name: 'csv',
  options: [
    { flags: '--date-order <order>', help: 'dmy, mdy or ymd, for dates such as 01/02/2026', completions: DATE_ORDERS },
    { flags: '--map <columns>', help: 'names of columns that are not known, as in start=Beginn,end=Ende' },
    { flags: '--task <id>', help: 'the task for rows that name none, and the folder for those that do' },
    { flags: '--person <name>', help: 'whose rows to take, where it has several people' },
  ],
  examples: ['todo import csv hours.csv --date-order dmy --dry-run'],

  async read({ context, options: { dateOrder, map, task, person }, open }) {
    const order = DATE_ORDERS.find((each) => each === dateOrder?.toLowerCase());
    if (dateOrder !== undefined && !order)
      throw new BadInput('usage', `"${dateOrder}" is not a date order.`, 'Pick dmy, mdy or ymd.');
    const { readCsv } = await import('../sheet/read.ts');
    const { parseColumnMap } = await import('../sheet/columns.ts');
    return readCsv(open(), {
      map: map === undefined ? new Map() : parseColumnMap(map),
      order,
      person,
      task: task === undefined ? undefined : context.store.read((state) => state.task(parseTaskId(state, task))),
    });
  },
};
