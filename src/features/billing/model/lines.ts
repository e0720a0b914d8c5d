import { grouped } from '../../../base/grouped.ts';
import type { Entry, InvoiceLine } from '../../../model/records/invoice.ts';
import type { Decimal } from '../../../model/records/terms.ts';
import { wholeSeconds } from '../../../model/timeline/day-sum.ts';
import { hoursOf, isZero, placesOf, product, sumOfAmounts, withPlaces } from './money.ts';
import { secondsIn } from './timesheet.ts';

/** Time on one task at one rate. */
export type Hours = Pick<Entry, 'work' | 'rate' | 'seconds' | 'includedSeconds' | 'adjusts'>;

/** For an adjustment: by how many seconds the hours printed so far on its line fall short of the time billed. */
export type Shortfall = (hours: Hours) => number;

/** One group for each task and rate, and for each invoice that is adjusted. */
export function byLine<T extends Hours>(rows: readonly T[]): [T, ...T[]][] {
  return [...grouped(rows, ({ work, rate, adjusts }) => `${work} ${withPlaces(rate, 0)} ${adjusts}`).values()];
}

export const hasHours = (rows: readonly Hours[]): boolean => !isZero(hoursOf(secondsIn(rows)));

/** Splits what a retainer covers off each row, as a row with a rate of 0. */
export const splitByRetainer = <T extends Hours>(rows: readonly T[]): T[] =>
  rows.flatMap((row) => {
    const { seconds, includedSeconds = 0 } = row;
    const parts = [
      { ...row, rate: '0', seconds: includedSeconds },
      { ...row, seconds: seconds - includedSeconds },
    ];
    return includedSeconds === 0 ? row : parts.filter((part) => part.seconds !== 0);
  });

export const isIncluded = ({ rate }: InvoiceLine): boolean => rate !== undefined && isZero(rate);

const HUNDREDTH = 36;

/**
 * Each line with its hours, to two places. They are rounded before they are priced, so that a printed line multiplies
 * out. The lines of one rate share what rounding leaves over, so that they add up to the timesheet's hours.
 */
function withHours<T extends Hours>(
  rows: readonly T[],
  shortfallOf?: Shortfall,
): { group: [T, ...T[]]; hours: Decimal }[] {
  const lines = byLine(splitByRetainer(rows)).sort(([a], [b]) => a.work - b.work);
  const byRate = grouped(
    lines.filter(([{ adjusts }]) => adjusts === undefined),
    ([{ rate }]) => withPlaces(rate, 0),
  );
  const own = [...byRate.values()].flatMap((groups) => {
    const exact = groups.map((group) => secondsIn(group) / HUNDREDTH);
    const parts = wholeSeconds(exact, Math.round(secondsIn(groups.flat()) / HUNDREDTH));
    return groups.map((group, index) => ({ group, hours: hoursOf((parts[index] as number) * HUNDREDTH) }));
  });
  const adjusting = lines
    .filter(([{ adjusts }]) => adjusts !== undefined)
    .map((group) => ({ group, hours: hoursOf(secondsIn(group) + (shortfallOf?.(group[0]) ?? 0)) }));
  return [...own.sort((a, b) => a.group[0].work - b.group[0].work), ...adjusting].filter(({ hours }) => !isZero(hours));
}

export function netOf(rows: readonly Hours[], currency: string, shortfallOf?: Shortfall): Decimal {
  const places = placesOf(currency);
  return sumOfAmounts(
    withHours(rows, shortfallOf).map(({ group, hours }) => product(hours, group[0].rate, places)),
    places,
  );
}

export function linesOf(entries: readonly Entry[], currency: string, shortfallOf: Shortfall): InvoiceLine[] {
  const places = placesOf(currency);
  return withHours(entries, shortfallOf).map(({ group, hours }) => {
    const { task, title, folders, rate, adjusts } = group[0];
    const dates = group.map(({ date }) => date).sort();
    return {
      task,
      title,
      folders,
      from: dates[0] as string,
      to: dates.at(-1) as string,
      hours,
      rate: withPlaces(rate, places),
      amount: product(hours, rate, places),
      adjusts,
    };
  });
}
