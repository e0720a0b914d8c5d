import type { CalendarDate } from '../../base/dates/calendar-date.ts';
import type { Table } from './shapes.ts';
import { COUNT, DATE, FLAG, INSTANT, list, NUMBER, optional, POSITIVE, record, text } from './shapes.ts';

// What agents' conversations used. It is kept by conversation, so one that two machines have read still counts once.

export interface Tokens {
  /** Without the tokens that were read from the cache or written to it. */
  readonly input: number;
  /** With reasoning. */
  readonly output: number;
  readonly cacheRead: number;
  readonly cacheWrite: number;
}

export interface Usage extends Tokens {
  readonly model: string;
  /** The part of `cacheWrite` that is kept for an hour, at a higher price. */
  readonly cacheWriteHour?: number;
  /** Web searches, which have a price each. */
  readonly searches?: number;
  /** The client's own dollars for it. */
  readonly usd?: number;
}

/** The sum of the requests that have the same prices. */
export interface Count extends Usage {
  /** Each request had more tokens of input than this, with the cache. Long contexts cost more. */
  readonly tier: number;
}

export interface Commit {
  readonly hash: string;
  readonly subject: string;
  readonly at: number;
  readonly branch?: string;
  /** True if the agent was working at the time. */
  readonly inTurn?: boolean;
}

/** What a conversation did for one task on one day. */
export interface CostDay {
  readonly date: CalendarDate;
  /** The task's `workId`, or else its id; absent for no task. */
  readonly work?: number;
  readonly agentSeconds: number;
  readonly counts: readonly Count[];
  /** Those that its requests were made on. */
  readonly branches: readonly string[];
  readonly commits: readonly Commit[];
}

export interface Cost {
  /** The conversation's session id. */
  readonly id: string;
  readonly rev: number;
  /** When its last request was made, in milliseconds. */
  readonly untilMs: number;
  /** In a fork, the requests up to this time are copies. */
  readonly copiedUntilMs?: number;
  /** When its agent last worked. */
  readonly workedUntil: number;
  readonly days: readonly CostDay[];
}

/** Dollars for a million tokens of each kind. */
export interface Price extends Tokens {
  readonly model: string;
}

export const NO_TOKENS: Tokens = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };

export const totalOf = ({ input, output, cacheRead, cacheWrite }: Tokens): number =>
  input + output + cacheRead + cacheWrite;

/** Where both lists have a conversation, the one in `changed` wins. */
export const mergedCosts = (kept: readonly Cost[], changed: readonly Cost[] = []): Cost[] => [
  ...new Map([...kept, ...changed].map((cost) => [cost.id, cost])).values(),
];

export const lastActiveOf = ({ untilMs, workedUntil }: Cost): number => Math.max(untilMs / 1000, workedUntil);

/** Converts the references to tasks. */
export const withWork = (cost: Cost, convert: (work: number) => number | undefined): Cost => ({
  ...cost,
  days: cost.days.map((day) => (day.work === undefined ? day : { ...day, work: convert(day.work) })),
});

// These tables are functions, so that hooks do not pay for building them.

export const priceFields = (): Table<Price> => ({
  model: { shape: text() },
  input: { shape: NUMBER },
  output: { shape: NUMBER },
  cacheRead: { shape: NUMBER },
  cacheWrite: { shape: NUMBER },
});

export function costFields(): Table<Cost> {
  const count = {
    model: { shape: text() },
    tier: { shape: COUNT },
    input: { shape: COUNT },
    output: { shape: COUNT },
    cacheRead: { shape: COUNT },
    cacheWrite: { shape: COUNT },
    cacheWriteHour: optional(COUNT),
    searches: optional(COUNT),
    usd: optional(NUMBER),
  } satisfies Table<Count>;
  const commit = {
    hash: { shape: text() },
    subject: { shape: text() },
    at: { shape: INSTANT },
    branch: optional(text()),
    inTurn: optional(FLAG),
  } satisfies Table<Commit>;
  const day = {
    date: { shape: DATE },
    work: optional(POSITIVE),
    agentSeconds: { shape: COUNT },
    counts: { shape: list(record(count)) },
    branches: { shape: list(text()) },
    commits: { shape: list(record(commit)) },
  } satisfies Table<CostDay>;
  return {
    id: { shape: text() },
    rev: { shape: COUNT },
    untilMs: { shape: COUNT },
    copiedUntilMs: optional(COUNT),
    workedUntil: { shape: INSTANT },
    days: { shape: list(record(day)) },
  };
}
