import type { State } from '../core/state/state.ts';
import {
  inboxOf,
  keyOf,
  openUnassigned,
  type Question,
  questionAbout,
  uncountedSpansOf,
} from '../core/time/absence.ts';
import { DAY, overlaps, type Range } from '../core/time/range.ts';
import type { GapMode } from './state.ts';

// A prompt stays open while others write and the silence grows, so it holds no question, only the way to find it.

/** What must still be true for an answer to count, up to when it was shown: a silence may grow and be the same. */
function factsOf({ spans, absent }: Question, shownAt: number): string {
  const span = ({ start, end }: Range) => `${start}-${Math.min(end, shownAt)}`;
  return [
    ...spans.map((uncounted) => `${keyOf(uncounted)} ${span(uncounted)}`),
    ...absent.filter(({ start }) => start < shownAt).map(span),
  ].join();
}

export const isAsShown = (question: Question, { facts, shownAt }: GapMode): boolean =>
  factsOf(question, shownAt) === facts;

export function promptFor(
  question: Question,
  how: Pick<GapMode, 'intent' | 'isWhole' | 'range'>,
  now: number,
): GapMode {
  const anchor = { start: question.start, end: question.end, task: question.spans[0].task?.id };
  return { ...how, kind: 'gap', anchor, facts: factsOf(question, now), shownAt: now, hasChanged: false };
}

/** The question as it stands now; undefined once someone else has settled it. */
export function findQuestion({ anchor, isWhole, range }: GapMode, state: State, now: number): Question | undefined {
  // A silence may have grown since, and the spans that share an absence with it reach up to a day further.
  const tasks = state.tasksDuring({ start: anchor.start - 2 * DAY, end: anchor.end + 2 * DAY });
  const task = anchor.task === undefined ? undefined : state.find(anchor.task);
  const spans =
    anchor.task === undefined ? openUnassigned(state, tasks, now) : uncountedSpansOf(task ? [task] : [], now);
  const uncounted =
    spans.find((each) => each.start === anchor.start) ?? spans.findLast((each) => overlaps(each, anchor));
  if (!uncounted) return undefined;
  const isAbout = (question: Question) =>
    overlaps(question, anchor) && question.spans.some((each) => keyOf(each) === keyOf(uncounted));
  return (
    (isWhole ? undefined : inboxOf(state, tasks, now, range).questions.find(isAbout)) ??
    questionAbout(uncounted, state.tasksDuring(uncounted), now)
  );
}
