import type { Entry } from '../lists/entries.ts';
import { linkIn, repeatIn } from '../lists/marks.ts';
import type { OpenFile } from '../reading.ts';
import { cellsOf } from './cells.ts';
import type { Columns } from './columns.ts';
import type { Row } from './grid.ts';
import type { SheetOptions } from './options.ts';
import { orderIn, withFullDates } from './sheet-dates.ts';
import { dayIn } from './task-list.ts';

const LABEL = /(?:^|\s)@(\S+)/g;

/** Todoist's export is an outline: each row is a section, a task under the one above, or a comment on it. */
export function todoistEntries(
  file: OpenFile,
  { date, ...list }: Columns,
  all: readonly Row[],
  options: SheetOptions,
): Entry[] {
  const columns = { ...list, planned: date };
  const rows = withFullDates(file, columns, all, options.year);
  const order = orderIn(file, columns, rows, options.order, ['due', 'planned']);
  const entries: (Entry & { notes: string[] })[] = [];
  /** The latest section, and below it the latest task of each indent. */
  const above: (Entry | undefined)[] = [undefined];
  for (const row of rows) {
    const cell = cellsOf(columns, row);
    const [type, content] = [cell('kind').toLowerCase(), cell('task')];
    if (type === 'note') entries.at(-1)?.notes.push(content);
    else if (type === 'section') {
      entries.push({ title: content.replace(/:$/, ''), omits: ['closedAt'], notes: [] });
      above.splice(0, above.length, entries.at(-1));
    } else if (type === 'task') {
      above.length = Math.min(above.length, Math.max(1, Number.parseInt(cell('indent'), 10) || 1));
      const isRule = /^every/i.test(cell('planned'));
      const [day, deadline] = [isRule ? '' : cell('planned'), cell('due')].map((each) =>
        dayIn(file, row.line, each, order),
      );
      entries.push({
        title: content
          .replace(LABEL, '')
          .replace(/\[([^[\]]*)\]\([^()]*\)/g, '$1')
          .replace(/^\* /, ''),
        parent: above.at(-1),
        tags: [...content.matchAll(LABEL)].map(([, label = '']) => label),
        notes: [cell('description')],
        fields: {
          due: deadline ?? day,
          planned: deadline && day,
          every: isRule ? repeatIn(file, cell('planned').replace(/ at .*/, '')) : undefined,
          // 4 is the priority of a task that was given none.
          priority: [1, 2].includes(Number(cell('priority'))) ? 'high' : undefined,
          link: linkIn(content),
        },
      });
      above.push(entries.at(-1));
    } else if (type !== 'meta') file.leftOut.add(`line ${row.line}, which is no task, section or note`);
  }
  return entries;
}
