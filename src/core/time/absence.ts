import { addTo } from '../grouped.ts';
import { hasClock, type Task } from '../model.ts';
import type { State } from '../state/state.ts';
import { isNight } from './calendar.ts';
import { periodsAt, silenceOf } from './clock.ts';
import { isStale } from './gap.ts';
import { lastEndOf } from './older.ts';
import { clip, firstEndingAfter, hull, MINUTE, overlaps, type Range, subtract, sumOf, union } from './range.ts';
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
    if (!hasClock(task) && lastEndOf(task) <= range.start) continue;
    for (const period of periodsAt(task, now, range)) found.push(period);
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
function questionsAbout(spans: readonly UncountedSpan[], cover: readonly Range[]): Inbox {
  const absences = union(spans).flatMap((stretch) => subtract(stretch, cover));
  // Thousands of spans can each lie over thousands of absences, so only where each begins and ends is noted.
  const [opening, closing] = [new Map<number, UncountedSpan[]>(), new Map<number, UncountedSpan[]>()];
  const asked = spans.filter((span) => {
    const first = firstEndingAfter(absences, span.start);
    const next = firstEndingAfter(absences, span.end);
    const end = next + Number((absences[next]?.start ?? Infinity) < span.end);
    if (first >= end) return false;
    addTo(opening, first, span);
    addTo(closing, end, span);
    return true;
  });
  const starts = [...new Set([...opening.keys(), ...closing.keys()])].sort((a, b) => a - b);
  const open = new Set<UncountedSpan>();
  const questions = starts.slice(0, -1).map((index, place): Question => {
    for (const span of closing.get(index) ?? []) open.delete(span);
    for (const span of opening.get(index) ?? []) open.add(span);
    const end = starts[place + 1] as number;
    const absent = absences.slice(index, end);
    const [only] = open.size === 1 && closing.has(end) ? (opening.get(index) ?? []) : [];
    const range = only ?? (hull(absent) as Range);
    let members: UncountedSpan[] | undefined;
    return {
      start: range.start,
      end: range.end,
      absent,
      get spans() {
        members ??= asked.filter((span) => overlaps(span, absent[0] as Range)).sort((a, b) => b.start - a.start);
        return members as [UncountedSpan, ...UncountedSpan[]];
      },
    };
  });
  return { questions, asked };
}

export interface Inbox {
  /** Every span that some question is about. */
  readonly asked: readonly UncountedSpan[];
  /** What deserves the person's attention. */
  readonly questions: readonly Question[];
}

/** Nights and old gaps, newest first. They can be settled, but nothing points at them. */
export const staleSpansOf = (state: State, now: number): UncountedSpan[] =>
  uncountedSpansOf(state.tasksWithGaps(), now)
    .filter((span) => isStale(span, now))
    .sort((a, b) => b.end - a.end);

/** With `range`, the gaps in it are asked about however old they are. */
export function inboxOf(state: State, tasks: readonly Task[], now: number, range?: Range): Inbox {
  const isQuiet = (uncounted: UncountedSpan) =>
    range && overlaps(uncounted, range) ? isNight(uncounted) : isStale(uncounted, now);
  const fresh = uncountedSpansOf(tasks, now).filter((uncounted) => !isQuiet(uncounted));
  const cover = coverOf(tasks, hull(fresh), now);
  // Unassigned time is evidence that the person was there, so it is asked about apart from the silences.
  const unassigned = openUnassigned(state, tasks, now);
  const { questions, asked } = questionsAbout(fresh, cover);
  return {
    asked: [...asked, ...unassigned],
    questions: [...questions, ...unassigned.map((span) => questionAbout(span, tasks, now))].sort(
      (a, b) => b.end - a.end,
    ),
  };
}

/** The other tasks that earned time inside a question, the one with most first. */
export function spentDuring(range: Range, tasks: readonly Task[], now: number): { task: Task; seconds: number }[] {
  return tasks
    .map((task) => ({ task, seconds: sumOf(clip(periodsAt(task, now, range), range)) }))
    .filter(({ seconds }) => seconds > 0)
    .sort((a, b) => b.seconds - a.seconds);
}
