import type { Budget, DatedRate, Decimal, PriceTerms, Rounding, Terms } from '../billing-model.ts';
import { optionalText } from '../limits.ts';
import type { CalendarDate, Task } from '../model.ts';
import { BadInput } from '../refusal.ts';
import type { Draft } from '../state/draft.ts';
import type { State } from '../state/state.ts';
import { nameOf } from '../tasks/folder.ts';
import { isZero, placesIn, placesOf, withPlaces } from './money.ts';

/** What is absent stays as it is, and null clears, so that the folder's is inherited again. */
export interface TermsEdit {
  /** A null rate clears the one of that date, or with no date, all of them. */
  readonly rate?: { readonly rate: Decimal | null; readonly from?: CalendarDate };
  readonly currency?: string | null;
  readonly rounding?: Rounding | null;
  readonly budget?: Budget | null;
  readonly tax?: Decimal | null;
  readonly address?: string | null;
  readonly note?: string | null;
}

/** A task and the folders above it, outermost first. */
export const lineOf = (state: State, task: Task): Task[] => [...state.ancestors(task), task];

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

/** `layers` are the terms along a line. Before a task's own first rate, its folder's holds. */
export function priceOn(layers: readonly (PriceTerms | undefined)[], date: CalendarDate): Price {
  let price: Price = {};
  for (const terms of layers) {
    if (!terms) continue;
    price = {
      rate: terms.rates?.findLast(({ from = '' }) => from <= date)?.rate ?? price.rate,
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
    .filter(({ rate }, index, all) => rate !== all[index - 1]?.rate);
}

export const isFree = ({ rate }: Price): boolean => rate !== undefined && isZero(rate);

export const isBillable = (price: Price): price is Price & { rate: Decimal; currency: string } =>
  price.rate !== undefined && price.currency !== undefined && !isFree(price);

function ratesAfter(
  rates: readonly DatedRate[] = [],
  { rate, from }: NonNullable<TermsEdit['rate']>,
): DatedRate[] | undefined {
  const others = rate === null && from === undefined ? [] : rates.filter((each) => each.from !== from);
  const all = rate === null ? others : [...others, { from, rate: withPlaces(rate, 0) }];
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

export function setTerms(draft: Draft, id: number, edit: TermsEdit): Task {
  const task = draft.task(id);
  const old = task.terms ?? {};
  const after = <T>(given: T | null | undefined, kept: T | undefined) =>
    given === undefined ? kept : (given ?? undefined);
  const terms: Terms = {
    ...old,
    rates: edit.rate ? ratesAfter(old.rates, edit.rate) : old.rates,
    currency: after(edit.currency, old.currency),
    rounding: after(edit.rounding, old.rounding),
    budget: after(edit.budget, old.budget),
    tax: after(edit.tax && withPlaces(edit.tax, 0), old.tax),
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
