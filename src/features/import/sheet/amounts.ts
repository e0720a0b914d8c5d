import { readDuration } from '../../../base/dates/duration.ts';
import { BadInput } from '../../../base/errors/refusal.ts';
import { HOUR, MINUTE } from '../../../base/range.ts';

// Lengths of time as sheets write them.

const BARE = /^(\d+|\d*[.,](\d+))$/;

const numberIn = (cell: string) => (BARE.test(cell) ? Number(cell.replace(',', '.')) : undefined);

/** One thing that a cell can mean, and how far off its rounding may have left it. */
export interface Amount {
  readonly seconds: number;
  readonly slack: number;
}

function spelledOut(cell: string): number | undefined {
  const [, minutes, seconds] = /^(\d+):([0-5]\d) ?(?:m|mins?|minutes)$/i.exec(cell) ?? [];
  if (minutes) return Number(minutes) * MINUTE + Number(seconds);
  return readDuration(cell.replace(/^(\d+:\d\d(?::\d\d)?)(?:\.\d+)? ?(?:h|hrs?|hours)?$/i, '$1'));
}

/** A bare number with no `unit` can be hours, minutes or seconds. Text that is no amount has no meaning. */
export function meaningsOf(cell: string, unit: number | undefined): Amount[] {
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

/** The unit of a column's bare numbers, where only one makes sense of them all. `mostHours` is the most that one can be. */
export function settledUnit(cells: readonly string[], mostHours: number, mayBeMinutes: boolean): number | undefined {
  const numbers = cells.flatMap((cell) => numberIn(cell) ?? []);
  const most = numbers.reduce((a, b) => Math.max(a, b), 0);
  if (most <= mostHours) return numbers.some((number) => !Number.isInteger(number)) ? HOUR : undefined;
  // Beside a 30, a 1 or a 0.5 is hardly minutes.
  const areMinutes = numbers.every((number) => Number.isInteger(number) && (number === 0 || number > 2));
  return mayBeMinutes && areMinutes && most <= mostHours * MINUTE ? MINUTE : undefined;
}

export function secondsIn(cell: string, unit: number | undefined, remedy: string): number {
  const [only, other] = meaningsOf(cell, unit);
  if (only && !other && Number.isSafeInteger(only.seconds)) return only.seconds;
  throw other
    ? new BadInput('bad-duration', `"${cell}" is not a duration, since it has no unit.`, remedy)
    : new BadInput('bad-duration', `"${cell}" is not a duration.`, 'Write it like 1:30, 90m or 1.5h.');
}
