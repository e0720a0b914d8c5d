import type { Range } from '../../base/range.ts';
import { split } from '../records/convert.ts';
import type { Task } from '../records/task.ts';
import type { Beat, BeatList, Clock, Period, WithBeats } from '../records/time.ts';
import { PERIOD_FIELDS } from '../records/time.ts';
import { periodsIn } from './periods.ts';

export const byInstant = (a: { at: number }, b: { at: number }): number => a.at - b.at;

/** Adds a beat to the lists, unless it is already there. */
export function withBeatListed(lists: readonly BeatList[], beat: Beat): readonly BeatList[] {
  const { at, session, window, project, followed } = beat;
  const index = lists.findLastIndex(
    (list) =>
      list.session === session && list.window === window && list.project === project && list.followed === followed,
  );
  const list = lists[index];
  if (!list) return [...lists, { session, window, project, followed, at: [at] }];
  const before = list.at.findLastIndex((each) => each <= at);
  return list.at[before] === at ? lists : lists.with(index, { ...list, at: list.at.toSpliced(before + 1, 0, at) });
}

/** The beats of a clock or a period, in order of time. */
export const listedBeats = ({ beats = [] }: WithBeats): Beat[] =>
  beats.flatMap((list) => list.at.map((at) => ({ ...list, at }))).sort(byInstant);

/** A task's listed beats from an instant on, in order. */
export const beatsSince = (task: Task, from: number): Beat[] =>
  [...periodsIn(task, { start: from - 1, end: Infinity }), ...(task.clock ? [task.clock] : [])]
    .flatMap(listedBeats)
    .filter(({ at }) => at >= from);

export const beatsWhere = (lists: WithBeats['beats'], test: (at: number) => boolean): WithBeats['beats'] =>
  lists?.map((list) => ({ ...list, at: list.at.filter(test) })).filter((list) => list.at.length > 0);

/** The range from the first to the last unlisted beat; null if every beat is listed. */
export function unlistedPart(stretch: Clock | Period): Range | null {
  const end = stretch.beats ? stretch.unlistedUntil : stretch.lastBeat;
  return end === undefined || end < stretch.start ? null : { start: stretch.start, end };
}

/** Extends a clock, or a stretch of unassigned time, by a beat that falls inside its window. */
export function extendedByBeat<T extends Clock>(clock: T, beat: Beat): T {
  const beats = withBeatListed(clock.beats ?? [], beat);
  if (beats === clock.beats) return clock;
  const extension = beat.at > clock.lastBeat && !clock.held ? { lastBeat: beat.at, window: beat.window } : {};
  return { ...clock, ...extension, beats, unlistedUntil: clock.beats ? clock.unlistedUntil : clock.lastBeat };
}

export const clockFrom = (beat: Beat): Clock => ({
  start: beat.at,
  lastBeat: beat.at,
  window: beat.window,
  beats: withBeatListed([], beat),
});

/**
 * Cuts a period down to the sorted, disjoint `ranges`. Each part keeps the beats up to the next part's start. The first
 * part keeps the id, and the others get id 0.
 */
export function cutPeriod<T extends Omit<Period, 'id'>>(period: T, ranges: readonly Range[]): T[] {
  const upTo = (at: number | undefined, end: number) => (at === undefined ? at : Math.min(at, end));
  return ranges.map(({ start, end }, index) =>
    start === period.start && end === period.end
      ? period
      : {
          ...(index === 0 ? period : ({ ...split(period, PERIOD_FIELDS).made, id: 0 } as T & { id: number })),
          start,
          end,
          lastBeat: upTo(period.lastBeat, end),
          unlistedUntil: upTo(period.unlistedUntil, end),
          beats: beatsWhere(
            period.beats,
            (at) => (index === 0 || at >= start) && at < (ranges[index + 1]?.start ?? Infinity),
          ),
        },
  );
}
