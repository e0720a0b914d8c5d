import { dayOf } from '../../../base/dates/calendar.ts';
import { dateAt } from '../../../base/dates/calendar-date.ts';
import { listSome, Refusal } from '../../../base/errors/refusal.ts';
import type { Range } from '../../../base/range.ts';
import type { Bill, Entry } from '../../../model/records/invoice.ts';
import type { Task } from '../../../model/records/task.ts';
import type { State } from '../../../model/state/state.ts';
import { nameOf } from '../../../model/tasks/folder.ts';
import { type Check, checksOf, type Surroundings } from './checks.ts';
import { Ledger } from './ledger.ts';
import { linesOf } from './lines.ts';
import { percentOf, placesOf, sumOfAmounts } from './money.ts';
import { isBillable, tasksWithTerms, termOf } from './terms.ts';
import { localZone } from './timesheet.ts';
import {
  type Adjustment,
  adjustmentsFor,
  daysBeside,
  entryOf,
  invoicesAround,
  type PricedDay,
  uncoveredDays,
} from './unbilled.ts';

export interface Preview {
  readonly bill: Bill;
  readonly checks: readonly Check[];
}

type Client = Pick<Bill, 'task' | 'title' | 'above' | 'terms' | 'taxRate' | 'address' | 'note'> & {
  readonly currency?: string;
  readonly hasTax: boolean;
};

/** One that has been removed can still be sent the credit for its time, as its last invoice named it. */
function clientOf(ledger: Ledger, id: number): Client {
  const { state } = ledger;
  const last = state.find(id) ? undefined : ledger.invoices.findLast(({ task }) => task === id);
  if (last) {
    const { task, title, above, taxRate, address, note, currency } = last;
    return { task, title, above, terms: [], taxRate, address, note, currency, hasTax: true };
  }
  const task = state.task(id);
  const line = ledger.lineOf(task);
  const priceTerms = ({ id: own, terms: { rates, currency, rounding } = {} }: Task) =>
    (rates ?? currency ?? rounding) ? [{ task: own, rates, currency, rounding }] : [];
  return {
    task: id,
    title: task.title,
    above: line.slice(0, -1).map((folder) => folder.id),
    terms: [...line.slice(0, -1), ...tasksWithTerms(state).filter((each) => ledger.isWithin(each, id))].flatMap(
      priceTerms,
    ),
    currency: termOf(line, 'currency'),
    taxRate: termOf(line, 'tax') ?? '0',
    hasTax: termOf(line, 'tax') !== undefined,
    address: termOf(line, 'address'),
    note: termOf(line, 'note'),
  };
}

function onlyOne(days: readonly PricedDay[], what: string, termOn: (day: PricedDay) => string): string | undefined {
  const examples = new Map(days.map((day) => [termOn(day), day.task]));
  if (examples.size < 2) return [...examples.keys()][0];
  throw new Refusal(
    'mixed-terms',
    `That time has more than one ${what}: ${listSome([...examples].map(([term, task]) => `${term} on ${nameOf(task)}`))}.`,
    'An invoice has one. Bill each folder or task by itself.',
  );
}

/** The invoice that a client would get now for the days of a range that are over, and what could make it wrong. */
export function previewOf(
  state: State,
  id: number,
  asked: Range,
  now: number,
  surroundings: Surroundings = {},
): Preview {
  const ledger = new Ledger(state, now);
  const client = clientOf(ledger, id);
  const range = { start: asked.start, end: Math.min(asked.end, dayOf(now).start) };
  const wanted = daysBeside(invoicesAround(ledger, id), range);
  const uncovered = uncoveredDays(ledger, id, wanted.days);
  const billable = uncovered.filter(({ price }) => isBillable(price));
  const adjustments = adjustmentsFor(ledger, id);
  // Adjustments that go alone claim no days, which stay free for time that is entered later.
  const { days, besides } = billable.length === 0 && adjustments.length > 0 ? { days: [], besides: [] } : wanted;
  const currency =
    onlyOne(billable, 'currency', ({ price }) => price.currency as string) ??
    adjustments[0]?.currency ??
    client.currency ??
    '';
  const taxRate =
    onlyOne(billable, 'rate of tax', ({ task }) => termOf(ledger.lineOf(task), 'tax') ?? '0') ??
    adjustments[0]?.taxRate ??
    client.taxRate;
  const fits = (each: Adjustment) => each.currency === currency && each.taxRate === taxRate;
  const own = billable.map((day) => entryOf(ledger, id, day, day.price));
  const fitting = adjustments.filter(fits);
  const entries: Entry[] = [
    ...own,
    ...fitting.map(({ currency: _currency, taxRate: _taxRate, carried: _carried, ...entry }) => entry),
  ];
  const places = placesOf(currency);
  const lines = linesOf([...own, ...fitting], currency);
  const net = sumOfAmounts(
    lines.map(({ amount }) => amount),
    places,
  );
  const tax = percentOf(net, taxRate, places);
  const dates = (days.length > 0 ? days : entries).map(({ date }) => date).sort();
  const { hasTax: _, ...subject } = client;
  const bill: Bill = {
    ...subject,
    from: dates[0] ?? dateAt(asked.start),
    to: dates.at(-1) ?? dateAt(asked.end - 1),
    zone: localZone(),
    days,
    besides: besides.map(({ number }) => number),
    currency,
    taxRate,
    sender: state.settings.sender,
    entries,
    lines,
    net,
    tax,
    total: sumOfAmounts([net, tax], places),
  };
  const hasTax =
    billable.length > 0
      ? billable.every(({ task }) => termOf(ledger.lineOf(task), 'tax') !== undefined)
      : adjustments.length > 0 || client.hasTax;
  const postponed = adjustments.filter((each) => !fits(each));
  return { bill, checks: checksOf(ledger, { bill, asked, range, uncovered, postponed, hasTax, ...surroundings }) };
}
