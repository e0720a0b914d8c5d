import path from 'node:path';
import { daysBetween } from '../../../base/dates/calendar-date.ts';
import { BadInput } from '../../../base/errors/refusal.ts';
import { HOUR } from '../../../base/range.ts';
import { bestEffort } from '../../../base/system/errors.ts';
import { fitText } from '../../../base/text/text.ts';
import { LIMITS, requiredText } from '../../../model/records/limits.ts';
import { splitPath } from '../../../model/tasks/path.ts';
import { addTags, findOrAddTask, fitTitle, type IncomingTask, oneLine, pathOrigin } from '../incoming.ts';
import { badFile, type OpenFile, readLine } from '../reading.ts';
import { inferUnit } from './amounts.ts';
import {
  type Cells,
  cellsOf,
  isDayOff,
  isTotalOrHeader,
  priorityIn,
  requireNoExtraCells,
  withAfternoons,
  withDatesFilled,
  withoutSubtotals,
} from './cells.ts';
import type { Column, Role } from './columns.ts';
import type { DateOrder } from './date-order.ts';
import { inferOrder, momentOf, requireDate } from './dates.ts';
import type { Row } from './grid.ts';
import type { Header } from './header.ts';
import type { SheetOptions } from './options.ts';
import { rowsOfPerson } from './people.ts';
import type { Sheet } from './row-time.ts';
import { orderIn, withFullDates } from './sheet-dates.ts';
import { stretchesOf } from './shifts.ts';

/** What a browser or a file manager adds to the name of a second copy. */
const COPY_MARK = / ?\(\d{1,2}\)$|( -)? copy( \d+)?$/i;
/** An id that stays the same in the next export. A plain number does not count: it may be a row number. */
const LASTING_ID = /^(?=.*[a-f])[0-9a-f-]{7,}$/i;

function sheetOf(reading: OpenFile, header: Header, rows: readonly Row[], given: DateOrder | undefined): Sheet {
  const { columns } = header;
  const column = (role: Role) =>
    columns[role] ? rows.map((row) => ({ line: row.line, cell: cellsOf(columns, row)(role) })) : [];
  const texts = (role: Role) => column(role).map(({ cell }) => cell);
  const durationUnit = columns.duration?.unit ?? inferUnit(texts('duration'), 24, false);
  const [breakUnit, otherBreakUnit] = (['break', 'other-break'] as const).map(
    (role) => columns[role]?.unit ?? inferUnit(texts(role), 8, true),
  );
  const say = (remark: string) => reading.leftOut.remarks.add(remark);
  const read = (heading = '', unit = 0) =>
    `The numbers under "${heading}" were read as ${unit === HOUR ? 'hours' : 'minutes'}.`;
  if (durationUnit !== columns.duration?.unit && !columns.end) say(read(columns.duration?.heading, durationUnit));
  if (breakUnit !== columns.break?.unit) say(read(columns.break?.heading, breakUnit));
  const { heading = '' } = columns.duration ?? {};
  if (!columns.start && /^time$/i.test(heading) && texts('duration').some((cell) => /^\d\d:\d\d$/.test(cell)))
    say(`"${heading}" was read as how long each took, and not as a time of day.`);
  return {
    columns,
    order: orderIn(reading, columns, rows, given),
    durationUnit,
    breakUnit,
    otherBreakUnit,
    now: reading.now,
  };
}

/** Undefined for an empty cell. A number or a date under "Invoiced" names the invoice, so it means yes. */
function isYes({ heading }: Partial<Column> = {}, cell: string): boolean | undefined {
  if (!cell) return undefined;
  if (
    /^(no?|false|0+([.,]0+)?|nein|non|nee|nej|nei|nie|ei|não|(non|not|un)[- ]?(billable|billed|invoiced))$/i.test(cell)
  )
    return false;
  if (/^(y(es)?|true|x|✓|j[aá]|oui|tak|kyllä|s[iíì]m?|billable|billed|invoiced)$|\d/i.test(cell)) return true;
  throw new BadInput('bad-row', `"${cell}" under "${heading}" is neither yes nor no.`, 'Write yes or no there.');
}

/** Client, project and task. With no task, the description is the title. */
function pathOf({ columns }: Sheet, cell: Cells): string[] {
  const title = cell('task')
    .replace(/[^\S\n]/g, ' ')
    .normalize();
  const titles = columns.client || columns.project ? [title] : splitPath(title);
  const last = title ? titles : [fitTitle(oneLine(cell('description')))];
  return [oneLine(cell('client')), oneLine(cell('project')), ...last]
    .filter(Boolean)
    .map((each) => requiredText('title', each));
}

function addFields(task: IncomingTask, sheet: Sheet, cell: Cells, { leftOut }: OpenFile): void {
  if (cell('tags')) addTags(task, cell('tags').split(/[,;|]/), leftOut);
  if (cell('due')) {
    const due = bestEffort(() =>
      requireDate(momentOf(cell('due'), sheet.order ?? inferOrder([{ line: 0, cell: cell('due') }], '9998-01-01'))),
    );
    if (due) task.fields = { ...task.fields, due };
    else leftOut.add('due dates that could not be read for certain');
  }
  if (cell('priority')) task.fields = { ...task.fields, priority: priorityIn(cell('priority'), leftOut) };
}

/** One year cannot be right for the rows on both sides of a New Year. */
function requireOneYear(reading: OpenFile, { columns, order }: Sheet, rows: readonly Row[], year: string): void {
  let before: string | undefined;
  for (const row of rows) {
    const cell = cellsOf(columns, row);
    const date = bestEffort(() => requireDate(momentOf(cell('date') || cell('start'), order)));
    if (date?.startsWith(year) && before?.startsWith(year) && Math.abs(daysBetween(before, date)) > 270)
      throw badFile(
        reading,
        `line ${row.line}: the dates seem to pass a New Year, so ${year} cannot be the year of all.`,
        'Write the year into the dates of the other year.',
      );
    before = date ?? before;
  }
}

/** Adds a timesheet's rows to `tasks`. */
export function readTimesheet(
  reading: OpenFile,
  header: Header,
  all: readonly Row[],
  options: SheetOptions,
  tasks: Map<string, IncomingTask>,
): void {
  const { leftOut } = reading;
  const { columns } = header;
  const records = withoutSubtotals(
    columns,
    all.filter((row) => !isTotalOrHeader(header, row)),
  );
  const dated = withDatesFilled(columns, records);
  if (dated.some((row, index) => row !== records[index])) leftOut.remarks.add('Rows with no date took the one above.');
  const own = rowsOfPerson(reading, columns, dated, options.person);
  const rows = withAfternoons(columns, withFullDates(reading, columns, own, options.year));
  const sheet = sheetOf(reading, header, rows, options.order);
  if (options.year) requireOneYear(reading, sheet, rows, options.year);
  leftOut.add('rows that are totals or headings', all.length - dated.length);
  leftOut.add("other people's rows", dated.length - own.length);
  const fileTitle = fitTitle(
    path
      .parse(reading.file ?? '')
      .name.replace(COPY_MARK, '')
      .trim() || 'Imported',
  );
  const needsTask = columns.task && !(columns.client ?? columns.project ?? columns.description ?? options.task);

  const byCells = new Map<string, IncomingTask>();
  function taskOf(cell: Cells): IncomingTask {
    const named = pathOf(sheet, cell);
    if (named.length === 0 && needsTask)
      throw new BadInput('bad-row', 'it has no task.', 'Fill it in, or name one with --task ID.');
    const titles = named.length > 0 || options.task ? named : [fileTitle];
    const origin = pathOrigin('csv', options.task?.uid, titles);
    return findOrAddTask(tasks, origin, () => ({ path: titles, under: options.task?.id, joinsByPath: true }));
  }

  function take(row: Row, cell: Cells): void {
    const { line, cells } = row;
    requireNoExtraCells(header, row);
    const isBreak = /^break$/i.test(cell('kind'));
    const times = isBreak || isDayOff(cell) ? [] : stretchesOf(sheet, cell);
    for (const { remark } of times) if (remark) leftOut.remarks.add(`Line ${line}: ${remark}`);
    const stretches = times.filter(({ start, end }) => start < end);
    if (stretches.length === 0) {
      leftOut.add(isBreak ? 'rows that are breaks' : 'rows of no length');
      const hours = cells[columns.duration?.index ?? -1] ?? '';
      if (/^n\/a$/i.test(hours)) leftOut.remarks.add(`Line ${line}: its duration is "${hours}", so it was left out.`);
      return;
    }
    const key = `${cell('client')}\0${cell('project')}\0${cell('task') || `\0${cell('description')}`}`;
    const task = byCells.get(key) ?? taskOf(cell);
    byCells.set(key, task);
    const description = fitText(oneLine(cell('description')), LIMITS.description);
    const id = times.length === 1 && LASTING_ID.test(cell('id')) ? cell('id') : undefined;
    const text = (description !== task.path.at(-1) && description) || undefined;
    const notBillable =
      isYes(columns.billable, cell('billable')) === false || isYes(columns.invoiced, cell('invoiced')) || undefined;
    for (const { start, end, dateOnly, fullEnd } of stretches)
      task.records.push({ start, end, dateOnly, fullEnd, line, id, text, notBillable });
    addFields(task, sheet, cell, reading);
  }

  for (const row of rows) readLine(reading, row.line, () => take(row, cellsOf(columns, row)));
}
