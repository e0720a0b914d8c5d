import { CsvError, type Options, parse } from 'csv-parse/sync';
import { INPUT_LIMITS, MIB } from '../../../base/input-limits.ts';
import { badFile, type Reading } from '../reading.ts';
import { requireFewCells, requireFewLines } from '../size.ts';
import { type Grid, HEADER_LINES, type Row, type TopRow } from './grid.ts';

const LINE_END = /\r\n|\n|\r/;
/** The comma comes last: where two split a line equally well, it is more likely part of a number. */
const DELIMITERS = ['\t', ';', '|', ','];
/** The line under the header of a table in Markdown or Org. */
const RULE = /^(:?-[-+]*:?)?$/;

const optionsFor = (delimiter: string): Options => ({
  relax_column_count: true,
  relax_quotes: true,
  ltrim: delimiter !== '\t',
  record_delimiter: ['\r\n', '\n', '\r'],
  delimiter,
});

function topRows({ text }: Reading): TopRow[] {
  return text.split(LINE_END, HEADER_LINES).flatMap((line, index) => {
    const present = DELIMITERS.filter((delimiter) => line.includes(delimiter));
    return (present.length > 0 ? present : [',']).map((delimiter) => {
      const [cells = []] = parse(line.slice(0, 100_000), { ...optionsFor(delimiter), skip_records_with_error: true });
      return { line: index + 1, delimiter, cells: cells.slice(0, 2000).map((cell) => cell.trim()) };
    });
  });
}

/** The non-empty rows below the header. */
function rowsBelow(reading: Reading, headerLine: number, delimiter = ','): Row[] {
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
      const cells = raw.map((cell) => cell.trim());
      return delimiter === '|' && cells.every((cell) => RULE.test(cell)) ? [] : { line, cells };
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

export const textGrid = (reading: Reading): Grid => ({
  file: reading,
  top: topRows(reading),
  rowsBelow: ({ line, delimiter }) => rowsBelow(reading, line, delimiter),
});
