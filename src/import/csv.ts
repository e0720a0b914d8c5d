import { CsvError, type Options, parse } from 'csv-parse/sync';
import { INPUT_LIMITS, MIB, requiredText } from '../core/limits.ts';
import { BadInput, Refusal } from '../core/refusal.ts';
import { splitPath } from '../core/tasks/path.ts';
import { requirePast } from '../core/time/period.ts';
import { MINUTE, type Range } from '../core/time/range.ts';
import { parseDuration } from '../format/duration.ts';
import { hintOf } from '../format/remedy.ts';
import { badFile, type Incoming, type Reading, taskIn } from './batch.ts';
import { type DateOrder, parseSheetTime } from './sheet-date.ts';
import { requireFewCells, requireFewLines } from './size.ts';

const COLUMNS = ['task', 'start', 'end', 'duration'] as const;
type Row = Record<(typeof COLUMNS)[number], string>;

const LENIENT: Options = {
  relax_column_count: true,
  relax_quotes: true,
  ltrim: true,
  record_delimiter: ['\r\n', '\n', '\r'],
};
/** How far down a title and notes may push the header. */
const HEADER_LINES = 50;

interface Header {
  readonly line: number;
  readonly delimiter: string;
  readonly names: readonly string[];
}

/** The separator is whichever one makes some line into the header. */
function findHeader(reading: Reading, lines: readonly string[]): Header {
  for (const [index, text] of lines.entries()) {
    for (const delimiter of [',', ';', '\t', '|']) {
      const [cells = []] = parse(text.slice(0, 10_000), {
        ...LENIENT,
        ltrim: delimiter !== '\t',
        delimiter,
        skip_records_with_error: true,
      });
      const names = cells.map((cell) => cell.trim().toLowerCase());
      if (names.includes('task') && names.includes('start') && (names.includes('end') || names.includes('duration')))
        return { line: index + 1, delimiter, names };
    }
  }
  throw badFile(
    reading,
    'no row names the columns task, start, and end or duration.',
    'Put a header such as task,start,end above the data.',
  );
}

function rangeOf(row: Row, order: DateOrder | undefined, now: number): Range {
  const lacking = (what: string) => new BadInput('bad-row', `it has no ${what}.`, 'Fill it in, or remove the row.');
  if (!row.start) throw lacking('start');
  if (!row.end && !row.duration) throw lacking('end or duration');
  const start = parseSheetTime(row.start, order, now);
  const lasts = row.duration ? parseDuration(row.duration) : undefined;
  const end = row.end ? parseSheetTime(row.end, order, now, start) : start + (lasts ?? 0);
  if (lasts !== undefined && Math.abs(end - start - lasts) > MINUTE)
    throw new BadInput('bad-row', 'its end and its duration disagree.', 'Mend one, or empty it.');
  if (end < start)
    throw new BadInput('bad-row', 'it ends before it starts.', 'Give the end its own date if it is past midnight.');
  if (end > start) requirePast({ start, end }, now);
  return { start, end };
}

export function readCsv(reading: Reading, order?: DateOrder): Incoming[] {
  const top = reading.text.split(/\r\n|\n|\r/, HEADER_LINES);
  const { line: headerLine, delimiter, names } = findHeader(reading, top);
  requireFewLines(reading);
  requireFewCells(reading, delimiter);
  const twice = COLUMNS.find((column) => names.indexOf(column) !== names.lastIndexOf(column));
  if (twice) throw badFile(reading, `line ${headerLine} has two "${twice}" columns.`, 'Rename or remove one.');
  const others = names.filter((name) => name && !(COLUMNS as readonly string[]).includes(name));
  if (others.length > 0) reading.leftOut.add(`the columns ${others.join(', ')}`);

  const tasks = new Map<string, Incoming>();
  let line = headerLine + 1;
  function take(cells: string[]): void {
    if (cells.slice(names.length).some((cell) => cell.trim()))
      throw new BadInput(
        'bad-row',
        'it has more cells than the header.',
        `Put quotes around a cell that holds "${delimiter}".`,
      );
    const row = Object.fromEntries(
      COLUMNS.map((column) => [column, cells[names.indexOf(column)]?.trim() ?? '']),
    ) as Row;
    const path = splitPath(row.task.replace(/[^\S\n]/g, ' ').normalize()).map((title) => requiredText('title', title));
    if (path.length === 0) throw new BadInput('bad-row', 'it has no task.', 'Fill it in, or remove the row.');
    const range = rangeOf(row, order, reading.now);
    if (range.start === range.end) reading.leftOut.add('rows of no length');
    else
      taskIn(tasks, `csv ${JSON.stringify(path).toLowerCase()}`, () => ({ path, joinsByPath: true })).periods.push(
        range,
      );
  }

  // What is above the header is cut off unread: a title may hold a stray quote.
  const body = reading.text.replace(new RegExp(`^(?:[^\\r\\n]*(?:\\r\\n|\\n|\\r|$)){${headerLine}}`), '');
  let blanks = 0;
  const passBlanks = (total: number) => {
    line += total - blanks;
    blanks = total;
  };
  try {
    parse(body, {
      ...LENIENT,
      ltrim: delimiter !== '\t',
      delimiter,
      max_record_size: INPUT_LIMITS.rowBytes,
      // Otherwise the parser builds an error for each, as a row with too few cells.
      skip_empty_lines: true,
      on_record(cells: string[], { empty_lines }) {
        passBlanks(empty_lines);
        reading.step();
        if (cells.some((cell) => cell.trim())) take(cells);
        line += cells.join('').split(/\r\n|\n|\r/).length;
        return null;
      },
    });
  } catch (error) {
    if (error instanceof Refusal) throw badFile(reading, `line ${line}: ${error.message}`, hintOf(error));
    if (!(error instanceof CsvError)) throw error;
    passBlanks(Number(error.empty_lines));
    if (error.code === 'CSV_MAX_RECORD_SIZE')
      throw badFile(
        reading,
        `line ${line}: the row is longer than ${INPUT_LIMITS.rowBytes / MIB} MiB.`,
        'Shorten it, or close a quote that was left open.',
      );
    throw badFile(reading, `line ${line}: a quote is never closed.`, 'Close it, and double any quote inside a cell.');
  }
  return [...tasks.values()];
}
