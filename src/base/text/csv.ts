import { stringify } from 'csv-stringify/sync';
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
export const hoursCell = (seconds: number, { decimalComma }: CsvStyle) =>
  (seconds / 3600).toFixed(seconds % 36 === 0 ? 2 : 4).replace('.', decimalComma ? ',' : '.');

/**
 * A spreadsheet skips leading spaces before it decides that a cell is a formula. One whose list separator is not the
 * file's starts a cell after each, and heeds no quote that opened in the middle of the cell before.
 */
export const textCell = (text: string, { delimiter = ',' }: CsvStyle) =>
  safeText(text)
    .trim()
    .replace(/([,;])[\s"]*(?=[=+@-])/g, (found, separator) => (separator === delimiter ? found : `${found}'`));

export function csvOf(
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
