import type { Refusal } from '../../base/errors/refusal.ts';
import { INPUT_LIMITS } from '../../base/input-limits.ts';
import { jsonSizeCheck } from '../../base/text/json-size.ts';
import { formatCount } from '../../base/text/text.ts';
import { badFile, type Reading, type Source } from './reading.ts';

// A limit on bytes does not limit the work, since one byte can be a line, a cell or a value. So those are counted too.

export const tooLarge = (reading: Source, excess: string): Refusal =>
  badFile(reading, `it ${excess}.`, 'Split it, and import each part.');

function requireFew(reading: Reading, separator: RegExp, most: number, what: string): void {
  for (let count = 0; separator.test(reading.text); )
    if (++count > most) throw tooLarge(reading, `has more than ${formatCount(most)} ${what}`);
}

export const requireFewLines = (reading: Reading): void =>
  requireFew(reading, /\r\n|\n|\r/g, INPUT_LIMITS.records, 'lines');

export function linesOf(reading: Reading): string[] {
  requireFewLines(reading);
  return reading.text.split(/\r\n|\n|\r/);
}

export const requireFewCells = (reading: Reading, delimiter: string): void =>
  requireFew(reading, new RegExp(`[${delimiter}]`, 'g'), INPUT_LIMITS.importValues, 'cells');

/** Checks the file as one JSON value, or else each of `texts`, which are its lines. */
export function requireSmallJson(reading: Reading, texts: readonly string[] = [reading.text]): void {
  const excessOf = jsonSizeCheck(INPUT_LIMITS.importValues);
  for (const text of texts) {
    const excess = excessOf(text);
    if (excess) throw tooLarge(reading, excess);
  }
}

/** The lines of a file that has a JSON text on each. */
export function jsonLines(reading: Reading): string[] {
  requireFewLines(reading);
  const lines = reading.text.split('\n');
  requireSmallJson(reading, lines);
  return lines;
}
