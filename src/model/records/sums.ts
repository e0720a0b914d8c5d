import type { Range } from '../../base/range.ts';
import type { Decimal } from './terms.ts';
import type { TimeSource } from './time.ts';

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

/** `byAgent` is the part of the others that an agent's session credited or entered. */
export type Sources = Record<TimeSource | 'byAgent', number>;

export interface Figures {
  /** The person's time. */
  focus: number;
  /** The same seconds, each divided equally among the tasks that ran in it. */
  share: number;
  /** All the time on the task, also where the person's attention was elsewhere. */
  total: number;
  /** Where `focus` came from, and where `total` did. */
  readonly sources: Sources;
  readonly totalSources: Sources;
}

export interface TaskSum extends Figures {
  readonly id: number;
}

/** Of a task, or of all that is in a folder. */
export interface Total {
  readonly focus: number;
  /** The seconds in which any of it ran. */
  readonly elapsed: number;
}

export interface DaySum extends Range {
  /** The tasks that ran, by id. */
  readonly tasks: readonly TaskSum[];
  /** Every folder above those. */
  readonly folders: readonly (Total & { readonly id: number })[];
  readonly elapsed: number;
}

/** Something to ask the person: an absence, or messages that no task took. */
export interface OpenGap extends Range {
  readonly id: number;
  /** The task whose clock ran out last. Messages have none. */
  readonly task?: number;
  /** Its own seconds, in order. Between them, other work may lie. */
  readonly parts: readonly Range[];
  readonly seconds: number;
  /** The person has not come back yet. */
  readonly isOngoing?: boolean;
  readonly isNight?: boolean;
}

/** A month with time. Its file has a new name whenever any of that time changes. */
export interface Month extends Range {
  readonly file: string;
  /** Of all its tasks together. */
  readonly figures: Figures;
}

/** Each of these is undefined if a file that it needs is gone or damaged, and is then worked out from the periods. */
export interface SumsIndex {
  readonly file: string;
  /** Whether it can be read, and has its days as the present time zone cuts them. */
  isUsable(): boolean;
  /** The days with time in a range of whole days. */
  days(range: Range): readonly DaySum[] | undefined;
  /** In order of time. */
  months(): readonly Month[] | undefined;
  /** Over all its days. */
  total(id: number): Total | undefined;
  /** The open gaps that had ended by its last day, nights aside. */
  gaps(): readonly OpenGap[] | undefined;
  gapCount(): number | undefined;
  /** Whatever has been saved, which may be out of date. */
  pastBilling(): readonly PastMonth[];
}

export interface Summed {
  readonly index: SumsIndex;
  /** The index has every day before this instant. */
  readonly end: number;
  /** Where time has changed since, in order. The days that these touch must be summed again. */
  readonly stale: readonly Range[];
}
