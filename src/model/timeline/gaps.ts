import { Refusal } from '../../base/errors/refusal.ts';
import { ALL_TIME, clip, hull, lengthOf, overlaps, type Range, subtract, sumOf, union } from '../../base/range.ts';
import { coveredTimeOf, expiryOf, SHORTEST_GAP, spanOfUnassigned } from '../clock/clock.ts';
import { isNight } from '../clock/night.ts';
import type { OpenGap } from '../records/sums.ts';
import type { Task } from '../records/task.ts';
import type { Gap, Unassigned } from '../records/time.ts';
import type { State } from '../state/state.ts';
import { lapsedTasks } from '../time/lapse.ts';
import { isSideQuestion } from '../time/unassigned.ts';
import { slicesIn } from './slices.ts';

// A gap has three forms: an absence that has ended, an ongoing absence, and messages with no task.

export const endedGap = (state: State, task: Task, gap: Gap): OpenGap => ({
  id: gap.id,
  start: gap.start,
  end: gap.end,
  task: task.id,
  parts: [{ start: gap.start, end: gap.end }],
  seconds: lengthOf(gap),
  isNight: isNight(gap, state.settings) || undefined,
});

/** The time since a task's clock ran out, less any time added to any task since. It may be under a minute. */
export function silenceOn(state: State, { id, clock }: Task, now: number): OpenGap | undefined {
  if (!clock || clock.held || now <= expiryOf(clock)) return undefined;
  const since = { start: expiryOf(clock), end: now };
  const parts = subtract(since, coveredTimeOf(state.tasksDuring(since), since, now));
  const range = hull(parts);
  if (!range) return undefined;
  return {
    id: state.absenceId ?? state.head.next.gap,
    ...range,
    task: id,
    parts,
    seconds: sumOf(parts),
    isOngoing: true,
    isNight: isNight({ ...since, night: clock.night }, state.settings) || undefined,
  };
}

/** The ongoing absence, if it is long enough to ask about. It may be a night. */
export function ongoingGap(state: State, now: number): OpenGap | undefined {
  const [task] = lapsedTasks(state, now);
  const silence = task && silenceOn(state, task, now);
  return silence && silence.seconds >= SHORTEST_GAP ? silence : undefined;
}

/** The gap for a stretch of messages: the seconds that it has won and that are still unanswered. */
export function gapOfMessages(state: State, stretch: Unassigned, now: number): OpenGap | undefined {
  const { id, answered = [] } = stretch;
  const open = hull(subtract(spanOfUnassigned(stretch), answered));
  if (!open || stretch.notWork || isSideQuestion(stretch)) return undefined;
  const won = slicesIn(state, open, now).flatMap((slice) => {
    const share = slice.unassigned.find((each) => each.stretch.id === id)?.share;
    return share ? subtract(slice, answered).map((part) => ({ ...part, share })) : [];
  });
  const seconds = Math.round(won.reduce((sum, part) => sum + part.share * lengthOf(part), 0));
  return seconds >= SHORTEST_GAP ? { id, ...(hull(won) as Range), parts: union(won), seconds } : undefined;
}

/** The gaps and nights that touch a range, except for the ongoing absence. */
export const endedGapsIn = (state: State, range: Range, now: number): OpenGap[] => [
  ...state
    .tasksDuring(range)
    .flatMap((task) => task.gaps.filter((gap) => overlaps(gap, range)).map((gap) => endedGap(state, task, gap))),
  ...state.unassignedDuring(range).flatMap((stretch) => gapOfMessages(state, stretch, now) ?? []),
];

/** Every gap of one task, nights too, oldest first. */
export function gapsOn(state: State, task: Task, now: number): OpenGap[] {
  const ongoing = task.clock ? ongoingGap(state, now) : undefined;
  return [...task.gaps.map((gap) => endedGap(state, task, gap)), ...(ongoing?.task === task.id ? [ongoing] : [])];
}

/** Every night, oldest first. This reads every task that has a gap. */
export const nightsIn = (state: State, now: number): OpenGap[] =>
  state
    .tasksWithGaps()
    .flatMap((task) => gapsOn(state, task, now))
    .filter((gap) => gap.isNight)
    .sort((a, b) => a.start - b.start);

/** The messages of a gap that has no task. */
export const messagesOf = (state: State, { id, task, start, end }: OpenGap): Unassigned | undefined =>
  task === undefined ? state.unassignedDuring({ start, end }).find((stretch) => stretch.id === id) : undefined;

/** The open gap or night with this id. */
export function openGapWithId(state: State, id: number, now: number): OpenGap | undefined {
  if (id === state.absenceId) return ongoingGap(state, now);
  const hasId = (each: { id: number }) => each.id === id;
  const recent = state.unassigned.find(hasId);
  const task = recent ? undefined : state.ownerOf('gaps', id);
  if (task) return endedGap(state, task, task.gaps.find(hasId) as Gap);
  const stretch = recent ?? state.unassignedDuring(ALL_TIME).find(hasId);
  // A stretch dated in the future is never listed, but can still be discarded by its id.
  return stretch && gapOfMessages(state, stretch, stretch.start > now ? spanOfUnassigned(stretch).end : now);
}

export function findGap(state: State, id: number, now: number): OpenGap {
  const gap = openGapWithId(state, id, now);
  if (!gap) throw new Refusal('not-found', `There is no open gap g${id}.`, { step: 'list-gaps' });
  return gap;
}

/** The unanswered seconds of these gaps, within a range if one is given. */
export const secondsOfGaps = (gaps: readonly OpenGap[], range = ALL_TIME): number =>
  gaps.reduce((sum, { parts, seconds }) => sum + Math.round((seconds * sumOf(clip(parts, range))) / sumOf(parts)), 0);
