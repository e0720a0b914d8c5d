import type { Range } from '../../base/range.ts';
import type { TimeSource } from '../clock/source.ts';
import type { PastMonth } from '../records/billing.ts';

// What a day comes to, and the index that keeps this for each finished day.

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

export const noSources = (): Sources => ({
  observed: 0,
  tail: 0,
  credited: 0,
  held: 0,
  manual: 0,
  imported: 0,
  byAgent: 0,
});

export const noFigures = (): Figures => ({
  focus: 0,
  share: 0,
  total: 0,
  sources: noSources(),
  totalSources: noSources(),
});

/** Spelled out, because a report of ten years does this a million times. */
function addSources(sum: Sources, part: Sources): void {
  sum.observed += part.observed;
  sum.tail += part.tail;
  sum.credited += part.credited;
  sum.held += part.held;
  sum.manual += part.manual;
  sum.imported += part.imported;
  sum.byAgent += part.byAgent;
}

export function addFigures(sum: Figures, part: Figures): void {
  sum.focus += part.focus;
  sum.share += part.share;
  sum.total += part.total;
  addSources(sum.sources, part.sources);
  addSources(sum.totalSources, part.totalSources);
}

export function sumOfDays(days: readonly DaySum[]): Figures {
  const sum = noFigures();
  for (const { tasks } of days) for (const task of tasks) addFigures(sum, task);
  return sum;
}

/** What a day adds to the total of each task and folder. */
export const totalsIn = ({ tasks, folders }: DaySum): (Total & { readonly id: number })[] => [
  ...tasks.map(({ id, focus, total }) => ({ id, focus, elapsed: total })),
  ...folders,
];
