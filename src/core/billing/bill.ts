import type { Bill, Entry } from '../billing-model.ts';
import type { Task } from '../model.ts';
import { listSome, Refusal } from '../refusal.ts';
import type { State } from '../state/state.ts';
import { subtree } from '../tasks/folder.ts';
import { dayOf } from '../time/calendar.ts';
import { dateAt } from '../time/calendar-date.ts';
import type { Range } from '../time/range.ts';
import { type Check, checksOf } from './checks.ts';
import { Ledger } from './ledger.ts';
import { linesOf, netOf } from './lines.ts';
import { percentOf, placesOf, sumOfAmounts } from './money.ts';
import { isBillable, termOf } from './terms.ts';
import { localZone } from './timesheet.ts';
import { adjustmentsFor, daysBeside, entryOf, invoicesAround, uncoveredDays } from './unbilled.ts';

export interface Preview {
  readonly bill: Bill;
  readonly checks: readonly Check[];
}

type Client = Pick<Bill, 'task' | 'title' | 'above' | 'terms' | 'taxRate' | 'address' | 'note'> & {
  readonly currency?: string;
};

/** One that has been removed can still be sent the credit for its time, as its last invoice named it. */
function clientOf(ledger: Ledger, id: number): Client {
  const { state } = ledger;
  const last = state.find(id) ? undefined : ledger.invoices.findLast(({ task }) => task === id);
  if (last) {
    const { task, title, above, taxRate, address, note, currency } = last;
    return { task, title, above, terms: [], taxRate, address, note, currency };
  }
  const task = state.task(id);
  const line = ledger.lineOf(task);
  const priceTerms = ({ id: own, terms: { rates, currency, rounding } = {} }: Task) =>
    (rates ?? currency ?? rounding) ? [{ task: own, rates, currency, rounding }] : [];
  return {
    task: id,
    title: task.title,
    above: line.slice(0, -1).map((folder) => folder.id),
    terms: [...line.slice(0, -1), ...subtree(state, task)].flatMap(priceTerms),
    currency: termOf(line, 'currency'),
    taxRate: termOf(line, 'tax') ?? '0',
    address: termOf(line, 'address'),
    note: termOf(line, 'note'),
  };
}

function onlyOne(values: readonly string[], what: string): string | undefined {
  const distinct = [...new Set(values)];
  if (distinct.length < 2) return distinct[0];
  throw new Refusal(
    'mixed-terms',
    `That time has more than one ${what}: ${listSome(distinct)}.`,
    'An invoice has one. Bill each folder or task by itself.',
  );
}

/** The invoice that a client would get now for the days of a range that are over, and what could make it wrong. */
export function previewOf(state: State, id: number, asked: Range, now: number): Preview {
  const ledger = new Ledger(state, now);
  const client = clientOf(ledger, id);
  const range = { start: asked.start, end: Math.min(asked.end, dayOf(now).start) };
  const { days, besides } = daysBeside(invoicesAround(ledger, id), range);
  const uncovered = uncoveredDays(ledger, id, days);
  const billable = uncovered.filter(({ price }) => isBillable(price));
  const adjustments = adjustmentsFor(ledger, id);
  const currencies = billable.map(({ price }) => price.currency as string);
  const currency = onlyOne(currencies, 'currency') ?? adjustments[0]?.currency ?? client.currency ?? '';
  const taxRates = billable.map(({ task }) => termOf(ledger.lineOf(task), 'tax') ?? '0');
  const taxRate = onlyOne(taxRates, 'rate of tax') ?? client.taxRate;
  const entries: Entry[] = [
    ...billable.map((day) => entryOf(ledger, id, day, day.price)),
    ...adjustments.flatMap(({ currency: own, ...entry }) => (own === currency ? [entry] : [])),
  ];
  const places = placesOf(currency);
  const net = netOf(entries, currency);
  const tax = percentOf(net, taxRate, places);
  const dates = (days.length > 0 ? days : entries).map(({ date }) => date).sort();
  const bill: Bill = {
    ...client,
    from: dates[0] ?? dateAt(asked.start),
    to: dates.at(-1) ?? dateAt(asked.end - 1),
    zone: localZone(),
    days,
    besides: besides.map(({ number }) => number),
    currency,
    taxRate,
    sender: state.settings.sender,
    entries,
    lines: linesOf(entries, currency),
    net,
    tax,
    total: sumOfAmounts([net, tax], places),
  };
  const postponed = adjustments.filter((each) => each.currency !== currency);
  return { bill, checks: checksOf(ledger, { bill, asked, range, uncovered, postponed }) };
}
