import { deepEqual } from '../../base/equal.ts';
import { clip, DAY, hull, type Range, subtract, touching, union, widened } from '../../base/range.ts';
import { listedBeats } from '../clock/beat-list.ts';
import { periodsAt, spanOfUnassigned } from '../clock/clock.ts';
import { closedTimeOf, NO_PERIODS, withoutSharedPast } from '../clock/periods.ts';
import type { Summed } from '../records/sums.ts';
import type { Task } from '../records/task.ts';
import type { Period } from '../records/time.ts';
import type { Draft } from '../state/draft.ts';
import { subtree } from '../tasks/folder.ts';

// Finds the ranges in which a change may have altered whose time it is.

const marksOf = ({ kind, by, yields, notBillable }: Period) => `${kind} ${by} ${yields} ${notBillable}`;

/**
 * The time and the beats that `own` has and `others` lack. Time with other marks or of another kind counts as lacking.
 */
function onlyIn(own: readonly Period[], others: readonly Period[], isIgnored: (beat: number) => boolean): Range[] {
  const shared = new Set(others);
  return own.flatMap((period) => {
    if (shared.has(period)) return [];
    const alike = touching(others, period).filter((other) => marksOf(other) === marksOf(period));
    const known = new Set(alike.flatMap(listedBeats).map(({ at }) => at));
    const beats = listedBeats(period).filter(({ at }) => !known.has(at) && !isIgnored(at));
    return [...subtract(period, alike), ...beats.map(({ at }) => ({ start: at, end: at + 1 }))];
  });
}

/** The members that only one of two lists has. */
function differing<T>(a: readonly T[] = [], b: readonly T[] = []): T[] {
  const lackingIn = (list: readonly T[], others: readonly T[]) => {
    const same = new Set(others);
    return list.filter((each) => !same.has(each) && !others.some((other) => deepEqual(each, other)));
  };
  return a === b ? [] : [...lackingIn(a, b), ...lackingIn(b, a)];
}

/** For each task with time, the range from its first start to its last end. */
export const spansOf = (tasks: readonly Task[], now: number): Range[] =>
  tasks.flatMap((task) => hull([closedTimeOf(task), ...periodsAt({ ...task, ...NO_PERIODS }, now)]) ?? []);

/** The ranges in which a change has altered a task's time, or moved that time to another folder. */
export function changedTime(draft: Draft, isIgnored: (beat: number) => boolean = () => false): Range[] {
  const { base, now } = draft;
  return [...draft.changedTasks].flatMap((id) => {
    const [before, after] = [base.find(id), draft.find(id)];
    if (!before || !after) return spansOf([before ?? after ?? []].flat(), now);
    if (before.parent !== after.parent) return spansOf([before, ...subtree(draft, after)], now);
    const shares = differing(before.keptShares, after.keptShares);
    const [was, is] = withoutSharedPast(before, after);
    const names = ['periods', 'clock', 'elsewhere', 'pausedAt', 'closedAt'] as const;
    if (names.every((name) => was[name] === is[name])) return shares;
    const [old, fresh] = [periodsAt(was, now), periodsAt(is, now)];
    return [...shares, ...onlyIn(old, fresh, isIgnored), ...onlyIn(fresh, old, isIgnored)];
  });
}

/** The ranges in which a change has altered unassigned time. */
export function changedMessages(draft: Draft): Range[] {
  const { base } = draft;
  if (draft.unassigned === base.unassigned) return [];
  const [before, after] = [new Set(base.unassigned), new Set(draft.unassigned)];
  return [...before, ...after].filter((each) => !before.has(each) || !after.has(each)).map(spanOfUnassigned);
}

/** The ranges in which a change has added, altered or removed a gap. */
export const changedGaps = (draft: Draft): Range[] =>
  [...draft.changedTasks].flatMap((id) => differing(draft.base.find(id)?.gaps, draft.find(id)?.gaps));

/** The longest window involved in a change. A beat can decide whose the seconds are up to that far away. */
function longestWindow(draft: Draft): number {
  const clocks = [...draft.changes()].flatMap((task) => [task.clock, draft.base.find(task.id)?.clock]);
  return Math.max(draft.settings.window, ...clocks.map((clock) => (clock && !clock.held ? clock.window : 0)));
}

/** The index of sums, with all that a change has touched marked as stale. */
export function summedAfter(draft: Draft): Summed | undefined {
  const { summed, now } = draft;
  if (!summed || draft.settings.evening !== draft.base.settings.evening) return undefined;
  const window = longestWindow(draft);
  // Further back, the windows of the time are unknown without reading the beats, so assume the longest.
  const withMargin = (range: Range) => widened(range, range.start < now - window ? DAY : window);
  const touched = [...[...changedTime(draft), ...changedMessages(draft)].map(withMargin), ...changedGaps(draft)];
  // If the system's time was set back, a clock may still earn time on a day that is already summed.
  const ahead = { start: now, end: Infinity };
  const stale = clip(union([...touched, ahead]), { start: 0, end: summed.end });
  return stale.length > 0 ? { ...summed, stale: union([...summed.stale, ...stale]) } : summed;
}
