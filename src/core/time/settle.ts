import type { Draft } from '../state/draft.ts';
import { coverOf, type Question, staleSpansOf, type UncountedSpan } from './absence.ts';
import { isNight } from './calendar.ts';
import { stopClock } from './clock.ts';
import { type Credit, creditedPart } from './credit.ts';
import { creditRanges, settlingLabel } from './gap.ts';
import { cutGaps } from './period.ts';
import { hull, type Range, subtract, union } from './range.ts';
import { cutUnassigned } from './unassigned.ts';

/** A part of a question, or the very stretches of it. */
export type Amount =
  Credit | { readonly kind: 'ranges'; readonly ranges: readonly Range[]; readonly keepsRest?: boolean };

/** What the person says about a question. Whatever it does not credit is discarded, unless the amount keeps it. */
export type GapAnswer =
  | { readonly credit: Amount; readonly to: number }
  | { readonly credit: { readonly kind: 'none' }; readonly to?: undefined };

export const creditedBy = (question: Question, { credit }: Pick<GapAnswer, 'credit'>): readonly Range[] =>
  credit.kind === 'ranges' ? credit.ranges : creditedPart(question, credit);

/** Ends each span over a part of it. What is left of a silence becomes a gap. */
function dismiss(
  draft: Draft,
  spans: readonly UncountedSpan[],
  partsOf: (uncounted: UncountedSpan) => readonly Range[],
): void {
  // Each task's gaps are cut once, however many of them go.
  const holes = new Map<number, Range[]>();
  for (const uncounted of spans) {
    if (uncounted.kind === 'unassigned') {
      cutUnassigned(draft, uncounted.id, partsOf(uncounted));
      continue;
    }
    const { id } = uncounted.task;
    if (uncounted.kind === 'silence') draft.put(stopClock(draft.task(id), draft.now, draft));
    if (!holes.has(id)) holes.set(id, []);
    holes.get(id)?.push(...partsOf(uncounted));
  }
  for (const [id, parts] of holes) {
    const task = draft.task(id);
    draft.put({ ...task, gaps: cutGaps(task.gaps, union(parts), draft) });
  }
}

/**
 * Answers a question for every task that was silent over it, so that one absence is asked about once.
 * Returns the seconds credited.
 */
export function settle(draft: Draft, question: Question, verdict: GapAnswer): number {
  draft.label = settlingLabel(question.spans[0].task);
  const credited = creditedBy(question, verdict);
  const reach = hull(question.spans) as Range;
  const cover = coverOf(draft.tasksDuring(reach), reach, draft.now);
  const settled = union([...cover, question]);
  const isStillAsked = (span: UncountedSpan) =>
    span.kind !== 'unassigned' && !isNight(span) && subtract(span, settled).length > 0;
  // What other tasks covered goes with the span's last absence: there is nothing to ask about it.
  const whole = (uncounted: UncountedSpan) => [isStillAsked(uncounted) ? question : uncounted];
  dismiss(draft, question.spans, verdict.to !== undefined && verdict.credit.keepsRest ? () => credited : whole);
  return verdict.to === undefined ? 0 : creditRanges(draft, verdict.to, credited).seconds;
}

/** Discards every night and old gap. Returns how many there were. */
export function discardStale(draft: Draft): number {
  const stale = staleSpansOf(draft, draft.now);
  dismiss(draft, stale, (uncounted) => [uncounted]);
  draft.label = 'discarding nights and old gaps';
  return stale.length;
}
