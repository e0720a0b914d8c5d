import type { Beat, Unassigned } from '../model.ts';
import type { Draft } from '../state/draft.ts';
import type { State } from '../state/state.ts';
import { afterBeat, beatsWhere, clockFrom } from './beat-list.ts';
import { capOf } from './clock.ts';
import type { Range } from './range.ts';
import { DAY, subtract } from './range.ts';

const KEPT_DAYS = 7;

export const rangeOfUnassigned = (stretch: Unassigned, now: number): Range => ({
  start: stretch.start,
  end: Math.max(stretch.start, Math.min(now, stretch.end ?? capOf(stretch))),
});

export const unassignedAt = (state: State, now: number): Unassigned[] =>
  state.unassigned.filter((stretch) => now - stretch.lastBeat <= KEPT_DAYS * DAY);

/** Those of the last week or so. It counts days of use, so that one wrong reading of the time ages nothing out. */
export function ofLatestDays<T>(list: readonly T[], instantOf: (each: T) => number): T[] {
  const dayOf = (each: T) => Math.floor(instantOf(each) / DAY);
  const first = [...new Set(list.map(dayOf))].sort((a, b) => b - a)[KEPT_DAYS + 1] ?? -Infinity;
  return list.filter((each) => dayOf(each) >= first);
}

/** A stretch that begins more than a window later is dated in the future, and takes no beats yet. */
const openStretch = (state: State, session: string, at: number) =>
  state.unassigned.findLast(
    (each) => each.session === session && each.end === undefined && at <= capOf(each) && at >= each.start - each.window,
  );

export function replaceUnassigned(draft: Draft, old: Unassigned | undefined, next: readonly Unassigned[]): void {
  const all = [...draft.unassigned.filter((each) => each !== old), ...next];
  draft.set({ unassigned: ofLatestDays(all, ({ lastBeat }) => lastBeat) });
}

/** Keeps a beat that no task took, by the same window rule as a clock. */
export function noteUnassigned(draft: Draft, beat: Beat): void {
  const { session } = beat;
  const open = openStretch(draft, session, beat.at);
  replaceUnassigned(draft, open, [
    open ? afterBeat(open, beat) : { id: draft.nextId('gap'), session, ...clockFrom(beat) },
  ]);
}

/** From here on the session's time goes to a task. */
export function endUnassigned(draft: Draft, session: string, at: number): void {
  const open = openStretch(draft, session, at);
  if (open) replaceUnassigned(draft, open, at > open.start ? [{ ...open, end: Math.max(at, open.lastBeat) }] : []);
}

/** Takes the sorted, disjoint `holes` out of a stretch. Its first remaining piece keeps its id. */
export function cutUnassigned(draft: Draft, id: number, holes: readonly Range[]): void {
  const stretch = draft.unassigned.find((each) => each.id === id);
  if (!stretch) return;
  const whole = rangeOfUnassigned(stretch, draft.now);
  const pieces = subtract(whole, holes).map(({ start, end }, index) => ({
    ...stretch,
    id: index === 0 ? id : draft.nextId('gap'),
    start,
    end: end === whole.end ? stretch.end : end,
    beats: beatsWhere(stretch.beats, (at) => at >= start && at <= end),
  }));
  replaceUnassigned(draft, stretch, pieces);
}
