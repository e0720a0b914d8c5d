import { isoDate } from '../../../base/dates/format.ts';
import type { CsvStyle } from '../../../base/text/csv.ts';
import { csvOf, hoursCell, textCell } from '../../../base/text/csv.ts';
import { formatPath } from '../../../format/task.ts';
import type { Report } from '../../../model/reports/report.ts';
import { shownOf } from '../../../model/reports/report.ts';
import { pathOf } from '../../../model/tasks/tree.ts';

export function reportCsv({ rows, request }: Report, style: CsvStyle = {}): string {
  const records = rows.map(({ day, node, figures }) => {
    const { id, title, type } = node.task;
    return [
      isoDate(day.start),
      id,
      ...[formatPath(pathOf(node)), title, type].map((text) => textCell(text, style)),
      hoursCell(figures.total, style),
      hoursCell(shownOf(figures, request), style),
    ];
  });
  const shown = request.split === 'focus' ? 'focus_hours' : 'share_hours';
  return csvOf(['date', 'id', 'path', 'title', 'type', 'total_hours', shown], records, style);
}
