import type { CalendarDate } from '../../base/dates/calendar-date.ts';
import type { Rounding } from '../../base/dates/duration.ts';
import { COUNT, DATE, DECIMAL, FLAG, list, optional, POSITIVE, record, type Table, text } from './shapes.ts';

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
}

/** The billing terms set on one task or folder. Each field is inherited separately by the tasks below. */
export interface Terms extends PriceTerms {
  readonly budget?: Budget;
  /** The tax rate, in per cent. */
  readonly tax?: Decimal;
  /** Within how many days an invoice is to be paid. */
  readonly dueDays?: number;
  readonly address?: string;
  readonly note?: string;
}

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
} satisfies Table<PriceTerms>;

export const TERMS_FIELDS = {
  ...PRICE_FIELDS,
  budget: optional(
    record({
      seconds: optional(POSITIVE),
      amount: optional(DECIMAL),
      monthly: optional(FLAG),
    } satisfies Table<Budget>),
  ),
  tax: optional(DECIMAL),
  dueDays: optional(COUNT),
  address: optional(text('address')),
  note: optional(text('terms')),
} satisfies Table<Terms>;

export const DAY_NOTE_FIELDS = {
  date: { shape: DATE },
  text: { shape: text('description') },
  by: optional(text()),
} satisfies Table<DayNote>;
