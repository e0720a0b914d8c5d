import type { CsvStyle } from '../../base/text/csv.ts';
import { csvOf, hoursCell, textCell } from '../../base/text/csv.ts';
import { labelOf } from './invoice-words.ts';
import type { Timesheet } from './model/timesheet.ts';

export function timesheetCsv({ rows }: Timesheet, style: CsvStyle = {}): string {
  const records = rows.map((row) => [
    row.date,
    row.task,
    ...[labelOf(row), row.title].map((text) => textCell(text, style)),
    row.startTime,
    row.endTime,
    hoursCell(row.seconds, style),
    textCell(row.description, style),
  ]);
  return csvOf(['date', 'id', 'path', 'title', 'start', 'end', 'hours', 'description'], records, style);
}
