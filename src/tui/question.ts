import { doubtsOf, inboxOf, keyOf, openUnassigned, type Question, questionAbout } from '../core/absence.ts';
import type { Task } from '../core/model.ts';
import { overlaps, type Range } from '../core/range.ts';
import type { State } from '../core/state.ts';
import type { GapMode } from './state.ts';

// A prompt stays open while others write and the silence grows, so it holds no question, only the way to find it.

/** What must still be true for an answer to count, up to when it was shown: a silence may grow and be the same. */
function factsOf({ doubts, absent }: Question, shownAt: number): string {
  const span = ({ start, end }: Range) => `${start}-${Math.min(end, shownAt)}`;
  return [
    ...doubts.map((doubt) => `${keyOf(doubt)} ${span(doubt)}`),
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
  const anchor = { start: question.start, end: question.end, task: question.doubts[0].task?.id };
  return { ...how, kind: 'gap', anchor, facts: factsOf(question, now), shownAt: now, hasChanged: false };
}

/** The question as it stands now; undefined once someone else has settled it. */
export function findQuestion(
  { anchor, isWhole, range }: GapMode,
  state: State,
  tasks: readonly Task[],
  now: number,
): Question | undefined {
  const task = anchor.task === undefined ? undefined : state.find(anchor.task);
  const doubts = anchor.task === undefined ? openUnassigned(state, tasks, now) : doubtsOf(task ? [task] : [], now);
  const doubt = doubts.find((each) => each.start === anchor.start) ?? doubts.findLast((each) => overlaps(each, anchor));
  if (!doubt) return undefined;
  const isAbout = (question: Question) =>
    overlaps(question, anchor) && question.doubts.some((each) => keyOf(each) === keyOf(doubt));
  return (
    (isWhole ? undefined : inboxOf(state, tasks, now, range).questions.find(isAbout)) ??
    questionAbout(doubt, tasks, now)
  );
}
