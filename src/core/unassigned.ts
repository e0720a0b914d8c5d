import { capOf } from './clock.ts';
import type { Draft } from './draft.ts';
import type { Unassigned } from './model.ts';
import { DAY, type Range } from './range.ts';
import type { State } from './state.ts';

const KEPT_FOR = 7 * DAY;

export const rangeOfUnassigned = (stretch: Unassigned, now: number): Range => ({
  start: stretch.start,
  end: Math.max(stretch.start, Math.min(now, stretch.end ?? capOf(stretch))),
});

export const unassignedAt = (state: State, now: number): Unassigned[] =>
  state.unassigned.filter((stretch) => now - stretch.lastBeat <= KEPT_FOR);

const openStretch = (state: State, session: string, at: number) =>
  state.unassigned.findLast((each) => each.session === session && each.end === undefined && at <= capOf(each));

export function replaceUnassigned(draft: Draft, old: Unassigned | undefined, next: readonly Unassigned[]): void {
  draft.set({ unassigned: [...unassignedAt(draft, draft.now).filter((each) => each !== old), ...next] });
}

/** Keeps a beat that no task took, by the same window rule as a clock. */
export function noteUnassigned(draft: Draft, session: string, at: number): void {
  const open = openStretch(draft, session, at);
  const { window } = draft.settings;
  const stretch = open ?? { id: draft.nextId('gap'), session, start: at, lastBeat: at, window };
  replaceUnassigned(draft, open, [{ ...stretch, lastBeat: Math.max(at, stretch.lastBeat), window }]);
}

/** From here on the session's time goes to a task. */
export function endUnassigned(draft: Draft, session: string, at: number): void {
  const open = openStretch(draft, session, at);
  if (open) replaceUnassigned(draft, open, at > open.start ? [{ ...open, end: Math.max(at, open.lastBeat) }] : []);
}
