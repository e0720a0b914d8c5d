import { dayOf, monthOf, wholeDays } from '../../../base/dates/calendar.ts';
import type { CalendarDate } from '../../../base/dates/calendar-date.ts';
import { dateAt } from '../../../base/dates/calendar-date.ts';
import { listSome, Refusal } from '../../../base/errors/refusal.ts';
import type { Range } from '../../../base/range.ts';
import { hull } from '../../../base/range.ts';
import type { Bill, Invoice, InvoiceLine } from '../../../model/records/invoice.ts';
import { optionalText } from '../../../model/records/limits.ts';
import type { Task } from '../../../model/records/task.ts';
import type { DocumentTerms } from '../../../model/records/terms.ts';
import { DOCUMENT_FIELDS, unlessEmpty } from '../../../model/records/terms.ts';
import type { State } from '../../../model/state/state.ts';
import { nameOf } from '../../../model/tasks/folder.ts';
import type { DatedCharge } from './charge-coverage.ts';
import { chargeCoverageOf, lineOfCharge } from './charge-coverage.ts';
import { type Check, checksOf, type Surroundings } from './checks.ts';
import { Coverage } from './coverage.ts';
import { linesOf } from './lines.ts';
import { isNegative, percentOf, placesOf, sumOfAmounts } from './money.ts';
import { withIncluded } from './retainer.ts';
import type { TaskDay } from './task-days.ts';
import { isBillable, isTaxGround, tasksWithTerms, taxOf, termOf } from './terms.ts';
import { localZone } from './timesheet.ts';
import { adjustmentsFor, daysBeside, entryOf, invoicesAround, shortfallIn, uncoveredDays } from './unbilled.ts';

export interface Preview {
  readonly bill: Bill;
  readonly checks: readonly Check[];
  /** How much of its time came after a last message, before rounding. */
  readonly tailSeconds: number;
}

export interface PreviewOptions extends Surroundings {
  readonly reference?: string;
}

type Client = Pick<Bill, 'task' | 'title' | 'above' | 'terms'> & DocumentTerms;

const documentTerms = (termNamed: (name: keyof DocumentTerms) => unknown): DocumentTerms =>
  Object.fromEntries(Object.keys(DOCUMENT_FIELDS).map((name) => [name, termNamed(name as keyof DocumentTerms)]));

/** A task's own price terms, as an invoice keeps them. A client's inherited hours are kept as its own. */
function frozenTerms(coverage: Coverage, task: Task): Bill['terms'] {
  const { rates, currency, rounding, tail, address } = task.terms ?? {};
  const included = address ? termOf(coverage.branchOf(task), 'included') : task.terms?.included;
  const terms = { rates, currency, rounding, tail, included };
  return unlessEmpty(terms) ? [{ task: task.id, ...terms }] : [];
}

/** A client that has been removed is taken from its last invoice, so that it can still be sent a credit. */
function clientOf(coverage: Coverage, id: number): { client: Client; currency?: string; tax?: string } {
  const { state } = coverage;
  const last = state.find(id) ? undefined : coverage.invoices.findLast(({ task }) => task === id);
  if (last) {
    const { title, above, currency } = last;
    return {
      client: { task: id, title, above, terms: [], ...documentTerms((name) => last[name]) },
      currency,
      tax: taxOf(last),
    };
  }
  const task = state.task(id);
  const branch = coverage.branchOf(task);
  const above = branch.slice(0, -1);
  const inside = tasksWithTerms(state).filter((each) => coverage.isWithin(each, id));
  const client = {
    task: id,
    title: task.title,
    above: above.map((folder) => folder.id),
    terms: [...above, ...inside].flatMap((each) => frozenTerms(coverage, each)),
    ...documentTerms((name) => termOf(branch, name)),
  };
  return { client, currency: termOf(branch, 'currency'), tax: termOf(branch, 'tax') };
}

/** `terms` has the term of each day or charge, with its task. */
function onlyOne(what: string, terms: readonly (readonly [string, Task])[]): string | undefined {
  const examples = new Map(terms);
  if (examples.size < 2) return [...examples.keys()][0];
  throw new Refusal(
    'mixed-terms',
    `That invoice would have more than one ${what}: ${listSome([...examples].map(([term, task]) => `${term} on ${nameOf(task)}`))}.`,
    'An invoice has one. Bill each folder or task by itself.',
  );
}

/**
 * Divides a client's unbilled charges. An invoice takes those dated in its days, up to today, and earlier ones whose own
 * days have been invoiced without them.
 */
function chargesFor(coverage: Coverage, client: number, asked: Range): Record<'taken' | 'left', DatedCharge[]> {
  const [first, last] = [dateAt(asked.start), dateAt(Math.min(asked.end - 1, coverage.now))];
  const around = invoicesAround(coverage, client);
  const wasMissed = ({ task, date }: DatedCharge) =>
    around.some((invoice) => invoice.from <= date && date <= invoice.to && coverage.isWithin(task, invoice.task));
  const isTaken = (each: DatedCharge) => each.date <= last && (each.date >= first || wasMissed(each));
  const all = chargeCoverageOf(coverage).unbilled(client);
  // The preview need not mention a monthly charge's later months.
  return {
    taken: all.filter(isTaken),
    left: all.filter((each) => !isTaken(each) && (each.date < first || !each.charge.monthly)),
  };
}

/** Monthly charges come first, then hours, other charges, discounts and adjustments. */
function inPrintedOrder(lines: readonly InvoiceLine[]): InvoiceLine[] {
  const rankOf = ({ adjusts, charge, monthly, amount }: InvoiceLine) =>
    adjusts ? 4 : !charge ? 1 : isNegative(amount) ? 3 : monthly ? 0 : 2;
  return lines.toSorted((a, b) => rankOf(a) - rankOf(b));
}

function tailIn({ timeline }: Coverage, days: readonly TaskDay[]): number {
  const range = hull(days);
  const sums = new Map(
    (range ? timeline.days(wholeDays(range)) : []).map(({ start, tasks }) => [dateAt(start), tasks]),
  );
  return days.reduce((sum, { task, date, seconds, cutSeconds }) => {
    const tail = sums.get(date)?.find(({ id }) => id === task.id)?.sources.tail ?? 0;
    return sum + Math.min(seconds, Math.max(0, tail - cutSeconds));
  }, 0);
}

/** The invoice that a client would get now for the days of a range that are over, and what could make it wrong. */
export function previewOf(
  state: State,
  id: number,
  asked: Range,
  now: number,
  { reference = '', others, unprintableIn }: PreviewOptions = {},
): Preview {
  const coverage = new Coverage(state, now);
  const { client, ...usual } = clientOf(coverage, id);
  const range = { start: asked.start, end: Math.min(asked.end, dayOf(now).start) };
  const wanted = daysBeside(invoicesAround(coverage, id), range);
  const uncovered = uncoveredDays(coverage, id, wanted.days);
  const billable = uncovered.filter(({ price }) => isBillable(price));
  const charges = chargesFor(coverage, id, asked);
  const priced = charges.taken.filter((each) => each.currency);
  const adjustments = adjustmentsFor(coverage, id);
  const firstAdjusted = adjustments[0]?.invoice;
  // An invoice with no hours of its own covers no days, so they stay free for time that is entered later.
  const hasOnlyOthers = billable.length === 0 && adjustments.length + priced.length > 0;
  const { days, besides } = hasOnlyOthers ? { days: [], besides: [] } : wanted;

  const own = [...billable.map(({ task, price }) => ({ task, currency: price.currency })), ...priced];
  const taxes = own.map(({ task }) => [termOf(coverage.branchOf(task), 'tax'), task] as const);
  const currency =
    onlyOne(
      'currency',
      own.map((each) => [each.currency as string, each.task]),
    ) ??
    firstAdjusted?.currency ??
    usual.currency ??
    '';
  const otherTax = firstAdjusted ? taxOf(firstAdjusted) : usual.tax;
  const tax =
    onlyOne(
      'rate of tax',
      taxes.map(([term = '0', task]) => [term, task]),
    ) ??
    otherTax ??
    '0';
  const hasTax = own.length > 0 ? taxes.every(([term]) => term !== undefined) : otherTax !== undefined;

  const fits = (invoice: Invoice) => invoice.currency === currency && taxOf(invoice) === tax;
  const fitting = adjustments.filter(({ invoice }) => fits(invoice));
  const entries = withIncluded(
    coverage,
    id,
    [...billable.map((day) => entryOf(coverage, id, day)), ...fitting.flatMap((each) => each.entries)],
    fits,
  );
  const lines = inPrintedOrder([
    ...linesOf(entries, currency, shortfallIn(coverage)),
    ...priced.map(lineOfCharge),
    ...fitting.flatMap(({ chargeLines }) => chargeLines),
  ]);
  const places = placesOf(currency);
  const net = sumOfAmounts(
    lines.map(({ amount }) => amount),
    places,
  );
  const taxRate = isTaxGround(tax) ? '0' : tax;
  const taxAmount = percentOf(net, taxRate, places);

  const askedDates = [dateAt(asked.start), dateAt(Math.max(asked.start, Math.min(asked.end, monthOf(now).end) - 1))];
  const dates = (
    days.length > 0
      ? days.map(({ date }) => date)
      : lines.length === 0 || priced.some(({ date }) => date >= dateAt(asked.start))
        ? askedDates
        : lines.flatMap(({ from, to }) => [from, to])
  ).sort();
  const { settings } = state;
  const bill: Bill = {
    ...client,
    from: dates[0] as CalendarDate,
    to: dates.at(-1) as CalendarDate,
    zone: localZone(),
    days,
    besides: besides.map(({ number }) => number),
    currency,
    taxRate,
    taxGround: isTaxGround(tax) ? tax : undefined,
    sender: settings.sender,
    senderCountry: settings.country,
    senderVatId: settings.vatId,
    iban: settings.iban,
    reference: optionalText('reference', reference),
    entries,
    lines,
    net,
    tax: taxAmount,
    total: sumOfAmounts([net, taxAmount], places),
  };
  const postponed = adjustments.filter(({ invoice }) => !fits(invoice));
  const subject = { bill, asked, range, uncovered, charges, postponed, hasTax, others, unprintableIn };
  return { bill, checks: checksOf(coverage, subject), tailSeconds: tailIn(coverage, billable) };
}
