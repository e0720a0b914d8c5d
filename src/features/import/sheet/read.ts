import path from 'node:path';
import { dateAt } from '../../../base/dates/calendar-date.ts';
import { BadInput, listSome, Refusal } from '../../../base/errors/refusal.ts';
import { HOUR } from '../../../base/range.ts';
import { bestEffort } from '../../../base/system/errors.ts';
import { fitText } from '../../../base/text/text.ts';
import { hintOf } from '../../../format/remedy.ts';
import { LIMITS, requiredText } from '../../../model/records/limits.ts';
import type { Priority, Task } from '../../../model/records/task.ts';
import { splitPath } from '../../../model/tasks/path.ts';
import { sheetOrigin } from '../apply/known-records.ts';
import { badFile, badRecord, type Reading } from '../reading.ts';
import { addTags, findOrAddTask, fitTitle, type IncomingTask } from '../incoming.ts';
import { inferUnit } from './amounts.ts';
import {
  type Cells,
  cellsOf,
  isDayOff,
  isTotalOrHeader,
  withAfternoons,
  withDatesFilled,
  withoutSubtotals,
} from './cells.ts';
import { type Column, type ColumnMap, type Columns, type Role, unusedIn } from './columns.ts';
import { type DateOrder, inferOrder, momentOf, requireDate } from './dates.ts';
import type { Sheet } from './row-time.ts';
import { stretchesOf } from './shifts.ts';
import { findHeader, type Header, listHeadings, type Row, rowsOf } from './table.ts';

export interface SheetOptions {
  readonly map: ColumnMap;
  readonly order?: DateOrder;
  /** The task for rows that name none, and the folder for the rows that do. */
  readonly task?: Task;
  /** Whose rows to take from a sheet of several people. */
  readonly person?: string;
}

/** What a browser or a file manager adds to the name of a second copy. */
const COPY_MARK = / ?\(\d{1,2}\)$|( -)? copy( \d+)?$/i;
/** An id that stays the same in the next export. A plain number does not count: it may be a row number. */
const LASTING_ID = /^(?=.*[a-f])[0-9a-f-]{7,}$/i;
const PRIORITIES: readonly [RegExp, Priority | undefined][] = [
  [/^(h|high|highest|urgent|critical)$/i, 'high'],
  [/^(m|medium|normal)$/i, undefined],
  [/^(l|low|lowest)$/i, 'low'],
];

function sheetOf(reading: Reading, header: Header, rows: readonly Row[], given: DateOrder | undefined): Sheet {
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
  try {
    const order =
      given ?? inferOrder((['date', 'start', 'end-date', 'end'] as const).flatMap(column), dateAt(reading.now));
    return { columns, order, durationUnit, breakUnit, otherBreakUnit, now: reading.now };
  } catch (error) {
    throw error instanceof Refusal ? badFile(reading, error.message, hintOf(error)) : error;
  }
}

function rowsOfPerson(
  reading: Reading,
  columns: Columns,
  rows: readonly Row[],
  person: string | undefined,
): readonly Row[] {
  const nameOf = (row: Row) => cellsOf(columns, row)('person');
  const keyOf = (name: string) => name.trim().normalize().toLowerCase();
  const people = new Map(rows.map(nameOf).flatMap((name) => (name ? [[keyOf(name), name] as const] : [])));
  if (person === undefined ? people.size < 2 : people.has(keyOf(person)))
    return rows.filter((row) => person === undefined || keyOf(nameOf(row)) === keyOf(person));
  const names = listSome(
    [...people.values()].map((name) => `"${name}"`),
    30,
  );
  if (people.size === 0) throw badFile(reading, 'it names no people.', 'Leave out --person, or add --map person=NAME');
  throw badFile(
    reading,
    person === undefined
      ? `its rows are those of several people: ${names}.`
      : `it has no rows of "${person}", only of ${names}.`,
    'Say which is you: --person NAME',
  );
}

/** Undefined for an empty cell. A number or a date under "Invoiced" names the invoice, so it means yes. */
function isYes({ heading }: Partial<Column> = {}, cell: string): boolean | undefined {
  if (!cell) return undefined;
  if (/^(no?|false|0+([.,]0+)?|nein|non|nee|nej|não|(non|not|un)[- ]?(billable|billed|invoiced))$/i.test(cell))
    return false;
  if (/^(y(es)?|true|x|✓|ja|oui|s[iíì]m?|billable|billed|invoiced)$|\d/i.test(cell)) return true;
  throw new BadInput('bad-row', `"${cell}" under "${heading}" is neither yes nor no.`, 'Write yes or no there.');
}

const oneLine = (text: string) => text.replace(/\s+/g, ' ').normalize();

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

function addFields(task: IncomingTask, sheet: Sheet, cell: Cells, { leftOut }: Reading): void {
  if (cell('tags')) addTags(task, cell('tags').split(/[,;|]/), leftOut);
  if (cell('due')) {
    const due = bestEffort(() =>
      requireDate(momentOf(cell('due'), sheet.order ?? inferOrder([{ line: 0, cell: cell('due') }], '9998-01-01'))),
    );
    if (due) task.fields = { ...task.fields, due };
    else leftOut.add('due dates that could not be read for certain');
  }
  if (cell('priority')) {
    const found = PRIORITIES.find(([words]) => words.test(cell('priority')));
    if (found) task.fields = { ...task.fields, priority: found[1] };
    else leftOut.add('priorities other than high, normal and low');
  }
}

export function readCsv(reading: Reading, options: SheetOptions): IncomingTask[] {
  const { leftOut } = reading;
  const header = findHeader(reading, options.map);
  const { columns, headings } = header;
  const all = rowsOf(reading, header);
  const records = withoutSubtotals(
    columns,
    all.filter((row) => !isTotalOrHeader(header, row)),
  );
  const dated = withDatesFilled(columns, records);
  if (dated.some((row, index) => row !== records[index])) leftOut.remarks.add('Rows with no date took the one above.');
  const rows = withAfternoons(columns, rowsOfPerson(reading, columns, dated, options.person));
  const sheet = sheetOf(reading, header, rows, options.order);
  const others = unusedIn(headings, columns).flatMap(({ heading }) => heading || []);
  if (others.length > 0) leftOut.add(`the columns ${listHeadings(others.map((heading) => heading.toLowerCase()))}`);
  leftOut.add('rows that are totals or headings', all.length - dated.length);
  leftOut.add("other people's rows", dated.length - rows.length);
  const fileTitle = fitTitle(
    path
      .parse(reading.file ?? '')
      .name.replace(COPY_MARK, '')
      .trim() || 'Imported',
  );
  const needsTask = columns.task && !(columns.client ?? columns.project ?? columns.description ?? options.task);

  const tasks = new Map<string, IncomingTask>();
  const byCells = new Map<string, IncomingTask>();
  function taskOf(cell: Cells): IncomingTask {
    const named = pathOf(sheet, cell);
    if (named.length === 0 && needsTask)
      throw new BadInput('bad-row', 'it has no task.', 'Fill it in, or name one with --task ID.');
    const titles = named.length > 0 || options.task ? named : [fileTitle];
    const origin = sheetOrigin(options.task?.uid, titles);
    return findOrAddTask(tasks, origin, () => ({ path: titles, under: options.task?.id, joinsByPath: true }));
  }

  function take({ line, cells }: Row, cell: Cells): void {
    if (cells.length > headings.length && cells.slice(headings.length).some(Boolean))
      throw new BadInput(
        'bad-row',
        'it has more cells than the header.',
        `Put quotes around a cell that holds "${header.delimiter}".`,
      );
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

  for (const row of rows) {
    try {
      take(row, cellsOf(columns, row));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      badRecord(reading, `line ${row.line}: ${error.message}`, hintOf(error));
    }
  }
  return [...tasks.values()];
}
