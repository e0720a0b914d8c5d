import { type CalendarDate, dateAt } from '../../../base/dates/calendar-date.ts';
import { readInstant } from '../../../base/dates/when.ts';
import { listSome } from '../../../base/errors/refusal.ts';
import { grouped } from '../../../base/grouped.ts';
import { MINUTE } from '../../../base/range.ts';
import { bestEffort } from '../../../base/system/errors.ts';
import { MAX_ESTIMATE } from '../../../model/tasks/edit.ts';
import { splitPath } from '../../../model/tasks/path.ts';
import type { IncomingTask } from '../incoming.ts';
import { type Entry, typeAmong } from '../lists/entries.ts';
import { linkIn, momentOn, repeatIn } from '../lists/marks.ts';
import { type OpenFile, readLine } from '../reading.ts';
import { possibleAmounts } from './amounts.ts';
import { type Cells, cellsOf, priorityIn, requireNoExtraCells } from './cells.ts';
import type { Columns, Role } from './columns.ts';
import type { DateOrder } from './date-order.ts';
import { instantOf, momentOf, requireDate } from './dates.ts';
import type { Row } from './grid.ts';
import { type Header, isJira } from './header.ts';
import type { SheetOptions } from './options.ts';
import { rowsOfPerson } from './people.ts';
import { orderIn, withFullDates } from './sheet-dates.ts';
import { foreignWords, listed, wordsIn } from './words.ts';

// A table with a task in each row, such as the exports of Jira and Linear.

const CLOSED = new Set([
  ...listed('done, closed, complete, completed, finished, resolved, fixed, canceled, cancelled, duplicate, rejected'),
  ...listed('won t do, won t fix, wontfix, archived, released, shipped, yes, y, true, x'),
  ...foreignWords('closed'),
]);
const OPEN = new Set([
  ...listed('open, to do, todo, new, not started, backlog, triage, planned, pending, ready, selected for development'),
  ...listed('in progress, doing, started, active, in review, review, testing, blocked, waiting, on hold, reopened'),
  ...listed('not done, incomplete, no, n, false'),
  ...foreignWords('open'),
]);
/** An id such as ENG-12, or a long one. A short number may be the row's, which changes when rows are added. */
const LASTING_ID = /^\p{L}[\p{L}\d_]{0,40}-?\d{1,20}$|^[\da-f-]{7,}$/iu;

/** The columns that each field comes from. */
const SOURCES = {
  closedAt: ['status', 'done', 'canceled', 'category'],
  note: ['description'],
  tags: ['tags'],
  due: ['due'],
  planned: ['planned'],
  priority: ['priority'],
  link: ['link'],
  estimateSeconds: ['estimate'],
  parent: ['parent', 'project', 'client', 'section'],
  needs: ['needs', 'blocks'],
} satisfies Record<string, Role[]>;

/** Undefined for a word that we do not know. */
function isClosedBy(cell: string): boolean | undefined {
  const words = wordsIn(cell).join(' ');
  if (CLOSED.has(words) || (!words && /[✓✔✅☑]/u.test(cell))) return true;
  return OPEN.has(words) || !words ? false : undefined;
}

/** Undefined for an empty cell. One that is no date is named as left out. */
export function dayIn(file: OpenFile, line: number, cell: string, order?: DateOrder): CalendarDate | undefined {
  if (!cell) return undefined;
  // A date that was exported as midnight in UTC is that day everywhere.
  const instant = /T00:00:00(\.0+)?Z$/.test(cell) ? undefined : readInstant(cell);
  const date = instant === undefined ? bestEffort(() => requireDate(momentOf(cell, order))) : dateAt(instant);
  if (!date) file.leftOut.add(`"${cell}" on line ${line}, which is not a date with a year`);
  return date;
}

class TaskTable {
  readonly unknownStatuses = new Set<string>();
  private readonly omits: IncomingTask['omits'];

  constructor(
    private readonly file: OpenFile,
    private readonly columns: Columns,
    private readonly order: DateOrder | undefined,
    private readonly hasLastingIds: boolean,
  ) {
    const fields = Object.keys(SOURCES) as (keyof typeof SOURCES)[];
    this.omits = fields.filter((field) => SOURCES[field].every((role) => !columns[role]));
  }

  private momentIn(cell: string): number | undefined {
    const moment = cell ? bestEffort(() => momentOf(cell, this.order)) : undefined;
    const date = moment && bestEffort(() => requireDate(moment));
    return date
      ? Math.min(bestEffort(() => instantOf(moment)) ?? momentOn(date, this.file.now), this.file.now)
      : undefined;
  }

  /** A status that we do not know is settled by its category, or by a date of completion. */
  private closedAt(cell: Cells): number | undefined {
    const at = this.momentIn(cell('done') || cell('canceled'));
    const status = cell('category') || cell('status');
    const isTicked = at !== undefined || cell('done') === '1' || isClosedBy(cell('done'));
    const isClosed = status ? isClosedBy(status) : isTicked;
    if (isClosed === undefined && !(status && this.columns.done)) this.unknownStatuses.add(status || cell('done'));
    return (isClosed ?? isTicked) ? (at ?? this.momentIn(cell('updated')) ?? this.file.now) : undefined;
  }

  private estimate(cell: Cells): number | undefined {
    const unit = this.columns.estimate?.unit ?? (isJira(this.columns) ? 1 : undefined);
    const [amount, other] = cell('estimate') ? possibleAmounts(cell('estimate'), unit) : [{ seconds: 0 }];
    if (!amount || other || amount.seconds > MAX_ESTIMATE)
      this.file.leftOut.add('estimates that are no duration with a unit, such as points');
    else if (amount.seconds >= MINUTE) return amount.seconds;
    return undefined;
  }

  entryOf(row: Row): Entry {
    const { file, columns, order } = this;
    const cell = cellsOf(columns, row);
    const members = (role: Role) =>
      (columns[role]?.repeats ?? [])
        .flatMap((index) => row.cells[index]?.split(/[,;|]/) ?? [])
        .flatMap((each) => each.trim().replace(/^(-+|none|n\/a)$/i, '') || []);
    // Linear puts a quote before text that a spreadsheet would take for a formula.
    const text = (role: Role) => cell(role).replace(/^'(?=[-+=@>])/, '');
    const folders = [cell('client'), cell('project'), cell('section')].filter(Boolean);
    const titles = folders.length > 0 || columns.id ? [text('task')] : splitPath(text('task'));
    return {
      title: titles.at(-1) ?? '',
      folders: [...folders, ...titles.slice(0, -1)],
      id: (this.hasLastingIds && cell('id')) || undefined,
      aliases: [cell('task'), cell('number'), cell('id')].filter(Boolean),
      parent: cell('parent'),
      needs: members('needs'),
      blocks: members('blocks'),
      tags: members('tags'),
      notes: [text('description')],
      created: this.momentIn(cell('created')),
      omits: this.omits,
      fields: {
        type: typeAmong([cell('kind')]),
        closedAt: this.closedAt(cell),
        due: dayIn(file, row.line, cell('due'), order),
        planned: dayIn(file, row.line, cell('planned'), order),
        priority: priorityIn(cell('priority'), file.leftOut),
        estimateSeconds: this.estimate(cell),
        every: repeatIn(file, cell('every')),
        link: linkIn(cell('link')),
      },
    };
  }
}

export function listEntries(
  file: OpenFile,
  header: Header,
  columns: Columns,
  all: readonly Row[],
  options: SheetOptions,
): Entry[] {
  const titleOf = (row: Row) => cellsOf(columns, row)('task');
  const titled = all.filter((row) => /[^\s`]/.test(titleOf(row)) && titleOf(row) !== columns.task?.heading);
  file.leftOut.add('rows with no title', all.length - titled.length);
  const own = options.person === undefined ? titled : rowsOfPerson(file, columns, titled, options.person);
  const rows = withFullDates(file, columns, own, options.year);
  const order = orderIn(file, columns, rows, options.order, ['due', 'planned', 'created', 'updated', 'done']);
  const hasLastingIds = [...grouped(rows, (row) => cellsOf(columns, row)('id'))].every(
    ([id, same]) => !id || (LASTING_ID.test(id) && new Set(same.map(titleOf)).size === 1),
  );
  const table = new TaskTable(file, columns, order, hasLastingIds);
  const entries = rows.flatMap(
    (row) =>
      readLine(file, row.line, () => {
        requireNoExtraCells(header, row);
        return table.entryOf(row);
      }) ?? [],
  );
  const unknown = [...table.unknownStatuses].map((status) => `"${status}"`);
  if (unknown.length > 0)
    file.leftOut.remarks.add(`These statuses are not known, so their tasks are open: ${listSome(unknown)}.`);
  return entries;
}
