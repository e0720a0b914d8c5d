import type { Range } from '../../base/range.ts';
import type { Entry } from './invoice.ts';
import type { TimeSource } from './time.ts';

export interface OwedHours extends Pick<Entry, 'work' | 'rate' | 'seconds' | 'date' | 'retainer'> {
  readonly currency?: string;
}

/** A client's time in some days that no invoice covers yet. */
export interface UnbilledTime {
  readonly exactSeconds: number;
  /** When work began on the first of those days. `last` is the same for the last day. */
  readonly first: number;
  readonly last: number;
  /** One for each task and price; under a retainer, one for each day too, in order. */
  readonly hours: readonly OwedHours[];
}

/** What is left to bill from a finished month. */
export interface PastMonth extends Range {
  readonly key: string;
  /** Keyed by the client's task id. */
  readonly owed: Readonly<Record<number, readonly UnbilledTime[]>>;
  /** The invoices with days in this month whose hours have changed since they were billed. */
  readonly differing: readonly string[];
}

/** Seconds by source. `byAgent` is no further source: it is how many of these seconds an agent credited or entered. */
export type Sources = Record<TimeSource | 'byAgent', number>;

export interface Figures {
  /** The person's time. */
  focus: number;
  /** The person's time, with each second divided equally among the tasks that ran in it. */
  share: number;
  /** All the time that the task ran, including seconds that counted for another task. */
  total: number;
  /** The sources of `focus`. `totalSources` are those of `total`. */
  readonly sources: Sources;
  readonly totalSources: Sources;
}

export interface TaskSum extends Figures {
  readonly id: number;
}

/** The time of a task, or of everything in a folder. */
export interface Total {
  readonly focus: number;
  /** The seconds in which at least one of the tasks ran. */
  readonly elapsed: number;
}

export interface DaySum extends Range {
  /** The tasks that ran, sorted by id. */
  readonly tasks: readonly TaskSum[];
  /** Every folder above those tasks. */
  readonly folders: readonly (Total & { readonly id: number })[];
  readonly elapsed: number;
}

/** Time to ask the person about: an absence, or messages with no task. */
export interface OpenGap extends Range {
  readonly id: number;
  /** The task whose clock ran out last. Absent for messages with no task. */
  readonly task?: number;
  /** The ranges that are still open, in order. Other work may lie between them. */
  readonly parts: readonly Range[];
  readonly seconds: number;
  /** The person has not come back yet. */
  readonly isOngoing?: boolean;
  readonly isNight?: boolean;
}

/** A month that has time. */
export interface Month extends Range {
  /** A name for the month's sums, which changes whenever its time does. */
  readonly file: string;
  /** The sum over all its tasks. */
  readonly figures: Figures;
}

/**
 * The saved sums of finished days. A method returns undefined if its data is missing or damaged, and the caller then
 * works the figure out from the periods.
 */
export interface SumsIndex {
  readonly file: string;
  /** Whether the index can be read, and its days match the current time zone. */
  isUsable(): boolean;
  /** The days with time in a range of whole days. */
  days(range: Range): readonly DaySum[] | undefined;
  /** The months that have time, in order. */
  months(): readonly Month[] | undefined;
  /** The time of a task or folder over all the summed days. */
  total(id: number): Total | undefined;
  /** The open gaps that had ended by the last summed day, without nights. */
  gaps(): readonly OpenGap[] | undefined;
  gapCount(): number | undefined;
  /** The saved billing of past months, which may be out of date. */
  pastBilling(): readonly PastMonth[];
}

export interface Summed {
  readonly index: SumsIndex;
  /** The index has every day before this instant. */
  readonly end: number;
  /** The ranges in which time has changed since, in order. The days that they touch must be summed again. */
  readonly stale: readonly Range[];
}
