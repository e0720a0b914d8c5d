import { grouped } from '../../../base/grouped.ts';
import type { Entry, InvoiceLine } from '../../../model/records/invoice.ts';
import type { Decimal } from '../../../model/records/terms.ts';
import { wholeSeconds } from '../../../model/timeline/day-sum.ts';
import { hoursOf, isZero, placesOf, product, sumOfAmounts, withPlaces } from './money.ts';
import { secondsIn } from './timesheet.ts';

interface Charge extends Pick<Entry, 'work' | 'rate' | 'seconds' | 'adjusts'> {
  /** In an adjustment: how many seconds the hours that are printed so far for its line fall short of its time. */
  readonly carried?: number;
}

/** One group for each task and rate, and for each invoice that is adjusted. */
export function byLine<T extends Charge>(charges: readonly T[]): [T, ...T[]][] {
  return [...grouped(charges, ({ work, rate, adjusts }) => `${work} ${withPlaces(rate, 0)} ${adjusts}`).values()];
}

export const hasHours = (charges: readonly Charge[]): boolean => !isZero(hoursOf(secondsIn(charges)));

const HUNDREDTH = 36;

/**
 * Each line with its hours, to two places. They are rounded before they are priced, so that a printed line multiplies
 * out. The lines of one rate share what rounding leaves over, so that they add up to the timesheet's hours.
 */
function withHours<T extends Charge>(charges: readonly T[]): { group: [T, ...T[]]; hours: Decimal }[] {
  const lines = byLine(charges).sort(([a], [b]) => a.work - b.work);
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
    .map((group) => ({ group, hours: hoursOf(secondsIn(group) + (group[0].carried ?? 0)) }));
  return [...own.sort((a, b) => a.group[0].work - b.group[0].work), ...adjusting].filter(({ hours }) => !isZero(hours));
}

export function netOf(charges: readonly Charge[], currency: string): Decimal {
  const places = placesOf(currency);
  return sumOfAmounts(
    withHours(charges).map(({ group, hours }) => product(hours, group[0].rate, places)),
    places,
  );
}

export function linesOf(entries: readonly (Entry & Charge)[], currency: string): InvoiceLine[] {
  const places = placesOf(currency);
  return withHours(entries).map(({ group, hours }) => {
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
