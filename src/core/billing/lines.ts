import type { Decimal, Entry, InvoiceLine } from '../billing-model.ts';
import { grouped } from '../grouped.ts';
import { hoursOf, isZero, placesOf, product, sumOfAmounts, withPlaces } from './money.ts';
import { secondsIn } from './timesheet.ts';

type Charge = Pick<Entry, 'work' | 'rate' | 'seconds' | 'adjusts'>;

/** One group for each task and rate, and for each invoice that is adjusted. */
export function byLine<T extends Charge>(charges: readonly T[]): [T, ...T[]][] {
  return [...grouped(charges, ({ work, rate, adjusts }) => `${work} ${withPlaces(rate, 0)} ${adjusts}`).values()];
}

export const hasHours = (charges: readonly Charge[]): boolean => !isZero(hoursOf(secondsIn(charges)));

/** Hours are rounded first, so that a printed line multiplies out. */
const amountOf = (group: readonly [Charge, ...Charge[]], places: number) =>
  product(hoursOf(secondsIn(group)), group[0].rate, places);

export function netOf(charges: readonly Charge[], currency: string): Decimal {
  const places = placesOf(currency);
  return sumOfAmounts(
    byLine(charges).map((group) => amountOf(group, places)),
    places,
  );
}

export function linesOf(entries: readonly Entry[], currency: string): InvoiceLine[] {
  const places = placesOf(currency);
  return byLine(entries)
    .filter(hasHours)
    .sort(([a], [b]) => Number(a.adjusts !== undefined) - Number(b.adjusts !== undefined) || a.work - b.work)
    .map((group) => {
      const { task, title, folders, rate, adjusts } = group[0];
      const dates = group.map(({ date }) => date).sort();
      return {
        task,
        title,
        folders,
        from: dates[0] as string,
        to: dates.at(-1) as string,
        hours: hoursOf(secondsIn(group)),
        rate: withPlaces(rate, places),
        amount: amountOf(group, places),
        adjusts,
      };
    });
}
