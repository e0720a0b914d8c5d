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

/** Hours with two decimals if that is exact, and otherwise four, which is accurate to a second. */
export const hoursCell = (seconds: number, { decimalComma }: CsvStyle) =>
  (seconds / 3600).toFixed(seconds % 36 === 0 ? 2 : 4).replace('.', decimalComma ? ',' : '.');

/**
 * Keeps text from running as a formula. It is trimmed, because a spreadsheet skips leading spaces. A formula after the
 * other separator is escaped too, because a spreadsheet that splits there ignores our quotes.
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
    // Quote these for importers that split at both commas and semicolons.
    quoted_match: /;|\D,|,\D/,
    // Excel reads UTF-8 only after a byte order mark. Plain ASCII gets none, which is easier for scripts.
    bom: records.some((record) => /[^ -~]/.test(record.join(''))),
  });
}
