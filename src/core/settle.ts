import { type Doubt, inboxOf, keyOf, type Question } from './absence.ts';
import { stopClock } from './clock.ts';
import { type Credit, creditedPart } from './credit.ts';
import type { Draft } from './draft.ts';
import { creditRanges, discardGap } from './gap.ts';
import { cutGaps } from './period.ts';
import { type Range, subtract } from './range.ts';

/** What the person says about a question. Whatever it does not credit is discarded. */
export type Verdict =
  | { readonly credit: Credit | 'absent'; readonly to: number }
  | { readonly credit: { readonly kind: 'none' }; readonly to?: undefined };

export const creditedBy = (question: Question, { credit }: Pick<Verdict, 'credit'>): readonly Range[] =>
  credit === 'absent' ? question.absent : creditedPart(question, credit);

/** Ends a doubt over `part` of it. What is left of a silence becomes a gap. */
function dismiss(draft: Draft, doubt: Doubt, part: Range): void {
  if (doubt.kind === 'unassigned') {
    discardGap(draft, doubt.id);
    return;
  }
  const current = draft.task(doubt.task.id);
  const task = doubt.kind === 'silence' ? stopClock(current, draft.now, draft) : current;
  draft.put({ ...task, gaps: cutGaps(task.gaps, [part], draft) });
}

/**
 * Answers a question for every task that was silent over it, so that one absence is asked about once.
 * Returns the seconds credited.
 */
export function settle(draft: Draft, question: Question, verdict: Verdict): number {
  const credited = creditedBy(question, verdict);
  const remaining = inboxOf(draft, draft.tasks(), draft.now).questions.filter((other) =>
    other.absent.some((absence) => subtract(absence, [question]).length > 0),
  );
  for (const doubt of question.doubts) {
    // What other tasks covered goes with the doubt's last absence: there is nothing to ask about it.
    const hasMoreToAsk = remaining.some((other) => other.doubts.some((each) => keyOf(each) === keyOf(doubt)));
    dismiss(draft, doubt, hasMoreToAsk ? question : doubt);
  }
  return verdict.to === undefined ? 0 : creditRanges(draft, verdict.to, credited).seconds;
}

/** Discards every night and old gap. Returns how many there were. */
export function discardStale(draft: Draft): number {
  const { stale } = inboxOf(draft, draft.tasks(), draft.now);
  for (const doubt of stale) dismiss(draft, doubt, doubt);
  return stale.length;
}
