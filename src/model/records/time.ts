import type { Range } from '../../base/range.ts';
import {
  FLAG,
  FRACTION,
  INSTANT,
  id,
  list,
  oneOf,
  POSITIVE,
  record,
  type SplitTable,
  type Table,
  text,
} from './shapes.ts';

// Every instant is whole seconds since the Unix epoch. Values are never changed in place, so identity shows what a
// write touched and lets derived figures be cached.

/** A sign that the person was there. */
export interface Beat {
  readonly at: number;
  readonly session: string;
  readonly window: number;
  /** Where a message or a shell command was typed. Other beats have none. */
  readonly project?: string;
  /** Its conversation was unbound, and it counted for the person's own task. */
  readonly followed?: boolean;
}

/** Beats that differ only in their instants, which are in order. */
export interface BeatList extends Omit<Beat, 'at'> {
  readonly at: readonly number[];
}

/** The beats behind a stretch of time. Format 1 listed none, and knew only the last. */
export interface WithBeats {
  readonly beats?: readonly BeatList[];
  /** In a clock that began in format 1: its last beat from before the list. */
  readonly unlistedUntil?: number;
}

export const PERIOD_KINDS = ['tracked', 'credited', 'manual', 'imported', 'held'] as const;

export type PeriodKind = (typeof PERIOD_KINDS)[number];

export interface Period extends Range, WithBeats {
  readonly id: number;
  readonly kind: PeriodKind;
  /** Tracked periods only. What follows it is the tail: counted, but not observed. */
  readonly lastBeat?: number;
  /** The agent session that added this time; absent when the person did. */
  readonly by?: string;
  /** Only its day and its length are known. An import put it where that day was free. */
  readonly dateOnly?: boolean;
  /** An import marked it as not billable, or as invoiced elsewhere. No invoice has it. */
  readonly notBillable?: boolean;
  /** The other machine whose clock made it. */
  readonly machine?: string;
  /** It counts only in seconds that no other task has. Time that an agent added does so without this mark. */
  readonly yields?: boolean;
}

/**
 * What a task had of some seconds before another task's time was corrected, and so keeps. It holds for as long as the
 * same tasks have time in those seconds.
 */
export interface KeptShare extends Range {
  /** Of each second, from 0 to 1. */
  readonly share: number;
  /** How many tasks had time in them after the correction. */
  readonly among: number;
}

/** Some of a task's oldest periods, from the start of the first to the end of the last. They are read when asked for. */
export interface PeriodFile extends Range {
  readonly file: string;
  periods(): readonly Period[];
  /** The seconds in this file and in all of the task's earlier ones. */
  secondsSoFar(): number;
}

/** An absence that has ended and has not been answered. It is stored on the task whose clock ran out last. */
export interface Gap extends Range {
  readonly id: number;
  /** Set where its times would not tell: on what is left of a night, or on a gap from an older format. */
  readonly night?: boolean;
  /** The other machine on which the silence was. */
  readonly machine?: string;
}

export interface Clock extends WithBeats {
  readonly start: number;
  readonly lastBeat: number;
  /** The window in force at the last beat, so that a new setting never rewrites the past. */
  readonly window: number;
  /** It runs for its whole window on the person's word, and beats do not extend it. */
  readonly held?: boolean;
  /** The agent session that asked for the hold. */
  readonly by?: string;
  /** The silence after it was a night by the rule of an older format, and stays one. */
  readonly night?: boolean;
}

/** A clock that another machine has, as that last told. It earns by the same rule, and only that machine changes it. */
export interface DistantClock extends Clock {
  readonly machine: string;
}

/** Messages that no task took, gathered by the window as a clock's are. Ids are gap ids. */
export interface Unassigned extends Clock {
  readonly id: number;
  /** The one that sent the first message. */
  readonly session: string;
  /** Set when it ended before the window ran out: its sessions went on to tasks, or it was answered. */
  readonly end?: number;
  /** The parts that have been credited or discarded, in order. Their messages still count for no running clock. */
  readonly answered?: readonly Range[];
  /** Its messages were sent in projects that are not work, so it is never asked about. */
  readonly notWork?: boolean;
  /** It has only the seconds in which no task ran: it is from an older format, or was dated in the future. */
  readonly yields?: boolean;
  /** A program sent its messages, perhaps for the person, as an editor does. It has only seconds that nothing else has. */
  readonly unsure?: boolean;
  /** The other machine on which the messages were sent. */
  readonly machine?: string;
}

const BEAT_LIST_FIELDS = {
  session: { shape: text() },
  window: { shape: POSITIVE },
  project: { shape: text(), unset: 'absent' },
  followed: { shape: FLAG, unset: 'absent' },
  at: { shape: list(INSTANT) },
} satisfies Table<BeatList>;

export const CLOCK_FIELDS = {
  start: { shape: INSTANT, json: 'if-set' },
  lastBeat: { shape: INSTANT, json: 'if-set' },
  window: { shape: POSITIVE },
  held: { shape: FLAG, unset: 'absent', json: 'if-set' },
  by: { shape: text(), unset: 'absent' },
  beats: { shape: list(record(BEAT_LIST_FIELDS)), unset: 'absent' },
  unlistedUntil: { shape: INSTANT, unset: 'absent' },
  night: { shape: FLAG, unset: 'absent' },
} satisfies Table<Clock>;

export const RANGE_FIELDS = { start: { shape: INSTANT }, end: { shape: INSTANT } };

export const UNASSIGNED_FIELDS = {
  id: { shape: id('gap') },
  session: { shape: text() },
  ...CLOCK_FIELDS,
  end: { shape: INSTANT, unset: 'absent' },
  answered: { shape: list(record(RANGE_FIELDS)), unset: 'absent' },
  notWork: { shape: FLAG, unset: 'absent' },
  yields: { shape: FLAG, unset: 'absent' },
  unsure: { shape: FLAG, unset: 'absent' },
  machine: { shape: text(), unset: 'absent' },
} satisfies Table<Unassigned>;

export const KEPT_SHARE_FIELDS = {
  ...RANGE_FIELDS,
  share: { shape: FRACTION },
  among: { shape: POSITIVE },
} satisfies Table<KeptShare>;

/** The parts of a period also have their ends and their beats cut to fit: see `partsOf`. */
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

/** Where a second came from, from the best attested to the least. */
export const TIME_SOURCES = ['observed', 'tail', 'credited', 'held', 'manual', 'imported'] as const;

export type TimeSource = (typeof TIME_SOURCES)[number];
