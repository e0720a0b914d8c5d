import { CsvError, type Options, parse } from 'csv-parse/sync';
import { listSome } from '../../../base/errors/refusal.ts';
import { INPUT_LIMITS, MIB } from '../../../base/input-limits.ts';
import { clipColumns } from '../../../base/text/text.ts';
import { badFile, type Reading } from '../reading.ts';
import { requireFewCells, requireFewLines } from '../size.ts';
import { type ColumnMap, type Columns, columnsIn, duplicateHeading, missingColumns } from './columns.ts';

const LINE_END = /\r\n|\n|\r/;
/** The header must be within this many lines. A title and notes may come before it. */
const HEADER_LINES = 50;

const optionsFor = (delimiter: string): Options => ({
  relax_column_count: true,
  relax_quotes: true,
  ltrim: delimiter !== '\t',
  record_delimiter: ['\r\n', '\n', '\r'],
  delimiter,
});

export interface Header {
  readonly line: number;
  readonly delimiter: string;
  readonly headings: readonly string[];
  readonly columns: Columns;
}

export interface Row {
  readonly line: number;
  readonly cells: readonly string[];
}

export const listHeadings = (headings: readonly string[]): string =>
  listSome(
    headings.filter(Boolean).map((heading) => clipColumns(heading, 40)),
    30,
  );

/** Tries each line with each separator, and takes the pair with the most known columns. */
export function findHeader(reading: Reading, map: ColumnMap): Header {
  const candidates = reading.text.split(LINE_END, HEADER_LINES).flatMap((text, index) =>
    [',', ';', '\t', '|'].map((delimiter): Header => {
      const [cells = []] = parse(text.slice(0, 10_000), { ...optionsFor(delimiter), skip_records_with_error: true });
      const headings = cells.map((cell) => cell.trim());
      return { line: index + 1, delimiter, headings, columns: columnsIn(headings, map) };
    }),
  );
  const known = ({ columns }: Header) => Object.keys(columns).length;
  const width = ({ headings }: Header) => headings.filter(Boolean).length;
  const [header] = candidates
    .filter(({ columns }) => !missingColumns(columns, map))
    .sort((a, b) => known(b) - known(a));
  if (!header) {
    const [best] = candidates
      .filter((each) => width(each) > 1)
      .sort((a, b) => known(b) - known(a) || width(b) - width(a));
    const { what, flag } = missingColumns(best?.columns ?? {}, map) ?? {};
    const found = best
      ? `line ${best.line} has the columns ${listHeadings(best.headings)}, and`
      : 'it has no row of column names, so';
    throw badFile(
      reading,
      `${found} none is known as ${what}.`,
      best
        ? `Say which is which: ${flag}`
        : 'Put a header such as task,start,end above the data, or name its columns with --map.',
    );
  }
  const twice = duplicateHeading(header.headings, header.columns);
  if (twice)
    throw badFile(
      reading,
      `line ${header.line} has two "${twice.toLowerCase()}" columns.`,
      'Rename or remove one. If it holds more time, give that rows of its own.',
    );
  return header;
}

/** The non-empty rows below the header. */
export function rowsOf(reading: Reading, { line: headerLine, delimiter }: Header): Row[] {
  requireFewLines(reading);
  requireFewCells(reading, delimiter);
  // Do not parse the lines above the header: a title may hold a stray quote.
  const body = reading.text.replace(new RegExp(`^(?:[^\\r\\n]*(?:\\r\\n|\\n|\\r|$)){${headerLine}}`), '');
  const lines = body.split(LINE_END);
  const blank = new RegExp(`^[\\s"${delimiter}]*$`);
  let index = 0;
  // Count lines here, because the parser takes twice as long when it counts them.
  const nextLine = () => {
    while (blank.test(lines[index] ?? 'end')) index++;
    return headerLine + 1 + index;
  };
  const read = (to?: number): Row[] =>
    // Without `skip_empty_lines`, the parser builds an error for each empty line, which is slow.
    parse(body, {
      ...optionsFor(delimiter),
      max_record_size: INPUT_LIMITS.rowBytes,
      skip_empty_lines: true,
      to,
    }).flatMap((raw) => {
      reading.step();
      if (raw.every((cell) => blank.test(cell))) return [];
      const line = nextLine();
      index += raw.some((cell) => LINE_END.test(cell)) ? raw.join(' ').split(LINE_END).length : 1;
      return { line, cells: raw.map((cell) => cell.trim()) };
    });
  try {
    return read();
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    if (error.records) read(Number(error.records));
    const line = nextLine();
    if (error.code === 'CSV_MAX_RECORD_SIZE')
      throw badFile(
        reading,
        `line ${line}: the row is longer than ${INPUT_LIMITS.rowBytes / MIB} MiB.`,
        'Shorten it, or close a quote that was left open.',
      );
    throw badFile(reading, `line ${line}: a quote is never closed.`, 'Close it, and double any quote inside a cell.');
  }
}
