import type { CalendarDate } from '../../base/dates/calendar-date.ts';
import type { Rounding } from '../../base/dates/duration.ts';
import { COUNT, DATE, DECIMAL, FLAG, list, POSITIVE, record, type Table, text } from './shapes.ts';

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
  rates: {
    shape: list(
      record({
        from: { shape: DATE, unset: 'absent' },
        rate: { shape: DECIMAL },
        setOn: { shape: DATE, unset: 'absent' },
      } satisfies Table<DatedRate>),
    ),
    unset: 'absent',
  },
  currency: { shape: { is: 'currency' }, unset: 'absent' },
  rounding: { shape: ROUNDING, unset: 'absent' },
} satisfies Table<PriceTerms>;

export const TERMS_FIELDS = {
  ...PRICE_FIELDS,
  budget: {
    shape: record({
      seconds: { shape: POSITIVE, unset: 'absent' },
      amount: { shape: DECIMAL, unset: 'absent' },
      monthly: { shape: FLAG, unset: 'absent' },
    } satisfies Table<Budget>),
    unset: 'absent',
  },
  tax: { shape: DECIMAL, unset: 'absent' },
  dueDays: { shape: COUNT, unset: 'absent' },
  address: { shape: text('address'), unset: 'absent' },
  note: { shape: text('terms'), unset: 'absent' },
} satisfies Table<Terms>;

export const DAY_NOTE_FIELDS = {
  date: { shape: DATE },
  text: { shape: text('description') },
  by: { shape: text(), unset: 'absent' },
} satisfies Table<DayNote>;
