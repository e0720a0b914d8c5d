import { readDuration } from '../../../base/dates/duration.ts';
import { BadInput } from '../../../base/errors/refusal.ts';
import { HOUR, MINUTE } from '../../../base/range.ts';
import { fold, foreignWords } from './words.ts';

// Durations, as people write them in spreadsheets.

const BARE = /^(\d+|\d*[.,](\d+))$/;

const numberIn = (cell: string) => (BARE.test(cell) ? Number(cell.replace(',', '.')) : undefined);

/** One possible meaning of a cell. `slack` is how far rounding may have put it off, in seconds. */
export interface Amount {
  readonly seconds: number;
  readonly slack: number;
}

const FOREIGN_UNITS = new Map([
  ...foreignWords('hours').map((word) => [word, 'h'] as const),
  ...foreignWords('minutes').map((word) => [word, 'm'] as const),
]);

function spelledOut(text: string): number | undefined {
  const cell = text.replace(/(\p{L}{3,15})\.?/gu, (all, word) => FOREIGN_UNITS.get(fold(word)) ?? all);
  const [, minutes, seconds] = /^(\d+):([0-5]\d) ?(?:m|mins?|minutes)$/i.exec(cell) ?? [];
  if (minutes) return Number(minutes) * MINUTE + Number(seconds);
  return readDuration(cell.replace(/^(\d+:\d\d(?::\d\d)?)(?:\.\d+)? ?(?:h|hrs?|hours)?$/i, '$1'));
}

/** A bare number with no `unit` can be hours, minutes or seconds. Empty for text that is not a duration. */
export function possibleAmounts(cell: string, unit: number | undefined): Amount[] {
  const number = numberIn(cell);
  if (number === undefined)
    return [spelledOut(cell)].flatMap((seconds) => (seconds === undefined ? [] : { seconds, slack: MINUTE }));
  const decimals = Math.max(1, BARE.exec(cell)?.[2]?.length ?? 0);
  const units = unit ? [unit] : number === 0 ? [1] : [HOUR, MINUTE, 1];
  return units.map((each) => ({
    seconds: Math.round(number * each),
    slack: Math.max(MINUTE, each / 10 ** decimals / 2),
  }));
}

/** The unit of a column's bare numbers, if only one unit fits them all. No cell can be more than `mostHours`. */
export function inferUnit(cells: readonly string[], mostHours: number, mayBeMinutes: boolean): number | undefined {
  const numbers = cells.flatMap((cell) => numberIn(cell) ?? []);
  const most = numbers.reduce((a, b) => Math.max(a, b), 0);
  if (most <= mostHours) return numbers.some((number) => !Number.isInteger(number)) ? HOUR : undefined;
  // A column that has 30 and also 1 or 0.5 is unlikely to be all minutes.
  const areMinutes = numbers.every((number) => Number.isInteger(number) && (number === 0 || number > 2));
  return mayBeMinutes && areMinutes && most <= mostHours * MINUTE ? MINUTE : undefined;
}

export function secondsIn(cell: string, unit: number | undefined, remedy: string): number {
  const [only, other] = possibleAmounts(cell, unit);
  if (only && !other && Number.isSafeInteger(only.seconds)) return only.seconds;
  throw other
    ? new BadInput('bad-duration', `"${cell}" is not a duration, since it has no unit.`, remedy)
    : new BadInput('bad-duration', `"${cell}" is not a duration.`, 'Write it like 1:30, 90m or 1.5h.');
}
