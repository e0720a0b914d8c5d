import { stringify } from 'csv-stringify/sync';
import { labelOf } from '../../features/billing/invoice-words.ts';
import type { Timesheet } from '../../features/billing/model/timesheet.ts';
import { formatPath } from '../../format/task.ts';
import type { Report } from '../../model/reports/report.ts';
import { shownOf } from '../../model/reports/report.ts';
import { pathOf } from '../../model/tasks/tree.ts';
import { isoDate } from '../dates/format.ts';
import { BadInput } from '../errors/refusal.ts';
import { safeText } from './text.ts';

export interface CsvStyle {
  readonly delimiter?: string;
  readonly decimalComma?: boolean;
}

export function parseDelimiter(text: string): string {
  if (/^(tab|\\t|\t)$/i.test(text)) return '\t';
  if (/^[,;|:]$/.test(text)) return text;
  throw new BadInput(
    'usage',
    `"${text}" is not a delimiter.`,
    'Pick , ; | : or tab. In a shell, put ";" and "|" in quotes.',
  );
}

/** Two decimals where that is exact, else four, which is to within a second. */
const hours = (seconds: number, { decimalComma }: CsvStyle) =>
  (seconds / 3600).toFixed(seconds % 36 === 0 ? 2 : 4).replace('.', decimalComma ? ',' : '.');

/**
 * A spreadsheet skips leading spaces before it decides that a cell is a formula. One whose list separator is not the
 * file's starts a cell after each, and heeds no quote that opened in the middle of the cell before.
 */
const cell = (text: string, { delimiter = ',' }: CsvStyle) =>
  safeText(text)
    .trim()
    .replace(/([,;])[\s"]*(?=[=+@-])/g, (found, separator) => (separator === delimiter ? found : `${found}'`));

function csvOf(
  headings: readonly string[],
  records: readonly (string | number)[][],
  { delimiter = ',' }: CsvStyle,
): string {
  return stringify([[...headings], ...records], {
    delimiter,
    escape_formulas: true,
    record_delimiter: 'windows',
    // For importers that split at commas and semicolons both.
    quoted_match: /;|\D,|,\D/,
    // Excel reads UTF-8 only after a byte order mark; scripts are spared one that is not needed.
    bom: records.some((record) => /[^ -~]/.test(record.join(''))),
  });
}

export function reportCsv({ rows, request }: Report, style: CsvStyle = {}): string {
  const records = rows.map(({ day, node, figures }) => {
    const { id, title, type } = node.task;
    return [
      isoDate(day.start),
      id,
      ...[formatPath(pathOf(node)), title, type].map((text) => cell(text, style)),
      hours(figures.total, style),
      hours(shownOf(figures, request), style),
    ];
  });
  const shown = request.split === 'focus' ? 'focus_hours' : 'share_hours';
  return csvOf(['date', 'id', 'path', 'title', 'type', 'total_hours', shown], records, style);
}

export function timesheetCsv({ rows }: Timesheet, style: CsvStyle = {}): string {
  const records = rows.map((row) => [
    row.date,
    row.task,
    ...[labelOf(row), row.title].map((text) => cell(text, style)),
    row.startTime,
    row.endTime,
    hours(row.seconds, style),
    cell(row.description, style),
  ]);
  return csvOf(['date', 'id', 'path', 'title', 'start', 'end', 'hours', 'description'], records, style);
}
