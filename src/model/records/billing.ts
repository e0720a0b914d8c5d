import type { Range } from '../../base/range.ts';
import type { CalendarDate } from './task.ts';

/** An exact number as text, such as "1234.50" or "-3". See billing/money.ts. */
export type Decimal = string;

export interface Rounding {
  readonly step: number;
  readonly up: boolean;
}

export interface DatedRate {
  /** Absent, it holds from the beginning. */
  readonly from?: CalendarDate;
  readonly rate: Decimal;
  /** Only on the one that was set last. Another that is set on that day corrects it. */
  readonly setOn?: CalendarDate;
}

/** It has either `seconds` or `amount`. */
export interface Budget {
  readonly seconds?: number;
  readonly amount?: Decimal;
  readonly monthly?: boolean;
}

/** What decides the price of a task's day. */
export interface PriceTerms {
  /** In order of date. */
  readonly rates?: readonly DatedRate[];
  readonly currency?: string;
  /** A step of one second stops a folder's rounding from being inherited. */
  readonly rounding?: Rounding;
}

/** What is set on one task or folder. Each part is inherited downward by itself. */
export interface Terms extends PriceTerms {
  readonly budget?: Budget;
  /** Per cent. */
  readonly tax?: Decimal;
  readonly address?: string;
  readonly note?: string;
}

export interface DayNote {
  readonly date: CalendarDate;
  readonly text: string;
  /** The agent that wrote it. Such a note stays on this machine until the person makes it their own. */
  readonly by?: string;
}

/** A day, or the part of one up to where an invoice from another zone begins or ends a day. */
export interface DatedRange extends Range {
  readonly date: CalendarDate;
}

/** One task's day in a timesheet, from its first start to its last end. */
export interface SheetRow extends DatedRange {
  readonly task: number;
  readonly title: string;
  /** The titles of the folders between the client and the task. */
  readonly folders: readonly string[];
  /** The two ends as the clock on the wall showed them: "09:30". Both are empty if some of its time has no time of day. */
  readonly startTime: string;
  readonly endTime: string;
  /** The person's time, after and before rounding. */
  readonly seconds: number;
  readonly exactSeconds: number;
  readonly rounding?: Rounding;
  /** The person's time on all other tasks between the two ends. */
  readonly otherSeconds: number;
  readonly description: string;
  readonly link?: string;
}

/** A row that is billed. In one that `adjusts` an earlier invoice, the seconds are a difference and may be negative. */
export interface Entry extends SheetRow {
  /** See `workIdOf`. */
  readonly work: number;
  readonly rate: Decimal;
  readonly adjusts?: string;
}

export interface InvoiceLine {
  readonly task: number;
  readonly title: string;
  readonly folders: readonly string[];
  /** Its first and last day. */
  readonly from: CalendarDate;
  readonly to: CalendarDate;
  readonly hours: Decimal;
  readonly rate: Decimal;
  readonly amount: Decimal;
  readonly adjusts?: string;
}

/** All of an invoice that is known before it is issued. */
export interface Bill {
  /** The client: the task or folder that it is for, and the folders above that, outermost first. */
  readonly task: number;
  readonly title: string;
  readonly above: readonly number[];
  readonly from: CalendarDate;
  readonly to: CalendarDate;
  readonly zone: string;
  readonly days: readonly DatedRange[];
  /** The invoices that already had some of those days. What they cover, this one does not, even once they are void. */
  readonly besides: readonly string[];
  /** The terms of each task that had any, which price whatever is added to its days later. */
  readonly terms: readonly (PriceTerms & { readonly task: number })[];
  /** Empty only in a preview of time that has no price. */
  readonly currency: string;
  readonly taxRate: Decimal;
  readonly sender?: string;
  readonly address?: string;
  readonly note?: string;
  readonly entries: readonly Entry[];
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

/** Only its status and what goes with that ever change. */
export interface Invoice extends Bill {
  readonly number: string;
  /** Its place among the store's invoices, from 1. */
  readonly id: number;
  readonly rev: number;
  readonly status: (typeof INVOICE_STATUSES)[number];
  readonly issuedAt: number;
  readonly date: CalendarDate;
  readonly paidOn?: CalendarDate;
  readonly creditNote?: CreditNote;
  /** The file of the font that it needs, if the usual one will not do. */
  readonly font?: string;
}

/** A client's uncovered time in some days. */
export interface Owed {
  readonly exactSeconds: number;
  /** When its first day's work began, and its last day's. */
  readonly first: number;
  readonly last: number;
  /** One for each task and price. The seconds are rounded, and the currency is empty if there is none. */
  readonly charges: readonly (readonly [work: number, rate: Decimal, currency: string, seconds: number])[];
}

/** What a finished month leaves to be billed: see billing/past.ts. */
export interface PastMonth extends Range {
  readonly key: string;
  /** By client. */
  readonly owed: Readonly<Record<number, readonly Owed[]>>;
  /** The invoices with days in it whose hours are no longer what was billed. */
  readonly differing: readonly string[];
}
