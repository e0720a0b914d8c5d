import type { CalendarDate } from '../../base/dates/calendar-date.ts';
import type { Rounding } from '../../base/dates/duration.ts';
import { formatAmount, formatDuration, parseHours, parseRounding, readDuration } from '../../base/dates/duration.ts';
import { parseFirstDay } from '../../base/dates/when.ts';
import { BadInput } from '../../base/errors/refusal.ts';
import { DAY, MINUTE } from '../../base/range.ts';
import { clearable } from '../../base/text/clearable.ts';
import { joined, plural } from '../../base/text/text.ts';
import { parseSwitch } from '../../cli/config.ts';
import { optionalText } from '../../model/records/limits.ts';
import type { Task } from '../../model/records/task.ts';
import type { Budget, DatedRate, Decimal, Terms } from '../../model/records/terms.ts';
import { LANGUAGES, PAPER_SIZES, TAX_GROUNDS } from '../../model/records/terms.ts';
import { formatTax } from './invoice-words.ts';
import type { BudgetUse } from './model/budget.ts';
import { countryOf, taxIdOf } from './model/identifiers.ts';
import { currencyOf, isZero, placesOf, withPlaces } from './model/money.ts';
import type { TermName, TermsEdit } from './model/terms.ts';
import { isTaxGround, priceFor, ratesOf, setterOf, termOf } from './model/terms.ts';
import { formatDecimal, formatMoney, parseAmount } from './money-words.ts';

// A client's terms as people type them and read them. `terms set`, `terms show` and the dashboard's form follow from TERMS.

const NO_ROUNDING: Rounding = { step: 1, up: false };

/** A shell makes a real line break hard to type, so \n stands for one. */
export const withLineBreaks = (text: string): string => text.replace(/\\n|\r\n?/g, '\n');

const UP = /\s*\bup\s*$/i;
const MONTHLY = /\s*(monthly|(a|per|each|\/) ?month)\s*$/i;

function parseBudget(typed: string, isMonthly = MONTHLY.test(typed)): Budget {
  const text = typed.replace(MONTHLY, '');
  const seconds = /[hm:]/i.test(text) ? readDuration(text) : undefined;
  const amount = seconds === undefined ? parseAmount(text, 'a budget', '4000, or for hours, 40h') : undefined;
  if (amount === undefined ? (seconds ?? 0) < MINUTE : isZero(amount))
    throw new BadInput('bad-amount', `A budget of ${text} is nothing.`, 'To have no budget, give none.');
  return { seconds, amount, monthly: isMonthly || undefined };
}

function parseTax(text: string): string {
  const word = text.trim().toLowerCase().replace(/\s+/, '-');
  if (isTaxGround(word)) return word;
  const percent = parseAmount(text.replace(/\s*%\s*$/, ''), 'a rate of tax', `19; or give ${TAX_GROUNDS.join(', ')}`);
  if (Number(percent) <= 100) return withPlaces(percent, 0);
  throw new BadInput('bad-amount', `A tax of ${percent}% is more than the price.`, 'Give it in per cent: 19');
}

function parseChoice<T extends string>(text: string, what: string, choices: readonly T[]): T {
  const choice = choices.find((each) => each === text.trim().toLowerCase());
  if (choice) return choice;
  throw new BadInput('usage', `"${text}" is not ${what}.`, `Pick one of these: ${choices.join(', ')}`);
}

/** No window is longer than a day, so a day's tail is all of it. */
const parseTail = (text: string) => (/^\s*all\s*$/i.test(text) ? DAY : Math.min(DAY, parseHours(text)));

/** Keeps the seconds, which `formatAmount` drops. */
const exactDuration = (seconds: number) =>
  joined(' ', formatAmount(seconds), seconds % MINUTE > 0 && `${seconds % MINUTE}s`);

function parseDueDays(text: string): number {
  const [, days] = /^\s*(\d{1,3})\s*(d|days?)?\s*$/i.exec(text) ?? [];
  if (days !== undefined) return Number(days);
  throw new BadInput('usage', `"${text}" is not a number of days.`, 'For example: 14');
}

/** A task's terms, as read for showing them. */
export interface TermsView {
  /** The task and the folders above it. */
  readonly branch: readonly Task[];
  readonly today: CalendarDate;
  /** How much of its budget is used. */
  readonly budgetUse?: BudgetUse;
}

/** As typed, by the options' names in camel case. A flag is true, and any other value is text. */
export type TypedTerms = Readonly<Record<string, string | boolean | undefined>>;

interface TermOptions {
  /** The option and its value, such as "--tax <percent>". */
  readonly flags: string;
  readonly help: string;
  /** An option that can only be given together with this one. */
  readonly companion?: readonly [flags: string, help: string];
  /** Its label in the form, and what the field shows while it is empty. */
  readonly label: string;
  readonly example: string;
  readonly hasLines?: boolean;
  /** Words that the form completes. */
  readonly choices?: readonly string[];
  /** The form shows it only on request, or once it is set. */
  readonly isRare?: boolean;
  /** Its label in `terms show`, if that is not the option's name. */
  readonly word?: string;
}

export interface Term extends TermOptions {
  /** The field that stores it. */
  readonly name: keyof Terms;
  /** Its key in `TypedTerms`. */
  readonly key: string;
  parse(typed: TypedTerms, now: number): TermsEdit;
  /** The value that holds for a task, as it would be typed. */
  typed(view: TermsView): string | undefined;
  /** The same for `terms show`, in words and as JSON. */
  words(view: TermsView): string | undefined;
  json(view: TermsView): object;
}

const optionName = (flags: string) => flags.slice(2).replace(/ .*/, '');

/** The name under which commander hands over an option. */
export const optionKey = (flags: string): string =>
  optionName(flags).replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());

export const wordFor = ({ word, flags }: Term): string => word ?? optionName(flags);

const textIn = (typed: TypedTerms, key: string) => (typeof typed[key] === 'string' ? typed[key] : undefined);

type ValueOf<K extends TermName> = NonNullable<Terms[K]>;

/** By default a value is typed, worded and put in JSON as it is stored. "none", or nothing at all, clears it. */
function term<K extends TermName>(
  name: K,
  {
    parse,
    typed = String,
    words = typed,
    json = (value) => ({ [name]: value ?? null }),
    ...options
  }: TermOptions & {
    parse(text: string, typed: TypedTerms): Terms[K];
    typed?(value: ValueOf<K>): string;
    words?(value: ValueOf<K>, view: TermsView): string | undefined;
    json?(value: Terms[K], view: TermsView): object;
  },
): Term {
  const key = optionKey(options.flags);
  const ifSet = (use: (value: ValueOf<K>, view: TermsView) => string | undefined) => (view: TermsView) => {
    const value = termOf(view.branch, name);
    return value === undefined ? undefined : use(value as ValueOf<K>, view);
  };
  return {
    ...options,
    name,
    key,
    parse: (all) => ({ [name]: clearable(textIn(all, key), (text) => parse(text, all)) }),
    typed: ifSet((value) => typed(value)),
    words: ifSet((value, view) => words(value, view)),
    json: (view) => json(termOf(view.branch, name), view),
  };
}

const moneyJson = (amount: Decimal | undefined, currency: string | undefined) =>
  amount === undefined ? null : withPlaces(amount, placesOf(currency));

/** The rate has a history, so it is not a plain term. */
const RATE: Term = {
  name: 'rates',
  key: 'rate',
  flags: '--rate <amount>',
  help: 'for an hour; 0 is not billed',
  companion: [
    '--from <date>',
    'the first day of that rate, or none for the beginning; a first rate holds from the beginning, a later one from today',
  ],
  label: 'Rate',
  example: 'for an hour, such as 95',
  parse(typed, now) {
    const rate = clearable(textIn(typed, 'rate'), (text) => parseAmount(text, 'a rate', '95 or 95.50'));
    const from = clearable(textIn(typed, 'from'), (text) => parseFirstDay(text, now));
    return { rate: rate === undefined ? undefined : { rate, from } };
  },
  typed: ({ branch, today }) => priceFor(branch, today).rate ?? ratesOf(branch)[0]?.rate,
  words: ({ branch }) =>
    ratesOf(branch)
      .map((each) => formatRate(each, termOf(branch, 'currency')))
      .join('; '),
  json({ branch, today }) {
    const { rate, currency } = priceFor(branch, today);
    const rates = ratesOf(branch).map((each) => ({ from: each.from ?? null, rate: moneyJson(each.rate, currency) }));
    return { rate: moneyJson(rate, currency), rates };
  },
};

const BUDGET_NOTES = { fine: '', warning: '; nearly used up', over: '; over it' };

export const TERMS: readonly Term[] = [
  RATE,
  term('currency', {
    flags: '--currency <code>',
    help: 'such as EUR',
    label: 'Currency',
    example: 'such as EUR',
    parse: currencyOf,
  }),
  term('rounding', {
    flags: '--round <step>',
    help: "round each task's day to the nearest step; off stops a folder's rounding",
    companion: ['--up', 'round upward'],
    label: 'Round',
    word: 'rounding',
    example: 'such as 15m, or 15m up',
    isRare: true,
    parse: (text, { up }) =>
      /^\s*(0m?|off)\s*$/i.test(text) ? NO_ROUNDING : parseRounding(text.replace(UP, ''), up === true || UP.test(text)),
    typed: ({ step, up }) => (step < MINUTE ? 'off' : joined(' ', `${step / MINUTE}m`, up && 'up')),
    words: ({ step, up }) =>
      step < MINUTE ? 'none' : `${up ? 'up to a multiple of' : 'to the nearest'} ${formatAmount(step)}`,
    json: (rounding) => ({ rounding: rounding ? { stepSeconds: rounding.step, up: rounding.up } : null }),
  }),
  term('tail', {
    flags: '--tail <duration>',
    help: 'how much of the time after a last message is billed; all by default',
    label: 'Tail',
    example: 'all, or such as 5m',
    isRare: true,
    parse: parseTail,
    typed: (seconds) => (seconds >= DAY ? 'all' : exactDuration(seconds)),
    json: (seconds = DAY) => ({ tailSeconds: seconds >= DAY ? null : seconds }),
  }),
  term('included', {
    flags: '--included <hours>',
    help: 'the hours in each month that a retainer covers, such as 25h',
    label: 'Included',
    example: 'each month, such as 25h',
    isRare: true,
    parse: parseHours,
    typed: exactDuration,
    words: (seconds) => `${exactDuration(seconds)} a month`,
    json: (seconds) => ({ includedSeconds: seconds ?? null }),
  }),
  term('budget', {
    flags: '--budget <limit>',
    help: 'hours such as 40h, or money such as 4000',
    companion: ['--monthly', 'the budget is for each month'],
    label: 'Budget',
    example: '4000, or 40h monthly',
    isRare: true,
    parse: (text, { monthly }) => parseBudget(text, monthly === true || undefined),
    typed: ({ seconds, amount, monthly }) =>
      joined(' ', seconds ? formatAmount(seconds) : amount, monthly && 'monthly'),
    words: (_, { budgetUse: use }) => use && formatBudget(use) + BUDGET_NOTES[use.level],
    json: (_, { branch, budgetUse: use }) => ({
      budget: use
        ? {
            task: setterOf(branch, 'budget')?.id,
            seconds: use.budget.seconds ?? null,
            amount: moneyJson(use.budget.amount, use.currency),
            monthly: use.budget.monthly ?? false,
            usedSeconds: use.seconds,
            usedAmount: use.amount ?? null,
          }
        : null,
    }),
  }),
  term('tax', {
    flags: '--tax <percent>',
    help: `such as 19; or ${TAX_GROUNDS.join(', ')}`,
    label: 'Tax',
    example: 'such as 19, or exempt',
    choices: TAX_GROUNDS,
    parse: parseTax,
    words: formatTax,
  }),
  term('dueDays', {
    flags: '--due-days <days>',
    help: 'within how many days an invoice is to be paid',
    label: 'Due days',
    word: 'due',
    example: 'such as 14',
    parse: parseDueDays,
    words: (days) => `in ${plural(days, 'day')}`,
  }),
  term('address', {
    flags: '--address <text>',
    help: String.raw`the client's name and address; \n starts a line`,
    label: 'Address',
    example: "the client's",
    hasLines: true,
    parse: (text) => optionalText('address', withLineBreaks(text)),
  }),
  term('country', {
    flags: '--country <code>',
    help: "the client's, such as FR",
    label: 'Country',
    example: 'such as FR',
    parse: countryOf,
  }),
  term('vatId', {
    flags: '--vat-id <id>',
    help: "the client's VAT id or tax number",
    label: 'VAT id',
    example: "the client's",
    isRare: true,
    parse: taxIdOf,
  }),
  term('language', {
    flags: '--language <code>',
    help: `of its PDFs: ${LANGUAGES.join(', ')}`,
    label: 'Language',
    example: LANGUAGES.join(', '),
    isRare: true,
    parse: (text) => parseChoice(text, 'a language of invoices', LANGUAGES),
  }),
  term('paper', {
    flags: '--paper <size>',
    help: PAPER_SIZES.join(' or '),
    label: 'Paper',
    example: PAPER_SIZES.join(' or '),
    isRare: true,
    parse: (text) => parseChoice(text, 'a size of paper', PAPER_SIZES),
  }),
  term('timesheet', {
    flags: '--timesheet <on|off>',
    help: "whether an invoice's PDF ends with its timesheet; on by default",
    label: 'Timesheet',
    example: 'on or off',
    isRare: true,
    parse: parseSwitch,
    typed: (isOn) => (isOn ? 'on' : 'off'),
    json: (timesheet = true) => ({ timesheet }),
  }),
  term('note', {
    flags: '--note <text>',
    help: 'printed on each invoice',
    label: 'Note',
    example: 'printed on each invoice',
    hasLines: true,
    isRare: true,
    parse: (text) => optionalText('terms', withLineBreaks(text)),
  }),
];

export const parseTerms = (typed: TypedTerms, now: number): TermsEdit =>
  Object.assign({}, ...TERMS.map((each) => each.parse(typed, now)));

export const formatRate = ({ rate, from }: DatedRate, currency: string | undefined): string =>
  joined(
    ' ',
    isZero(rate) ? 'not billed' : `${formatMoney(withPlaces(rate, placesOf(currency)), currency)} an hour`,
    from && `from ${from}`,
  );

/** Such as "33h 20m of 40h this month (83%)". */
export function formatBudget({ budget, seconds, amount = '0', currency, share }: BudgetUse): string {
  const use = budget.seconds
    ? `${formatDuration(seconds)} of ${formatAmount(budget.seconds)}`
    : `${formatDecimal(amount)} of ${formatMoney(withPlaces(budget.amount ?? '0', placesOf(currency)), currency)}`;
  return joined(' ', use, budget.monthly && 'this month', `(${formatShare(share)})`);
}

/** It is rounded down, so that 80% and 100% are shown only once they are reached. */
export const formatShare = (share: number): string => `${Math.floor(share * 100 + 1e-9)}%`;
