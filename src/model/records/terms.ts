import type { CalendarDate } from '../../base/dates/calendar-date.ts';
import type { Rounding } from '../../base/dates/duration.ts';
import {
  COUNT,
  DATE,
  DECIMAL,
  FLAG,
  list,
  oneOf,
  optional,
  POSITIVE,
  record,
  type Table,
  text,
  UID,
} from './shapes.ts';

/** An exact number as text, such as "1234.50" or "-3". */
export type Decimal = string;

export interface DatedRate {
  /** The first day of the rate; where absent, it applies from the beginning. */
  readonly from?: CalendarDate;
  readonly rate: Decimal;
  /** The day on which the latest rate was set; another rate set on that day replaces it. */
  readonly setOn?: CalendarDate;
}

/** A budget has either `seconds` or `amount`. */
export interface Budget {
  readonly seconds?: number;
  readonly amount?: Decimal;
  /** True if it starts afresh each month. */
  readonly monthly?: boolean;
}

/** The terms that decide the price of a task's day. */
export interface PriceTerms {
  /** The hourly rates, in order of date. */
  readonly rates?: readonly DatedRate[];
  readonly currency?: string;
  /** How each day is rounded; a step of one second turns off a folder's rounding. */
  readonly rounding?: Rounding;
  /** How many seconds after a last message are billed; where absent, all. */
  readonly tail?: number;
  /** The seconds in each month that a retainer covers. */
  readonly included?: number;
}

/** The reasons for which an invoice has no tax. */
export const TAX_GROUNDS = ['reverse-charge', 'exempt', 'outside'] as const;
export type TaxGround = (typeof TAX_GROUNDS)[number];

export const LANGUAGES = ['en', 'de', 'fr', 'es'] as const;
export type Language = (typeof LANGUAGES)[number];

export const PAPER_SIZES = ['a4', 'letter'] as const;
export type PaperSize = (typeof PAPER_SIZES)[number];

/** The terms that decide what an invoice says besides its figures. */
export interface DocumentTerms {
  /** Within how many days an invoice is to be paid. */
  readonly dueDays?: number;
  /** The client's name and address. */
  readonly address?: string;
  /** The client's country, in two letters. */
  readonly country?: string;
  /** The client's VAT id or tax number. */
  readonly vatId?: string;
  readonly note?: string;
  /** Where absent, the PDF is in English with ISO dates. */
  readonly language?: Language;
  readonly paper?: PaperSize;
  /** False leaves the timesheet out of the PDF. */
  readonly timesheet?: boolean;
}

/** Something to bill that is not hours. It is not marked when billed: an invoice's line names it. */
export interface Charge {
  readonly uid: string;
  readonly text: string;
  /** Before tax; a discount is negative. */
  readonly amount: Decimal;
  /** Its task's currency when it was added; if there was none, the one that the task has now applies. */
  readonly currency?: string;
  /** Its day, or the first day of a monthly one. */
  readonly date: CalendarDate;
  readonly monthly?: boolean;
  /** The day on which it was added. */
  readonly addedOn: CalendarDate;
  /** Once a monthly charge has been ended, the days on which it still counts. */
  readonly keptDates?: readonly CalendarDate[];
}

/** The billing terms set on one task or folder. The tasks below inherit each separately, apart from `charges`. */
export interface Terms extends PriceTerms, DocumentTerms {
  readonly budget?: Budget;
  /** The tax rate in per cent, or else reverse-charge, exempt or outside. */
  readonly tax?: Decimal | TaxGround;
  /** Its own charges, in order of date. */
  readonly charges?: readonly Charge[];
}

/** By date, then by text. It is the same on every machine. */
export const inChargeOrder = (a: Charge, b: Charge): number =>
  `${a.date} ${a.text} ${a.uid}` < `${b.date} ${b.text} ${b.uid}` ? -1 : 1;

/** A task with no term and no charge has no `terms` at all. */
export const unlessEmpty = (terms: Terms): Terms | undefined =>
  Object.values(terms).some((each) => each !== undefined) ? terms : undefined;

export const withCharges = (terms: Terms | undefined, charges: readonly Charge[]): Terms | undefined =>
  unlessEmpty({ ...terms, charges: charges.length > 0 ? charges.toSorted(inChargeOrder) : undefined });

export interface DayNote {
  readonly date: CalendarDate;
  readonly text: string;
  /** The agent that wrote the note, which is not shared with other machines until the person takes it over. */
  readonly by?: string;
}

const ROUNDING = record({ step: { shape: POSITIVE }, up: { shape: FLAG } } satisfies Table<Rounding>);

export const PRICE_FIELDS = {
  rates: optional(
    list(
      record({
        from: optional(DATE),
        rate: { shape: DECIMAL },
        setOn: optional(DATE),
      } satisfies Table<DatedRate>),
    ),
  ),
  currency: optional({ is: 'currency' }),
  rounding: optional(ROUNDING),
  tail: optional(COUNT),
  included: optional(COUNT),
} satisfies Table<PriceTerms>;

export const DOCUMENT_FIELDS = {
  dueDays: optional(COUNT),
  address: optional(text('address')),
  country: optional({ is: 'country' }),
  vatId: optional(text()),
  note: optional(text('terms')),
  language: optional(oneOf(LANGUAGES)),
  paper: optional(oneOf(PAPER_SIZES)),
  timesheet: optional(FLAG),
} satisfies Table<DocumentTerms>;

export const TERMS_FIELDS = {
  ...PRICE_FIELDS,
  budget: optional(
    record({
      seconds: optional(POSITIVE),
      amount: optional(DECIMAL),
      monthly: optional(FLAG),
    } satisfies Table<Budget>),
  ),
  tax: optional({ is: 'tax' }),
  ...DOCUMENT_FIELDS,
  charges: optional(
    list(
      record({
        uid: { shape: UID },
        text: { shape: text('charge') },
        amount: { shape: DECIMAL },
        currency: PRICE_FIELDS.currency,
        date: { shape: DATE },
        monthly: optional(FLAG),
        addedOn: { shape: DATE },
        keptDates: optional(list(DATE)),
      } satisfies Table<Charge>),
    ),
  ),
} satisfies Table<Terms>;

export const DAY_NOTE_FIELDS = {
  date: { shape: DATE },
  text: { shape: text('description') },
  by: optional(text()),
} satisfies Table<DayNote>;
