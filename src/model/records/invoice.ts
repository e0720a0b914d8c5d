import type { CalendarDate } from '../../base/dates/calendar-date.ts';
import type { Rounding } from '../../base/dates/duration.ts';
import type { Range } from '../../base/range.ts';
import {
  COUNT,
  DATE,
  DECIMAL,
  FLAG,
  INSTANT,
  INTEGER,
  list,
  oneOf,
  optional,
  POSITIVE,
  record,
  type Table,
  text,
  UID,
} from './shapes.ts';
import type { Decimal, DocumentTerms, PriceTerms, TaxGround } from './terms.ts';
import { DOCUMENT_FIELDS, PRICE_FIELDS, TAX_GROUNDS } from './terms.ts';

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
  /** The person's time before rounding, without any tail that is not billed. */
  readonly exactSeconds: number;
  readonly rounding?: Rounding;
  /** How many seconds after a last message were counted; where absent, all. */
  readonly tail?: number;
  /** The person's time on all other tasks between `start` and `end`. */
  readonly otherSeconds: number;
  readonly description: string;
  readonly link?: string;
}

/** A retainer's hours for each month. They are shared by everything in one task or folder. */
export interface Retainer {
  readonly task: number;
  readonly seconds: number;
}

/** A billed row. If it `adjusts` an earlier invoice, its seconds are a difference and may be negative. */
export interface Entry extends SheetRow {
  /** The task's `workId`, or else its id. */
  readonly work: number;
  readonly rate: Decimal;
  /** The retainer that its time counts against. */
  readonly retainer?: Retainer;
  /** How many of its `seconds` the retainer covers; in an adjustment, the change in that. */
  readonly includedSeconds?: number;
  /** The number of the earlier invoice that this row corrects. */
  readonly adjusts?: string;
}

/** It has either `hours` and `rate`, or `charge`. */
export interface InvoiceLine {
  readonly task: number;
  /** The task's title, or the charge's text. */
  readonly title: string;
  readonly folders: readonly string[];
  /** The line's first day. */
  readonly from: CalendarDate;
  /** The line's last day. */
  readonly to: CalendarDate;
  readonly hours?: Decimal;
  /** It is 0 for hours that a retainer covers. */
  readonly rate?: Decimal;
  /** The uid of the charge, whose day is `from`. */
  readonly charge?: string;
  /** True for one month of a monthly charge. */
  readonly monthly?: boolean;
  readonly amount: Decimal;
  /** The number of the earlier invoice that this line corrects. */
  readonly adjusts?: string;
}

/** The contents of an invoice, as known before it is issued. */
export interface Bill extends DocumentTerms {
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
  /** Why there is no tax; `taxRate` is then 0. */
  readonly taxGround?: TaxGround;
  readonly sender?: string;
  readonly senderCountry?: string;
  readonly senderVatId?: string;
  readonly iban?: string;
  /** The client's own reference, such as the number of an order. */
  readonly reference?: string;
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
  /** Absent unless it asks for money and the terms say within how many days to pay. */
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
    adjusts: optional(text()),
  } as const;
  const entry = {
    ...day,
    ...ofTask,
    work: { shape: POSITIVE },
    rate: { shape: DECIMAL },
    retainer: optional(record({ task: { shape: POSITIVE }, seconds: { shape: COUNT } } satisfies Table<Retainer>)),
    includedSeconds: optional(INTEGER),
    startTime: { shape: text() },
    endTime: { shape: text() },
    seconds: { shape: INTEGER },
    exactSeconds: { shape: INTEGER },
    otherSeconds: { shape: COUNT },
    description: { shape: text() },
    link: optional(text()),
    rounding: PRICE_FIELDS.rounding,
    tail: PRICE_FIELDS.tail,
  } satisfies Table<Entry>;
  const line = {
    ...ofTask,
    from: { shape: DATE },
    to: { shape: DATE },
    hours: optional(DECIMAL),
    rate: optional(DECIMAL),
    charge: optional(UID),
    monthly: optional(FLAG),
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
    taxGround: optional(oneOf(TAX_GROUNDS)),
    sender: optional(text()),
    senderCountry: DOCUMENT_FIELDS.country,
    senderVatId: optional(text()),
    iban: optional(text()),
    reference: optional(text()),
    ...DOCUMENT_FIELDS,
    entries: { shape: list(record(entry)) },
    lines: { shape: list(record(line)) },
    net: { shape: DECIMAL },
    tax: { shape: DECIMAL },
    total: { shape: DECIMAL },
  };
}

/** Converts every task id in an invoice. `convertWork` gets the entries' work ids. */
export function withTaskIds(
  invoice: Invoice,
  convert: (id: number) => number,
  convertWork: (id: number) => number,
): Invoice {
  const moved = <T extends { task: number }>(each: T): T => ({ ...each, task: convert(each.task) });
  return {
    ...moved(invoice),
    above: invoice.above.map(convert),
    terms: invoice.terms.map(moved),
    lines: invoice.lines.map(moved),
    entries: invoice.entries.map((entry) => ({
      ...moved(entry),
      work: convertWork(entry.work),
      ...(entry.retainer && { retainer: moved(entry.retainer) }),
    })),
  };
}

/** Compares more than the number, because two stores can each issue the same one. */
export const isSameInvoice = (a: Invoice, b: Invoice): boolean =>
  a.number === b.number && a.issuedAt === b.issuedAt && a.title === b.title && a.total === b.total;
