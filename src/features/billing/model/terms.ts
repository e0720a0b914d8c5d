import type { CalendarDate } from '../../../base/dates/calendar-date.ts';
import { dateAt } from '../../../base/dates/calendar-date.ts';
import type { Rounding } from '../../../base/dates/duration.ts';
import { BadInput } from '../../../base/errors/refusal.ts';
import { optionalText } from '../../../model/records/limits.ts';
import type { Task } from '../../../model/records/task.ts';
import type { Budget, DatedRate, Decimal, PriceTerms, Terms } from '../../../model/records/terms.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { requirePerson } from '../../../model/state/person.ts';
import type { State } from '../../../model/state/state.ts';
import { nameOf } from '../../../model/tasks/folder.ts';
import { isZero, placesIn, placesOf, withPlaces } from './money.ts';

/** What is absent stays as it is, and null clears, so that the folder's is inherited again. */
export interface TermsEdit {
  /** A null rate clears the one of that date, or with no date, all of them. A null date is the beginning. */
  readonly rate?: { readonly rate: Decimal | null; readonly from?: CalendarDate | null };
  readonly currency?: string | null;
  readonly rounding?: Rounding | null;
  readonly budget?: Budget | null;
  readonly tax?: Decimal | null;
  readonly dueDays?: number | null;
  readonly address?: string | null;
  readonly note?: string | null;
}

/** A task and the folders above it, outermost first. */
export const lineOf = (state: State, task: Task): Task[] => [...state.ancestors(task), task];

export const tasksWithTerms = (state: State): Task[] =>
  state.select(
    ({ terms }) => terms !== undefined,
    ({ hasTerms }) => hasTerms,
  );

/** The nearest task of a line that sets a term. */
export const setterOf = (line: readonly Task[], name: keyof Terms): Task | undefined =>
  line.findLast(({ terms }) => terms?.[name] !== undefined);

export const termOf = <K extends keyof Terms>(line: readonly Task[], name: K): Terms[K] =>
  setterOf(line, name)?.terms?.[name];

export interface Price {
  readonly rate?: Decimal;
  readonly currency?: string;
  readonly rounding?: Rounding;
}

/** `layers` are the terms along a line. Before a task's own first rate, its folder's holds, unless that is in another currency. */
export function priceOn(layers: readonly (PriceTerms | undefined)[], date: CalendarDate): Price {
  let price: Price = {};
  for (const terms of layers) {
    if (!terms) continue;
    const isSameMoney = !terms.currency || !price.currency || terms.currency === price.currency;
    price = {
      rate: terms.rates?.findLast(({ from = '' }) => from <= date)?.rate ?? (isSameMoney ? price.rate : undefined),
      currency: terms.currency ?? price.currency,
      rounding: terms.rounding ?? price.rounding,
    };
  }
  return price;
}

export const priceFor = (line: readonly Task[], date: CalendarDate): Price =>
  priceOn(
    line.map(({ terms }) => terms),
    date,
  );

/** The rates that hold for the last task of a line, its folders' among them. */
export function ratesOf(line: readonly Task[]): DatedRate[] {
  const dates = [...new Set(line.flatMap(({ terms }) => terms?.rates?.map(({ from = '' }) => from) ?? []))].sort();
  return dates
    .map((date) => ({ from: date || undefined, rate: priceFor(line, date).rate as Decimal }))
    .filter(({ rate }, index, all) => rate !== undefined && rate !== all[index - 1]?.rate);
}

export const isFree = ({ rate }: Price): boolean => rate !== undefined && isZero(rate);

export const isBillable = (price: Price): price is Price & { rate: Decimal; currency: string } =>
  price.rate !== undefined && price.currency !== undefined && !isFree(price);

/** With no date, a first rate holds from the beginning and a later one from today. One set earlier today is corrected. */
function ratesAfter(
  rates: readonly DatedRate[] = [],
  { rate, from: asked }: NonNullable<TermsEdit['rate']>,
  today: CalendarDate,
): DatedRate[] | undefined {
  const corrected = rates.find(({ setOn }) => setOn === today);
  const usual = corrected ? corrected.from : rates.length > 0 ? today : undefined;
  const from = asked === undefined ? usual : (asked ?? undefined);
  const others = rate === null && asked === undefined ? [] : rates.filter((each) => each.from !== from);
  const all =
    rate === null
      ? others
      : [...others.map(({ setOn: _, ...each }) => each), { from, rate: withPlaces(rate, 0), setOn: today }];
  return all.length > 0 ? all.sort((a, b) => ((a.from ?? '') < (b.from ?? '') ? -1 : 1)) : undefined;
}

/** This is also what catches "4.000" typed for four thousand. */
function requireMinorUnits(amount: Decimal | null | undefined, currency: string | undefined, isKept = false): void {
  const places = placesOf(currency);
  const isWhole = amount && placesIn(amount) <= 2 && placesIn(withPlaces(amount, 0)) === 0;
  if (!amount || isWhole || placesIn(amount) <= places) return;
  throw new BadInput(
    'bad-amount',
    `${amount} has more than the ${places} decimal places of ${currency ?? 'most currencies'}.`,
    isKept
      ? 'That is the rate that it has now. Give a new rate with the currency.'
      : 'Write it with no separator of thousands, and to the smallest coin.',
  );
}

/** A rate is a number in one currency, so none outlives a change to another. */
function termsInCurrency(draft: Draft, task: Task, edit: TermsEdit): Terms {
  const before = termOf(lineOf(draft, task), 'currency');
  const after = edit.currency === null ? termOf(draft.ancestors(task), 'currency') : (edit.currency ?? before);
  if (!before || !after || before === after) return task.terms ?? {};
  const priced = tasksWithTerms(draft).filter((each) => {
    const line = lineOf(draft, each);
    const setter = line.findLast((one) => one.id === task.id || one.terms?.currency);
    return setter?.id === task.id && each.terms?.rates?.some(({ rate }) => !isZero(rate));
  });
  const [stranded] = priced.filter((each) => each.id !== task.id || !edit.rate);
  if (stranded)
    throw new BadInput(
      'bad-currency',
      `${nameOf(stranded)} has a rate in ${before}, which is no rate in ${after}.`,
      stranded.id === task.id ? 'Give the new rate with the currency.' : 'Clear that rate, or set its currency, first.',
    );
  return { ...task.terms, rates: undefined };
}

export function setTerms(draft: Draft, id: number, edit: TermsEdit): Task {
  requirePerson(draft, 'change terms');
  const task = draft.task(id);
  const old = termsInCurrency(draft, task, edit);
  const after = <T>(given: T | null | undefined, kept: T | undefined) =>
    given === undefined ? kept : (given ?? undefined);
  const terms: Terms = {
    ...old,
    rates: edit.rate ? ratesAfter(old.rates, edit.rate, dateAt(draft.now)) : old.rates,
    currency: after(edit.currency, old.currency),
    rounding: after(edit.rounding, old.rounding),
    budget: after(edit.budget, old.budget),
    tax: after(edit.tax && withPlaces(edit.tax, 0), old.tax),
    dueDays: after(edit.dueDays, old.dueDays),
    address: optionalText('address', after(edit.address, old.address) ?? ''),
    note: optionalText('terms', after(edit.note, old.note) ?? ''),
  };
  const changed = { ...task, terms: Object.values(terms).some((each) => each !== undefined) ? terms : undefined };
  const currency = termOf(lineOf(draft, changed), 'currency');
  const kept = edit.currency ? (terms.rates ?? []).map(({ rate }) => rate) : [];
  for (const amount of [edit.rate?.rate, edit.budget?.amount]) requireMinorUnits(amount, currency);
  for (const amount of kept) requireMinorUnits(amount, currency, true);
  draft.putIfDifferent(changed);
  draft.label = `a change to the terms of ${nameOf(task)}`;
  return draft.task(id);
}
