import { daysIn, wholeDays } from '../../../base/dates/calendar.ts';
import { dateAt } from '../../../base/dates/calendar-date.ts';
import { grouped } from '../../../base/grouped.ts';
import { clip, holding, intersect, lengthOf, sumOf, touching } from '../../../base/range.ts';
import type { Commit, Cost, CostDay, Count, Tokens, Usage } from '../../../model/records/cost.ts';
import { NO_TOKENS, totalOf } from '../../../model/records/cost.ts';
import type { Request } from '../../agents/profile/usage.ts';
import type { Span } from './bindings.ts';
import type { Conversation } from './conversation.ts';
import { branchAt } from './git.ts';

// Turns a conversation's requests, work and commits into counts by task, day, model and tier.

/** Every size of input above which some model costs more, largest first. A sum of requests would cross them all. */
export const TIERS = [512_000, 272_000, 256_000, 200_000, 199_999, 128_000, 100_000];

const tierOf = ({ input, cacheRead, cacheWrite }: Tokens) =>
  TIERS.find((start) => input + cacheRead + cacheWrite > start) ?? 0;

/** The usual ratio of prices. It only divides a client's total among its requests. */
const weightOf = ({ input, output, cacheRead, cacheWrite }: Tokens) =>
  input + 5 * output + 0.1 * cacheRead + 1.25 * cacheWrite;

const sumBy = <T>(list: readonly T[], amountOf: (each: T) => number) =>
  list.reduce((sum, each) => sum + amountOf(each), 0);

/** Returns a function that gives a request's part of the client's own dollars, if it has reported any. */
function dollarsOf({ dollars, copiedUntilMs }: Conversation, requests: readonly Request[]) {
  const isCovered = ({ ms }: Request) => ms <= (dollars?.ms ?? 0);
  const modelOf = ({ model }: Usage) => model.replace(/-fast$/, '');
  const covered = grouped(requests.filter(isCovered), modelOf);
  const rates = new Map<string, number>();
  for (const [model, totals] of grouped(dollars?.models ?? [], modelOf)) {
    // The total also has calls that left no row. A fork's has its parent's too, which are not its own to pay.
    const parts = dollars?.isInherited || copiedUntilMs ? totals : (covered.get(model) ?? []);
    const rate = sumBy(totals, ({ usd = 0 }) => usd) / sumBy<Tokens>(parts, weightOf);
    if (rate > 0 && Number.isFinite(rate)) rates.set(model, rate);
  }
  return (request: Request): number | undefined => {
    const rate = rates.size > 0 && isCovered(request) ? rates.get(modelOf(request)) : undefined;
    return request.usd ?? (rate && rate * weightOf(request));
  };
}

type Mutable<T> = { -readonly [K in keyof T]: T[K] };

class DayCounter {
  agentSeconds = 0;
  readonly counts: Mutable<Count>[] = [];
  readonly branches = new Set<string>();
  readonly commits = new Map<string, Commit>();

  constructor(
    readonly date: string,
    readonly work?: number,
  ) {}

  add(usage: Usage, tier: number, usd: number | undefined): void {
    const isSame = (each: Count) =>
      each.model === usage.model && each.tier === tier && (each.usd === undefined) === (usd === undefined);
    const known = this.counts.find(isSame);
    const count = known ?? ({ model: usage.model, tier, ...NO_TOKENS } as Mutable<Count>);
    if (!known) this.counts.push(count);
    count.input += usage.input;
    count.output += usage.output;
    count.cacheRead += usage.cacheRead;
    count.cacheWrite += usage.cacheWrite;
    if (usage.cacheWriteHour) count.cacheWriteHour = (count.cacheWriteHour ?? 0) + usage.cacheWriteHour;
    if (usage.searches) count.searches = (count.searches ?? 0) + usage.searches;
    if (usd !== undefined) count.usd = (count.usd ?? 0) + usd;
  }

  addBranch(branch: string | undefined): void {
    if (this.work !== undefined && branch && branch !== 'HEAD') this.branches.add(branch.slice(0, 200));
  }

  toDay(): CostDay {
    const { date, work, agentSeconds, counts } = this;
    return { date, work, agentSeconds, counts, branches: [...this.branches], commits: [...this.commits.values()] };
  }
}

/**
 * Whether what has been read here has all that the stored cost has. It may not: transcripts get deleted, and the cost
 * may come from a backup or another machine.
 */
function explains(stored: Cost, requests: readonly Request[], { worked, moves }: Conversation, spans: readonly Span[]) {
  const tokens = sumBy(requests, (request) => (request.ms <= stored.untilMs ? totalOf(request) : 0));
  return (
    tokens >= sumBy(stored.days, ({ counts }) => sumBy(counts, totalOf)) &&
    sumOf(clip(worked, { start: 0, end: stored.workedUntil })) >= sumBy(stored.days, (day) => day.agentSeconds) &&
    (moves.length > 0 || spans.length > 1 || stored.days.every(({ work }) => work === undefined))
  );
}

/** Counts all again if it can, so that repairs take effect. Otherwise it only adds what came after the stored cost. */
export function countCost(conversation: Conversation, spans: readonly Span[], stored: Cost | undefined): Cost {
  const { id, worked, commits, checkouts } = conversation;
  // Once the original has gone, its fork's copies can be told only by their time.
  const copiedUntilMs = conversation.copiedUntilMs ?? stored?.copiedUntilMs;
  const firstMs = conversation.copiedUntilMs === undefined ? (copiedUntilMs ?? 0) : 0;
  const requests = [...conversation.requests.values()].filter(({ ms }) => ms > firstMs);
  const kept = stored && !explains(stored, requests, conversation, spans) ? stored : undefined;

  const days = new Map<string, DayCounter>();
  function dayFor(date: string, work: number | undefined): DayCounter {
    const day = days.get(`${date} ${work}`) ?? new DayCounter(date, work);
    days.set(`${date} ${work}`, day);
    return day;
  }

  for (const { date, work, ...old } of kept?.days ?? []) {
    const day = dayFor(date, work);
    day.agentSeconds += old.agentSeconds;
    for (const count of old.counts) day.add(count, count.tier, count.usd);
    for (const branch of old.branches) day.addBranch(branch);
    for (const commit of old.commits) day.commits.set(commit.hash, commit);
  }

  const usdOf = dollarsOf({ ...conversation, copiedUntilMs }, requests);
  for (const request of requests.filter(({ ms }) => ms > (kept?.untilMs ?? 0))) {
    const at = Math.floor(request.ms / 1000);
    const day = dayFor(dateAt(at), holding(spans, at)?.work);
    day.add(request, tierOf(request), usdOf(request));
    day.addBranch(request.branch || branchAt(checkouts, at));
  }

  for (const range of clip(worked, { start: kept?.workedUntil ?? 0, end: Infinity }))
    for (const day of daysIn(wholeDays(range)))
      for (const span of touching(spans, range)) {
        const [part] = clip([intersect(span, range) ?? range], day);
        if (part) dayFor(dateAt(day.start), span.work).agentSeconds += lengthOf(part);
      }

  const replaced = new Set(commits.map(({ replaces }) => replaces));
  const counted = new Set(kept?.days.flatMap((day) => day.commits.map(({ hash }) => hash)));
  for (const { hash, subject, at, branch } of commits) {
    const span = holding(spans, at);
    if (replaced.has(hash) || counted.has(hash) || span?.work === undefined || span.isBeforeBind) continue;
    const inTurn = touching(worked, { start: at - 1, end: at + 1 }).length > 0 || undefined;
    dayFor(dateAt(at), span.work).commits.set(hash, { hash, subject, at, branch, inTurn });
  }

  return {
    id,
    rev: stored?.rev ?? 0,
    untilMs: requests.reduce((last, { ms }) => Math.max(last, ms), kept?.untilMs ?? 0),
    copiedUntilMs,
    workedUntil: Math.max(worked.at(-1)?.end ?? 0, kept?.workedUntil ?? 0),
    days: [...days.values()].map((day) => day.toDay()),
  };
}
