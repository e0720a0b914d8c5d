import { hashOf } from '../../../base/hash.ts';
import { hull, type Range, subtract, touching } from '../../../base/range.ts';
import type { Invoice } from '../../../model/records/invoice.ts';
import type { PastMonth } from '../../../model/records/sums.ts';
import type { Ledger } from './ledger.ts';
import { tasksWithTerms } from './terms.ts';

// What each finished month leaves to be billed is kept in the index, so that a preview need not read years of tasks.
// An entry counts only while its key holds, and the key names all that the entry was worked out from.

/** The months that the index of sums has whole, each with the key that its entry must have. */
export function keyedMonths({ state, timeline, invoices }: Ledger): (Range & { readonly key: string })[] {
  const months = timeline.summedMonths();
  const terms = hashOf(JSON.stringify(tasksWithTerms(state).map(({ id, parent, terms: own }) => [id, parent, own])));
  const keys = new Map(months.map((month) => [month, `${month.file} ${terms}`]));
  const byNumber = new Map(invoices.map((invoice) => [invoice.number, invoice]));
  for (const invoice of invoices) {
    const adjusted = new Set(invoice.lines.flatMap(({ adjusts = '' }) => byNumber.get(adjusts) ?? []));
    for (const { days } of [invoice, ...adjusted])
      for (const month of days[0] ? touching(months, hull(days) as Range) : [])
        keys.set(month, `${keys.get(month)} ${invoice.number}:${invoice.issuedAt}:${invoice.status === 'void'}`);
  }
  return [...keys].map(([{ start, end }, key]) => ({ start, end, key }));
}

const known = new WeakMap<Ledger, PastMonth[]>();

/** The entries that still hold, in order of time. */
export function pastMonths(ledger: Ledger): PastMonth[] {
  if (!known.has(ledger)) {
    const saved = new Map(ledger.state.summed?.index.pastBilling().map((month) => [month.key, month]));
    known.set(ledger, saved.size > 0 ? keyedMonths(ledger).flatMap(({ key }) => saved.get(key) ?? []) : []);
  }
  return known.get(ledger) as PastMonth[];
}

/** False only where the index shows that an invoice's hours are as they were billed. */
export function mayDiffer(ledger: Ledger, { days, number }: Invoice): boolean {
  const span = hull(days);
  if (!span) return false;
  const months = touching(pastMonths(ledger), span);
  return subtract(span, months).length > 0 || months.some(({ differing }) => differing.includes(number));
}
