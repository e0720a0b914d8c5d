import { formatDuration } from '../../../base/dates/duration.ts';
import { joined } from '../../../base/text/text.ts';
import { write } from '../../../dashboard/actions/write.ts';
import type { Model } from '../../../dashboard/state/model.ts';
import { quoted } from '../../../dashboard/state/model.ts';
import type { Dash, Outcome, Write } from '../../../dashboard/state/types.ts';
import { timeOn } from '../../../format/task.ts';
import type { Credit } from '../../../model/clock/credit.ts';
import type { OpenGap } from '../../../model/records/sums.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { answerGap } from '../../../model/timeline/answer.ts';
import { openGapWithId } from '../../../model/timeline/gaps.ts';
import { timelineOf } from '../../../model/timeline/timeline.ts';

// What an answer to a gap writes, and what is said afterwards.

/** The action, such as a pause, that raised the question about a gap. It is written together with the answer. */
export interface Goal {
  readonly title: string;
  /** The task that it is about, which the absence would count for. */
  readonly task: number;
  finish(draft: Draft): void;
  /** Such as "Paused." */
  readonly done: string;
}

export interface GapAnswer {
  readonly credit: Credit;
  /** Absent where nothing is credited. */
  readonly to?: number;
}

/** A gap's parts up to an instant, as text. A gap that has only grown since then compares as equal. */
export const partsUntil = ({ parts }: OpenGap, at: number): string =>
  parts.flatMap(({ start, end }) => (start < at ? `${start}-${Math.min(end, at)}` : [])).join();

/** `before` is the credited task's time before the answer. */
function outcomeText(
  { state, timeline, now }: Model,
  gap: OpenGap,
  answer: GapAnswer | undefined,
  before: number,
): string {
  const standing = (id: number) => `${quoted(state.task(id))} is at ${timeOn(state, state.task(id), now)}`;
  if (!answer) return 'Kept as a gap.';
  if (answer.to !== undefined)
    return `Counted ${formatDuration(timeline.secondsOn(answer.to) - before)}; ${standing(answer.to)}.`;
  const hasLeft = answer.credit.kind === 'left' && gap.task !== undefined;
  return `${joined('; ', `Discarded ${formatDuration(gap.seconds)}`, hasLeft && standing(gap.task ?? 0))}.`;
}

/** Writes the answer only if the gap is still as it was shown, and tells `next` whether it was. No answer keeps the gap. */
export function answerWrite(
  dash: Dash,
  shown: { readonly gap: OpenGap; readonly at: number; readonly goal?: Goal },
  answer: GapAnswer | undefined,
  next: (wasAsShown: boolean) => Outcome,
): Write {
  const change = (draft: Draft) => {
    const gap = openGapWithId(draft, shown.gap.id, draft.now);
    if (!gap || partsUntil(gap, shown.at) !== partsUntil(shown.gap, shown.at)) return undefined;
    const before = timelineOf(draft.base, draft.now).secondsOn(answer?.to ?? 0);
    if (answer) answerGap(draft, gap, answer.credit, answer.to);
    shown.goal?.finish(draft);
    return { gap, before };
  };
  return write(change, (answered) => {
    if (answered)
      dash.perform(joined(' ', outcomeText(dash.model, answered.gap, answer, answered.before), shown.goal?.done));
    return next(answered !== undefined);
  });
}
