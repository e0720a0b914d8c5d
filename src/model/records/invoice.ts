import type { CalendarDate } from '../../base/dates/calendar-date.ts';
import type { Rounding } from '../../base/dates/duration.ts';
import type { Range } from '../../base/range.ts';
import {
  COUNT,
  DATE,
  DECIMAL,
  INSTANT,
  INTEGER,
  list,
  oneOf,
  optional,
  POSITIVE,
  record,
  type Table,
  text,
} from './shapes.ts';
import type { Decimal, PriceTerms } from './terms.ts';
import { PRICE_FIELDS } from './terms.ts';

/** A day. It is cut short where an invoice from another time zone begins or ends a day inside it. */
export interface DatedRange extends Range {
  readonly date: CalendarDate;
}

/** One task's day in a timesheet, from its first start to its last end. */
export interface SheetRow extends DatedRange {
  readonly task: number;
  readonly title: string;
  /** The titles of the folders between the client and the task. */
  readonly folders: readonly string[];
  /** The local time of `start`, such as "09:30"; empty, like `endTime`, if some of the time has no time of day. */
  readonly startTime: string;
  readonly endTime: string;
  /** The person's time after rounding. */
  readonly seconds: number;
  /** The person's time before rounding. */
  readonly exactSeconds: number;
  readonly rounding?: Rounding;
  /** The person's time on all other tasks between `start` and `end`. */
  readonly otherSeconds: number;
  readonly description: string;
  readonly link?: string;
}

/** A billed row. If it `adjusts` an earlier invoice, its seconds are a difference and may be negative. */
export interface Entry extends SheetRow {
  /** The task's `workId`, or else its id. */
  readonly work: number;
  readonly rate: Decimal;
  /** The number of the earlier invoice that this row corrects. */
  readonly adjusts?: string;
}

export interface InvoiceLine {
  readonly task: number;
  readonly title: string;
  readonly folders: readonly string[];
  /** The line's first day. */
  readonly from: CalendarDate;
  /** The line's last day. */
  readonly to: CalendarDate;
  readonly hours: Decimal;
  readonly rate: Decimal;
  readonly amount: Decimal;
  /** The number of the earlier invoice that this line corrects. */
  readonly adjusts?: string;
}

/** The contents of an invoice, as known before it is issued. */
export interface Bill {
  /** The client: the task or folder that the invoice is for. */
  readonly task: number;
  readonly title: string;
  /** The ids of the folders above the client, outermost first. */
  readonly above: readonly number[];
  readonly from: CalendarDate;
  readonly to: CalendarDate;
  /** The time zone that its days were cut in. */
  readonly zone: string;
  /** The days that it covers. */
  readonly days: readonly DatedRange[];
  /** The invoices that already covered some of its days; their time is left out, even once they are void. */
  readonly besides: readonly string[];
  /** Each task's terms at the time, which also price any time added to these days later. */
  readonly terms: readonly (PriceTerms & { readonly task: number })[];
  /** The currency's code, which is empty only in a preview of time that has no price. */
  readonly currency: string;
  /** The tax rate, in per cent. */
  readonly taxRate: Decimal;
  readonly sender?: string;
  readonly address?: string;
  readonly note?: string;
  /** One row for each task on each day. */
  readonly entries: readonly Entry[];
  /** The lines as printed. */
  readonly lines: readonly InvoiceLine[];
  readonly net: Decimal;
  readonly tax: Decimal;
  readonly total: Decimal;
}

export const INVOICE_STATUSES = ['issued', 'paid', 'void'] as const;

export interface CreditNote {
  readonly number: string;
  readonly date: CalendarDate;
}

/** An issued invoice. Only `status`, `paidOn` and `creditNote` are meant to change. */
export interface Invoice extends Bill {
  readonly number: string;
  /** Its position among the store's invoices, from 1. */
  readonly id: number;
  readonly rev: number;
  readonly status: (typeof INVOICE_STATUSES)[number];
  readonly issuedAt: number;
  readonly date: CalendarDate;
  /** Absent unless the client's terms say within how many days to pay. */
  readonly dueOn?: CalendarDate;
  readonly paidOn?: CalendarDate;
  readonly creditNote?: CreditNote;
  /** The font file to print it with, if the usual font lacks some of its characters. */
  readonly font?: string;
}

/** A function, so that hooks do not pay for building the table. */
export function invoiceFields(): Table<Invoice> {
  const day = { date: { shape: DATE }, start: { shape: INSTANT }, end: { shape: INSTANT } } satisfies Table<DatedRange>;
  const ofTask = {
    task: { shape: POSITIVE },
    title: { shape: text() },
    folders: { shape: list(text()) },
    rate: { shape: DECIMAL },
    adjusts: optional(text()),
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
    link: optional(text()),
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
    dueOn: optional(DATE),
    paidOn: optional(DATE),
    creditNote: optional(record({ number: { shape: text() }, date: { shape: DATE } } satisfies Table<CreditNote>)),
    font: optional(text()),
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
    sender: optional(text()),
    address: optional(text()),
    note: optional(text()),
    entries: { shape: list(record(entry)) },
    lines: { shape: list(record(line)) },
    net: { shape: DECIMAL },
    tax: { shape: DECIMAL },
    total: { shape: DECIMAL },
  };
}

/** Compares more than the number, because two stores can each issue the same one. */
export const isSameInvoice = (a: Invoice, b: Invoice): boolean =>
  a.number === b.number && a.issuedAt === b.issuedAt && a.title === b.title && a.total === b.total;
