import type { Range } from '../../base/range.ts';
import {
  FLAG,
  FRACTION,
  INSTANT,
  id,
  list,
  oneOf,
  optional,
  POSITIVE,
  record,
  type SplitTable,
  type Table,
  text,
} from './shapes.ts';

// Every instant is whole seconds since the Unix epoch. Records are never changed in place, so comparing identity shows
// what a write has touched, and derived figures can be cached.

/** A sign that the person was there. */
export interface Beat {
  readonly at: number;
  readonly session: string;
  readonly window: number;
  /** The project in which a message or a shell command was typed; other beats have none. */
  readonly project?: string;
  /** True if it came from an unbound conversation, and counted for the person's own task. */
  readonly followed?: boolean;
}

/** Beats that differ only in their instants. `at` is in order. */
export interface BeatList extends Omit<Beat, 'at'> {
  readonly at: readonly number[];
}

/** The beats behind a stretch of time. Where `beats` is absent, only the last one is known. */
export interface WithBeats {
  /** The beats behind it. */
  readonly beats?: readonly BeatList[];
  /** The last beat from before `beats` were listed. */
  readonly unlistedUntil?: number;
}

export const PERIOD_KINDS = ['tracked', 'credited', 'manual', 'imported', 'held'] as const;

export type PeriodKind = (typeof PERIOD_KINDS)[number];

export interface Period extends Range, WithBeats {
  readonly id: number;
  /** How the time was recorded. */
  readonly kind: PeriodKind;
  /** A tracked period's last beat, where its tail begins. */
  readonly lastBeat?: number;
  /** The agent session that added it. */
  readonly by?: string;
  /** True if only its day and length are known. */
  readonly dateOnly?: boolean;
  /** True if an import marked it as not billable, or as invoiced elsewhere. */
  readonly notBillable?: boolean;
  /** The other machine whose clock made it. */
  readonly machine?: string;
  /** True if it counts only where no other task has time, as an agent's always does. */
  readonly yields?: boolean;
}

/**
 * The share that a task had of some seconds before another task's time was corrected. The task keeps that share for as
 * long as the same tasks have time in those seconds.
 */
export interface KeptShare extends Range {
  /** The task's part of each second, from 0 to 1. */
  readonly share: number;
  /** How many tasks had time in these seconds after the correction. */
  readonly among: number;
}

/**
 * The start of a long task's list of periods, which is read only on demand. The store implements it, and only
 * clock/periods.ts uses it. Its range is from the first period's start to the last one's end.
 */
export interface EarlierPeriods extends Range {
  /** Their sum, found without reading them. */
  seconds(): number;
  overlapping(range: Range): Period[];
  /** Reads at least the periods that end after an instant. `unread` has those that come before the ones read. */
  readAfter(at: number): { readonly unread?: EarlierPeriods; readonly periods: readonly Period[] };
  /** An instant up to which both have the same periods, found without reading them. */
  sameUntil(other: EarlierPeriods): number;
  /** A short text that changes whenever the periods do. */
  stamp(): string;
}

/** An absence that has ended and has not been answered. It is stored on the task whose clock ran out last. */
export interface Gap extends Range {
  readonly id: number;
  /** Whether it is a night, where its times alone would say otherwise. */
  readonly night?: boolean;
  /** The other machine on which the silence happened. */
  readonly machine?: string;
}

export interface Clock extends WithBeats {
  readonly start: number;
  readonly lastBeat: number;
  /** The window at the last beat, which later settings do not change. */
  readonly window: number;
  /** True for a hold, which runs for its whole window without beats. */
  readonly held?: boolean;
  /** The agent session that asked for the hold. */
  readonly by?: string;
  /** True if the silence after it is a night, whatever its times. */
  readonly night?: boolean;
}

/** Another machine's clock, as of the last exchange. It earns time like any clock, and only that machine changes it. */
export interface RemoteClock extends Clock {
  readonly machine: string;
}

/** A stretch of messages with no task, which earns time as a clock does. */
export interface Unassigned extends Clock {
  /** Its id, which is a gap id. */
  readonly id: number;
  /** The session that sent the first message. */
  readonly session: string;
  /** When it ended, if that was before its window ran out. */
  readonly end?: number;
  /** The parts that were credited or discarded, which still take time from running clocks. */
  readonly answered?: readonly Range[];
  /** True if it is from a project that is not work, and so never asked about. */
  readonly notWork?: boolean;
  /** True if it counts only where no task ran. */
  readonly yields?: boolean;
  /** True if a program sent the messages; it then counts only where nothing else does. */
  readonly unsure?: boolean;
  /** The other machine on which the messages were sent. */
  readonly machine?: string;
}

const BEAT_LIST_FIELDS = {
  session: { shape: text() },
  window: { shape: POSITIVE },
  project: optional(text()),
  followed: optional(FLAG),
  at: { shape: list(INSTANT) },
} satisfies Table<BeatList>;

export const CLOCK_FIELDS = {
  start: { shape: INSTANT, json: 'if-set' },
  lastBeat: { shape: INSTANT, json: 'if-set' },
  window: { shape: POSITIVE },
  held: { shape: FLAG, unset: 'absent', json: 'if-set' },
  by: optional(text()),
  beats: optional(list(record(BEAT_LIST_FIELDS))),
  unlistedUntil: optional(INSTANT),
  night: optional(FLAG),
} satisfies Table<Clock>;

export const RANGE_FIELDS = { start: { shape: INSTANT }, end: { shape: INSTANT } };

export const UNASSIGNED_FIELDS = {
  id: { shape: id('gap') },
  session: { shape: text() },
  ...CLOCK_FIELDS,
  end: optional(INSTANT),
  answered: optional(list(record(RANGE_FIELDS))),
  notWork: optional(FLAG),
  yields: optional(FLAG),
  unsure: optional(FLAG),
  machine: optional(text()),
} satisfies Table<Unassigned>;

export const KEPT_SHARE_FIELDS = {
  ...RANGE_FIELDS,
  share: { shape: FRACTION },
  among: { shape: POSITIVE },
} satisfies Table<KeptShare>;

/** A period's fields without its id. When a period is split, `cutPeriod` also cuts its ends and its beats to fit. */
export const TIME_FIELDS = {
  start: { shape: INSTANT, json: 'if-set', onSplit: 'copied' },
  end: { shape: INSTANT, json: 'if-set', onSplit: 'copied' },
  kind: { shape: oneOf(PERIOD_KINDS), json: 'if-set', onSplit: 'copied' },
  lastBeat: { shape: INSTANT, unset: 'absent', json: 'if-set', onSplit: 'copied' },
  by: { shape: text(), unset: 'absent', json: 'if-set', onSplit: 'copied' },
  dateOnly: { shape: FLAG, unset: 'absent', json: 'if-set', onSplit: 'copied' },
  notBillable: { shape: FLAG, unset: 'absent', json: 'if-set', onSplit: 'copied' },
  machine: { shape: text(), unset: 'absent', json: 'if-set', onSplit: 'copied' },
  beats: { ...CLOCK_FIELDS.beats, onSplit: 'copied' },
  unlistedUntil: { ...CLOCK_FIELDS.unlistedUntil, onSplit: 'copied' },
  yields: { shape: FLAG, unset: 'absent', onSplit: 'copied' },
} satisfies SplitTable<Omit<Period, 'id'>>;

export const PERIOD_FIELDS = {
  id: { shape: id('period'), json: 'if-set', onSplit: 'stays' },
  ...TIME_FIELDS,
} satisfies SplitTable<Period>;

export const GAP_FIELDS = {
  id: { shape: id('gap'), json: 'if-set', onSplit: 'stays' },
  start: { shape: INSTANT, json: 'if-set', onSplit: 'copied' },
  end: { shape: INSTANT, json: 'if-set', onSplit: 'copied' },
  night: { shape: FLAG, unset: 'absent', onSplit: 'copied' },
  machine: PERIOD_FIELDS.machine,
} satisfies SplitTable<Gap>;

/** Where a second came from, from the most reliable source to the least. */
export const TIME_SOURCES = ['observed', 'tail', 'credited', 'held', 'manual', 'imported'] as const;

export type TimeSource = (typeof TIME_SOURCES)[number];
