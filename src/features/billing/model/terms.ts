import type { CalendarDate } from '../../../base/dates/calendar-date.ts';
import { dateAt } from '../../../base/dates/calendar-date.ts';
import type { Rounding } from '../../../base/dates/duration.ts';
import { BadInput } from '../../../base/errors/refusal.ts';
import type { Bill, Retainer } from '../../../model/records/invoice.ts';
import type { Task } from '../../../model/records/task.ts';
import type { Charge, DatedRate, Decimal, TaxGround, Terms } from '../../../model/records/terms.ts';
import { TAX_GROUNDS, unlessEmpty } from '../../../model/records/terms.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { requirePerson } from '../../../model/state/person.ts';
import type { State } from '../../../model/state/state.ts';
import { nameOf } from '../../../model/tasks/folder.ts';
import { isPending } from './charge-dates.ts';
import { isZero, placesIn, placesOf, withPlaces } from './money.ts';

/** The terms that have one value each. */
export type TermName = Exclude<keyof Terms, 'rates' | 'charges'>;

/** What is absent stays as it is. Null clears a term, so that the folder's is inherited again. */
export type TermsEdit = { readonly [K in TermName]?: Terms[K] | null } & {
  /** A null rate clears the one of that date, or with no date, all of them. A null date is the beginning. */
  readonly rate?: { readonly rate: Decimal | null; readonly from?: CalendarDate | null };
};

/** A task and the folders above it, outermost first. */
export const branchOf = (state: State, task: Task): Task[] => [...state.ancestors(task), task];

export const tasksWithTerms = (state: State): Task[] =>
  state.select(
    ({ terms }) => terms !== undefined,
    ({ hasTerms }) => hasTerms,
  );

/** The nearest task of a branch that sets a term. */
export const setterOf = (branch: readonly Task[], name: keyof Terms): Task | undefined =>
  branch.findLast(({ terms }) => terms?.[name] !== undefined);

export const termOf = <K extends keyof Terms>(branch: readonly Task[], name: K): Terms[K] =>
  setterOf(branch, name)?.terms?.[name];

export const isTaxGround = (tax: string): tax is TaxGround => TAX_GROUNDS.some((ground) => ground === tax);

/** An invoice's tax, as the term has it. */
export const taxOf = ({ taxGround, taxRate }: Pick<Bill, 'taxGround' | 'taxRate'>): string => taxGround ?? taxRate;

/** The terms that hold for one task on one day. */
export interface Price {
  readonly rate?: Decimal;
  readonly currency?: string;
  readonly rounding?: Rounding;
  readonly tail?: number;
  readonly retainer?: Retainer;
}

/**
 * Until a task's own first rate begins, its folder's holds, unless that is in another currency. A client with an
 * address of its own has the included hours that it inherits to itself.
 */
export function priceFor(branch: readonly Pick<Task, 'id' | 'terms'>[], date: CalendarDate): Price {
  let price: Price = {};
  for (const { id, terms } of branch) {
    if (!terms) continue;
    const isSameMoney = !terms.currency || !price.currency || terms.currency === price.currency;
    const included = terms.included ?? (terms.address ? price.retainer?.seconds : undefined);
    price = {
      rate: terms.rates?.findLast(({ from = '' }) => from <= date)?.rate ?? (isSameMoney ? price.rate : undefined),
      currency: terms.currency ?? price.currency,
      rounding: terms.rounding ?? price.rounding,
      tail: terms.tail ?? price.tail,
      retainer: included === undefined ? price.retainer : included > 0 ? { task: id, seconds: included } : undefined,
    };
  }
  return price;
}

/** The rates that hold for the last task of a branch, its folders' among them. */
export function ratesOf(branch: readonly Task[]): DatedRate[] {
  const dates = [...new Set(branch.flatMap(({ terms }) => terms?.rates?.map(({ from = '' }) => from) ?? []))].sort();
  return dates
    .map((date) => ({ from: date || undefined, rate: priceFor(branch, date).rate as Decimal }))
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
export function requireMinorUnits(
  amount: Decimal | null | undefined,
  currency: string | undefined,
  isKept = false,
): void {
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

/** The task's terms without the rates that a change of currency makes meaningless. Refuses if any would be left. */
function termsInCurrency(draft: Draft, task: Task, edit: TermsEdit): Terms {
  const before = termOf(branchOf(draft, task), 'currency');
  const after = edit.currency === null ? termOf(draft.ancestors(task), 'currency') : (edit.currency ?? before);
  if (!before || !after || before === after) return task.terms ?? {};
  const affected = tasksWithTerms(draft).filter(
    (each) => branchOf(draft, each).findLast((one) => one.id === task.id || one.terms?.currency)?.id === task.id,
  );
  const isInOldCurrency = (charge: Charge) => (charge.currency ?? before) === before && isPending(draft, charge);
  const charged = affected.find((each) => each.terms?.charges?.some(isInOldCurrency));
  if (charged)
    throw new BadInput(
      'bad-currency',
      `${nameOf(charged)} has a charge in ${before} that is still to be billed.`,
      'Bill it or remove it first.',
    );
  const priced = affected.filter((each) => each.terms?.rates?.some(({ rate }) => !isZero(rate)));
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
  const { rate, ...others } = edit;
  const given = Object.entries(others).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, value ?? undefined]],
  );
  const terms: Terms = {
    ...old,
    ...Object.fromEntries(given),
    rates: rate ? ratesAfter(old.rates, rate, dateAt(draft.now)) : old.rates,
  };
  const changed = { ...task, terms: unlessEmpty(terms) };
  const currency = termOf(branchOf(draft, changed), 'currency');
  const kept = edit.currency ? (terms.rates ?? []).map((each) => each.rate) : [];
  for (const amount of [edit.rate?.rate, edit.budget?.amount]) requireMinorUnits(amount, currency);
  for (const amount of kept) requireMinorUnits(amount, currency, true);
  draft.putIfDifferent(changed);
  draft.label = `a change to the terms of ${nameOf(task)}`;
  return draft.task(id);
}
