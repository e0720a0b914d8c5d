import { DAY, firstEndingAfter, holding, isDisjoint, type Range, touching, union, widened } from '../../base/range.ts';
import { unlistedPart } from '../clock/beat-list.ts';
import { periodsAt, spanOfUnassigned } from '../clock/clock.ts';
import { periodsIn } from '../clock/periods.ts';
import { tailStartOf } from '../clock/source.ts';
import type { Task } from '../records/task.ts';
import type { KeptShare, Period, Unassigned } from '../records/time.ts';
import type { State } from '../state/state.ts';
import { isSideQuestion } from '../time/unassigned.ts';

// Whose each second is. Every figure of the person's time is a sum of these slices.
//
// 1. The tasks for which the person stated it share it equally.
// 2. Otherwise it goes to whatever ran and has the nearest beat: a task, or messages with no task. Ties share.
// 3. What no task has by then goes to the tasks whose time yields.
//
// Shares that a correction has kept overrule all three.

/** A task that has time in a slice, and its part of each second, from 0 to 1. */
export interface TaskShare {
  readonly task: Task;
  readonly period: Period;
  readonly share: number;
}

export interface UnassignedShare {
  readonly stretch: Unassigned;
  readonly share: number;
}

/** Consecutive seconds that are all divided in the same way. What the shares leave over belongs to no task. */
export interface Slice extends Range {
  readonly tasks: readonly TaskShare[];
  readonly unassigned: readonly UnassignedShare[];
}

/** Everything that may have time in a range. */
export interface Evidence {
  readonly tasks: readonly Task[];
  readonly unassigned: readonly Unassigned[];
}

export const evidenceIn = (state: State, range: Range): Evidence => ({
  tasks: state.tasksDuring(range),
  unassigned: state.unassignedDuring(range),
});

export interface Slicing {
  readonly withoutTail?: boolean;
  readonly withoutKeptShares?: boolean;
}

const [STATED, TRACKED, YIELDING, LAST] = [0, 1, 2, 3];

const rankOf = ({ kind, by, yields }: Period) =>
  yields || by !== undefined ? YIELDING : kind === 'tracked' ? TRACKED : STATED;

/** Whether the person entered this time themselves, so that it outranks the clocks. */
export const isStated = (period: Period): boolean => rankOf(period) === STATED;

interface Claim extends Range {
  readonly rank: number;
  readonly task?: Task;
  readonly period?: Period;
  readonly stretch?: Unassigned;
  /** Computed only if another claim competes with this one. */
  beats(): readonly Range[];
}

/** The seconds that start or end at a beat. The distance to the nearest beat is measured from these. */
function beatSeconds(stretches: readonly Parameters<typeof unlistedPart>[0][]): Range[] {
  const seconds: Range[] = [];
  for (const stretch of stretches) {
    const unlisted = unlistedPart(stretch);
    if (unlisted) seconds.push(widened(unlisted, 1));
    for (const list of stretch.beats ?? []) for (const at of list.at) seconds.push({ start: at - 1, end: at + 1 });
  }
  return isDisjoint(seconds) ? seconds : union(seconds);
}

/** Every claim on the seconds of a range, latest start first. */
function claimsIn({ tasks, unassigned }: Evidence, range: Range, now: number, { withoutTail }: Slicing): Claim[] {
  const claims: Claim[] = [];
  for (const task of tasks) {
    let known: Range[] | undefined;
    // No window is longer than a day, so a running task always has a beat within a day of the range.
    const beats = () =>
      (known ??= beatSeconds([
        ...periodsIn(task, widened(range, DAY)),
        ...(task.clock ? [task.clock] : []),
        ...(task.elsewhere ?? []),
      ]));
    for (const period of periodsAt(task, now, range)) {
      const start = Math.max(period.start, range.start);
      const end = Math.min(withoutTail ? tailStartOf(period) : period.end, range.end);
      if (start < end) claims.push({ start, end, rank: rankOf(period), task, period, beats });
    }
  }
  for (const stretch of unassigned) {
    let known: Range[] | undefined;
    const start = Math.max(stretch.start, range.start);
    const end = Math.min(withoutTail ? stretch.lastBeat : spanOfUnassigned(stretch).end, range.end, now);
    const beats = () => (known ??= beatSeconds([stretch]));
    if (start < end && !isSideQuestion(stretch))
      claims.push({ start, end, rank: stretch.yields || stretch.unsure ? LAST : TRACKED, stretch, beats });
  }
  return claims.sort((a, b) => b.start - a.start);
}

type Give = (winners: readonly Claim[], start: number, end: number) => void;

function giveByNearestBeat(running: readonly Claim[], from: number, to: number, give: Give): void {
  for (let at = from; at < to; ) {
    const onBeat: Claim[] = [];
    const past = { at: -Infinity, claims: [] as Claim[] };
    const next = { at: Infinity, claims: [] as Claim[] };
    let end = to;
    for (const claim of running) {
      const beats = claim.beats();
      const index = firstEndingAfter(beats, at);
      const before = beats[index - 1]?.end ?? -Infinity;
      const after = beats[index]?.start ?? Infinity;
      if (after <= at) onBeat.push(claim);
      end = Math.min(end, after <= at ? (beats[index] as Range).end : after);
      if (before > past.at) Object.assign(past, { at: before, claims: [] });
      if (before === past.at) past.claims.push(claim);
      if (after < next.at) Object.assign(next, { at: after, claims: [] });
      if (after === next.at) next.claims.push(claim);
    }
    const middle = (past.at + next.at) / 2;
    if (onBeat.length > 0 || Number.isNaN(middle)) give(onBeat.length > 0 ? onBeat : running, at, end);
    else {
      const low = Math.max(at, Math.min(end, Math.floor(middle)));
      const high = Math.max(at, Math.min(end, Math.ceil(middle)));
      give(past.claims, at, low);
      if (high > low) give([...new Set([...past.claims, ...next.claims])], low, high);
      give(next.claims, high, end);
    }
    at = end;
  }
}

export const sumOfShares = (shares: readonly { readonly share: number }[]): number =>
  shares.reduce((sum, { share }) => sum + share, 0);

/** Shares are fractions, so their sums can be off by this much. */
export const EPSILON = 1e-6;

/** The tasks' kept shares at an instant. They apply only while the same tasks have time there as at the correction. */
function keptAt(onTasks: readonly Claim[], at: number): KeptShare[] | undefined {
  const kept = onTasks.flatMap(({ task }) => holding(task?.keptShares ?? [], at) ?? []);
  const holds = kept.length === onTasks.length && kept.every(({ among }) => among === onTasks.length);
  return kept.length > 0 && holds && sumOfShares(kept) <= 1 + EPSILON ? kept : undefined;
}

function sliceOf(running: readonly Claim[], winners: readonly Claim[], range: Range, kept?: KeptShare[]): Slice {
  const each = 1 / winners.length;
  const onTasks = running.filter(({ task }) => task);
  const messages = winners.filter(({ stretch }) => stretch);
  const yielding = messages.length > 0 ? onTasks.filter(({ rank }) => rank === YIELDING) : [];
  const shareOf = (claim: Claim) =>
    winners.includes(claim) ? each : yielding.includes(claim) ? (each * messages.length) / yielding.length : 0;
  const tasks = onTasks.map((claim, index) => ({
    task: claim.task as Task,
    period: claim.period as Period,
    share: kept?.[index]?.share ?? shareOf(claim),
  }));
  const share = Math.min(each, (1 - sumOfShares(tasks)) / messages.length);
  const unassigned = share > EPSILON ? messages.map(({ stretch }) => ({ stretch: stretch as Unassigned, share })) : [];
  return { start: range.start, end: range.end, tasks, unassigned };
}

/** The instants inside a range at which a kept share of one of these claims begins or ends. */
const keptEdges = (running: readonly Claim[], range: Range): number[] =>
  running
    .flatMap(({ task }) => (task?.keptShares ? touching(task.keptShares, range) : []))
    .flatMap(({ start, end }) => [start, end])
    .filter((at) => at > range.start);

/** Divides a range into slices, in order of time. Seconds in which nothing ran are in no slice. */
export function slicesOf(evidence: Evidence, range: Range, now: number, slicing: Slicing = {}): Slice[] {
  const waiting = claimsIn(evidence, range, now, slicing);
  const hasKept = !slicing.withoutKeptShares && evidence.tasks.some(({ keptShares }) => keptShares);
  const slices: Slice[] = [];
  let running: Claim[] = [];
  for (let at = 0; running.length + waiting.length > 0; ) {
    if (running.length === 0) at = (waiting.at(-1) as Claim).start;
    while (waiting.at(-1)?.start === at) running.push(waiting.pop() as Claim);
    let [end, best] = [waiting.at(-1)?.start ?? Infinity, LAST];
    for (const claim of running) {
      end = Math.min(end, claim.end);
      best = Math.min(best, claim.rank);
    }
    if (hasKept) end = Math.min(end, ...keptEdges(running, { start: at, end }));
    const kept = hasKept
      ? keptAt(
          running.filter(({ task }) => task),
          at,
        )
      : undefined;
    let last: readonly Claim[] = [];
    const give: Give = (winners, start, until) => {
      if (start >= until) return;
      const isSame = winners.length === last.length && winners.every((claim, index) => claim === last[index]);
      slices.push(
        isSame ? { ...(slices.pop() as Slice), end: until } : sliceOf(running, winners, { start, end: until }, kept),
      );
      last = winners;
    };
    const winners = running.filter(({ rank }) => rank === best);
    if (best === TRACKED && winners.length > 1) giveByNearestBeat(winners, at, end, give);
    else give(winners, at, end);
    at = end;
    running = running.filter((claim) => claim.end > at);
  }
  return slices;
}

export const slicesIn = (state: State, range: Range, now: number, slicing?: Slicing): Slice[] =>
  slicesOf(evidenceIn(state, range), range, now, slicing);

/** A task's share of each second of a slice. */
export const shareIn = (slice: Slice | undefined, task: number): number =>
  slice?.tasks.find((each) => each.task.id === task)?.share ?? 0;
