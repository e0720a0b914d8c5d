import { stringify } from 'csv-stringify/sync';
import type { Report } from '../core/reports/report.ts';
import { shownOf } from '../core/reports/report.ts';
import { pathOf } from '../core/tasks/tree.ts';
import { isoDate } from './date.ts';
import { formatPath } from './task.ts';
import { safeText } from './text.ts';

/** Two decimals where that is exact, else four, which is to within a second. */
const hours = (seconds: number) => (seconds / 3600).toFixed(seconds % 36 === 0 ? 2 : 4);

/**
 * A spreadsheet skips leading spaces before it decides that a cell is a formula. One whose list separator is a
 * semicolon starts a cell after each, and heeds no quote that opened in the middle of the cell before.
 */
const cell = (text: string) =>
  safeText(text)
    .trim()
    .replace(/;[\s"]*(?=[=+@-])/g, "$&'");

export function reportCsv({ rows, request }: Report): string {
  const records = rows.map(({ day, node, figures }) => {
    const { id, title, type } = node.task;
    return [
      isoDate(day.start),
      id,
      cell(formatPath(pathOf(node))),
      cell(title),
      cell(type),
      hours(figures.total),
      hours(shownOf(figures, request)),
    ];
  });
  return stringify(
    [
      ['date', 'id', 'path', 'title', 'type', 'total_hours', request.split === 'focus' ? 'focus_hours' : 'share_hours'],
      ...records,
    ],
    {
      escape_formulas: true,
      record_delimiter: 'windows',
      // For importers that split at commas and semicolons both.
      quoted_match: ';',
      // Excel reads UTF-8 only after a byte order mark; scripts are spared one that is not needed.
      bom: records.some((record) => /[^ -~]/.test(record.join(''))),
    },
  );
}
