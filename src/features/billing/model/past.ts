import { hashOf } from '../../../base/hash.ts';
import { hull, type Range, subtract, touching } from '../../../base/range.ts';
import type { Invoice } from '../../../model/records/invoice.ts';
import type { PastMonth } from '../../../model/records/sums.ts';
import type { Coverage } from './coverage.ts';
import { numbersAdjustedBy } from './coverage.ts';
import { tasksWithTerms } from './terms.ts';

// What each finished month leaves to be billed is kept in the index, so that a preview need not read years of tasks.
// A saved month is used only if its key is unchanged. The key covers everything that it was worked out from.

/** The months that the index of sums has whole, each with the key that its entry must have. */
export function keyedMonths({ state, timeline, invoices }: Coverage): (Range & { readonly key: string })[] {
  const months = timeline.summedMonths();
  // Charges are not in the index. Neither is what a retainer covers, which is worked out from the hours when read.
  const priced = tasksWithTerms(state).map(({ id, parent, terms: own }) => ({
    id,
    parent,
    ...own,
    charges: undefined,
  }));
  const terms = hashOf(JSON.stringify(priced));
  const keys = new Map(months.map((month) => [month, `${month.file} ${terms}`]));
  const byNumber = new Map(invoices.map((invoice) => [invoice.number, invoice]));
  for (const invoice of invoices) {
    const adjusted = numbersAdjustedBy(invoice).flatMap((number) => byNumber.get(number) ?? []);
    for (const { days } of [invoice, ...adjusted])
      for (const month of days[0] ? touching(months, hull(days) as Range) : [])
        keys.set(month, `${keys.get(month)} ${invoice.number}:${invoice.issuedAt}:${invoice.status === 'void'}`);
  }
  return [...keys].map(([{ start, end }, key]) => ({ start, end, key }));
}

const known = new WeakMap<Coverage, PastMonth[]>();

/** The saved months that are still valid, in order of time. */
export function pastMonths(coverage: Coverage): PastMonth[] {
  if (!known.has(coverage)) {
    const saved = new Map(coverage.state.summed?.index.pastBilling().map((month) => [month.key, month]));
    known.set(coverage, saved.size > 0 ? keyedMonths(coverage).flatMap(({ key }) => saved.get(key) ?? []) : []);
  }
  return known.get(coverage) as PastMonth[];
}

/** False only where the index shows that an invoice's hours are as they were billed. */
export function mayDiffer(coverage: Coverage, { days, number }: Invoice): boolean {
  const span = hull(days);
  if (!span) return false;
  const months = touching(pastMonths(coverage), span);
  return subtract(span, months).length > 0 || months.some(({ differing }) => differing.includes(number));
}
