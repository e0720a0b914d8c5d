import type {
  Budget,
  CreditNote,
  DatedRange,
  DatedRate,
  DayNote,
  Entry,
  Invoice,
  InvoiceLine,
  PriceTerms,
  Rounding,
  Terms,
} from './billing.ts';
import { INVOICE_STATUSES } from './billing.ts';
import {
  COUNT,
  DATE,
  DECIMAL,
  FLAG,
  INSTANT,
  INTEGER,
  list,
  oneOf,
  POSITIVE,
  record,
  type Table,
  text,
} from './shapes.ts';

const ROUNDING = record({ step: { shape: POSITIVE }, up: { shape: FLAG } } satisfies Table<Rounding>);

const PRICE_FIELDS = {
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
  address: { shape: text('address'), unset: 'absent' },
  note: { shape: text('terms'), unset: 'absent' },
} satisfies Table<Terms>;

export const DAY_NOTE_FIELDS = {
  date: { shape: DATE },
  text: { shape: text('description') },
  by: { shape: text(), unset: 'absent' },
} satisfies Table<DayNote>;

/** Built when it is asked for, which a hook never does. */
export function invoiceFields(): Table<Invoice> {
  const day = { date: { shape: DATE }, start: { shape: INSTANT }, end: { shape: INSTANT } } satisfies Table<DatedRange>;
  const ofTask = {
    task: { shape: POSITIVE },
    title: { shape: text() },
    folders: { shape: list(text()) },
    rate: { shape: DECIMAL },
    adjusts: { shape: text(), unset: 'absent' },
  } as const;
  const entry = {
    ...day,
    ...ofTask,
    work: { shape: POSITIVE },
    startTime: { shape: text() },
    endTime: { shape: text() },
    seconds: { shape: INTEGER },
    exactSeconds: { shape: INTEGER },
    otherSeconds: { shape: COUNT },
    description: { shape: text() },
    link: { shape: text(), unset: 'absent' },
    rounding: PRICE_FIELDS.rounding,
  } satisfies Table<Entry>;
  const line = {
    ...ofTask,
    from: { shape: DATE },
    to: { shape: DATE },
    hours: { shape: DECIMAL },
    amount: { shape: DECIMAL },
  } satisfies Table<InvoiceLine>;
  return {
    id: { shape: POSITIVE },
    number: { shape: text() },
    rev: { shape: COUNT },
    status: { shape: oneOf(INVOICE_STATUSES) },
    issuedAt: { shape: INSTANT },
    date: { shape: DATE },
    paidOn: { shape: DATE, unset: 'absent' },
    creditNote: {
      shape: record({ number: { shape: text() }, date: { shape: DATE } } satisfies Table<CreditNote>),
      unset: 'absent',
    },
    font: { shape: text(), unset: 'absent' },
    task: { shape: POSITIVE },
    title: { shape: text() },
    above: { shape: list(POSITIVE) },
    from: { shape: DATE },
    to: { shape: DATE },
    zone: { shape: text() },
    days: { shape: list(record(day)) },
    besides: { shape: list(text()) },
    terms: { shape: list(record({ task: { shape: POSITIVE }, ...PRICE_FIELDS })) },
    currency: { shape: { is: 'currency' } },
    taxRate: { shape: DECIMAL },
    sender: { shape: text(), unset: 'absent' },
    address: { shape: text(), unset: 'absent' },
    note: { shape: text(), unset: 'absent' },
    entries: { shape: list(record(entry)) },
    lines: { shape: list(record(line)) },
    net: { shape: DECIMAL },
    tax: { shape: DECIMAL },
    total: { shape: DECIMAL },
  };
}
