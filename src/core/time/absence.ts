import type { Task } from '../model.ts';
import type { State } from '../state/state.ts';
import { isNight } from './calendar.ts';
import { periodsAt, silenceOf } from './clock.ts';
import { isStale } from './gap.ts';
import { clip, hull, MINUTE, overlaps, type Range, subtract, sumOf, touching, union } from './range.ts';
import { rangeOfUnassigned, unassignedAt } from './unassigned.ts';

/** A stretch that may or may not have been work. */
export type UncountedSpan = Range &
  (
    | { readonly kind: 'gap'; readonly id: number; readonly night?: boolean; readonly task: Task }
    | { readonly kind: 'silence'; readonly task: Task }
    | { readonly kind: 'unassigned'; readonly id: number; readonly session: string; readonly task?: undefined }
  );

/** Stays the same while a silence grows. */
export const keyOf = (uncounted: UncountedSpan): string =>
  uncounted.kind === 'silence' ? `silence ${uncounted.task.id}` : `gap ${uncounted.id}`;

/** One thing to ask the person. */
export interface Question extends Range {
  /** Those that it settles, the one that began last first. */
  readonly spans: readonly [UncountedSpan, ...UncountedSpan[]];
  /** The parts in which no task earned time. */
  readonly absent: readonly Range[];
}

/** When, within a range, any of these tasks earned time. */
export function coverOf(tasks: readonly Task[], range: Range | null, now: number): Range[] {
  const found: Range[] = [];
  if (!range) return found;
  for (const task of tasks) {
    if (!task.clock && (task.periods.at(-1)?.end ?? 0) <= range.start) continue;
    for (const period of touching(periodsAt(task, now), range)) found.push(period);
  }
  return union(found);
}

/** The minute before an agent binds is unassigned in every conversation, and not worth a question. */
const LEAST_UNASSIGNED = 5 * MINUTE;

export function openUnassigned(
  state: State,
  tasks: readonly Task[],
  now: number,
): (UncountedSpan & { kind: 'unassigned' })[] {
  const stretches = unassignedAt(state, now).map((each) => ({
    kind: 'unassigned' as const,
    id: each.id,
    session: each.session,
    ...rangeOfUnassigned(each, now),
  }));
  const cover = coverOf(tasks, hull(stretches), now);
  return stretches.filter((stretch) => sumOf(subtract(stretch, cover)) >= LEAST_UNASSIGNED);
}

/** Every gap and lasting silence of these tasks. */
export function uncountedSpansOf(tasks: readonly Task[], now: number): UncountedSpan[] {
  const spans: UncountedSpan[] = [];
  for (const task of tasks) {
    for (const gap of task.gaps)
      spans.push({ kind: 'gap', id: gap.id, start: gap.start, end: gap.end, night: gap.night, task });
    const silence = silenceOf(task, now);
    if (silence) spans.push({ kind: 'silence', ...silence, task });
  }
  return spans;
}

/** The question about one span alone, all of it. */
export function questionAbout(uncounted: UncountedSpan, tasks: readonly Task[], now: number): Question {
  return {
    start: uncounted.start,
    end: uncounted.end,
    spans: [uncounted],
    absent: subtract(uncounted, coverOf(tasks, uncounted, now)),
  };
}

/**
 * An absence is a stretch in which no task earned time. Absences that lie in the same spans make one
 * question, however many tasks fell silent over them. Newest first.
 */
function questionsAbout(spans: readonly UncountedSpan[], cover: readonly Range[]): Question[] {
  const all: { spans: Question['spans']; absent: Range[] }[] = [];
  const absences = union(spans)
    .flatMap((stretch) => subtract(stretch, cover))
    .map((absence) => ({ ...absence, within: [] as UncountedSpan[] }));
  for (const uncounted of spans.toSorted((a, b) => b.start - a.start))
    for (const { within } of touching(absences, uncounted)) within.push(uncounted);
  for (const { within, ...absence } of absences) {
    const members = within as [UncountedSpan, ...UncountedSpan[]];
    // Only neighbours are joined, or one question would enclose another.
    const last = all.at(-1);
    if (last?.spans.map(keyOf).join() === members.map(keyOf).join()) last.absent.push(absence);
    else all.push({ spans: members, absent: [absence] });
  }
  const timesAsked = new Map<UncountedSpan, number>();
  for (const uncounted of all.flatMap((group) => group.spans))
    timesAsked.set(uncounted, (timesAsked.get(uncounted) ?? 0) + 1);
  return all
    .map((group) => {
      const [first] = group.spans;
      const standsAlone = group.spans.length === 1 && timesAsked.get(first) === 1;
      const { start, end } = standsAlone ? first : (hull(group.absent) as Range);
      return { start, end, ...group };
    })
    .sort((a, b) => b.end - a.end);
}

export interface Inbox {
  /** What deserves the person's attention. */
  readonly questions: readonly Question[];
  /** Nights and old gaps, newest first. They can be settled, but nothing points at them. */
  readonly stale: readonly UncountedSpan[];
}

/** With `range`, the gaps in it are asked about however old they are. */
export function inboxOf(state: State, tasks: readonly Task[], now: number, range?: Range): Inbox {
  const fresh: UncountedSpan[] = [];
  const stale: UncountedSpan[] = [];
  const isQuiet = (uncounted: UncountedSpan) =>
    range && overlaps(uncounted, range) ? isNight(uncounted) : isStale(uncounted, now);
  for (const uncounted of uncountedSpansOf(tasks, now)) (isQuiet(uncounted) ? stale : fresh).push(uncounted);
  const cover = coverOf(tasks, hull(fresh), now);
  // Unassigned time is evidence that the person was there, so it is asked about apart from the silences.
  const unassigned = openUnassigned(state, tasks, now).map((uncounted) => questionAbout(uncounted, tasks, now));
  return {
    questions: [...questionsAbout(fresh, cover), ...unassigned].sort((a, b) => b.end - a.end),
    stale: stale.sort((a, b) => b.end - a.end),
  };
}

/** The other tasks that earned time inside a question, the one with most first. */
export function spentDuring(range: Range, tasks: readonly Task[], now: number): { task: Task; seconds: number }[] {
  return tasks
    .map((task) => ({ task, seconds: sumOf(clip(periodsAt(task, now), range)) }))
    .filter(({ seconds }) => seconds > 0)
    .sort((a, b) => b.seconds - a.seconds);
}
