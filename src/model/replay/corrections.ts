import { deepEqual } from '../../base/equal.ts';
import type { Range } from '../../base/range.ts';
import { byStart, DAY, subtract, union, without } from '../../base/range.ts';
import { beatsSince, beatsWhere, cutPeriod } from '../clock/beat-list.ts';
import { closeClock, LIVE, periodsAt, trackedUntil } from '../clock/clock.ts';
import { withRecentPeriodsOnly } from '../clock/periods.ts';
import type { NextIds } from '../records/shapes.ts';
import type { Task } from '../records/task.ts';
import type { Gap, Unassigned } from '../records/time.ts';
import type { Draft } from '../state/draft.ts';
import { cutGaps } from '../time/period.ts';

// Replaying the unchanged past may not reproduce what is stored, because people shorten periods and answer gaps. The
// difference is their corrections. These functions apply the same corrections to the replay of the changed past.

/** Three versions of one task: as stored, replayed with nothing changed, and replayed with the change. */
export interface TaskVersions {
  readonly stored?: Task;
  readonly unchanged?: Task;
  readonly changed: Task;
}

/** The three versions differ only in their recent periods, so the rest need not be read. */
const recentTime = (task: Task, now: number) => periodsAt(withRecentPeriodsOnly(task), now);

const unnumbered = <T extends { id: number }>(list: readonly T[]) => list.map((each) => ({ ...each, id: 0 }));

const timeOf = (task: Task | undefined) => task && [task.clock, unnumbered(task.periods), unnumbered(task.gaps)];

export const isAffected = ({ unchanged, changed }: TaskVersions): boolean =>
  !deepEqual(timeOf(unchanged), timeOf(changed));

/** The gaps that someone has credited or discarded. They stay answered, whichever task they now fall on. */
export const answeredGaps = ({ stored, unchanged }: TaskVersions): Range[] =>
  without(unchanged?.gaps ?? [], stored?.gaps ?? []);

/** The time that someone has removed from the task, less what its newly gained beats would earn. */
function removedTime(stored: Task, unchanged: Task, changed: Task, now: number): Range[] {
  const missing = without(recentTime(unchanged, now), recentTime(stored, now));
  if (!missing[0]) return [];
  const from = missing[0].start - DAY;
  const known = new Set(beatsSince(unchanged, from).map(({ at }) => at));
  const gained = beatsSince(changed, from).filter(({ at }) => !known.has(at));
  return without(missing, union(gained.map(({ at, window }) => ({ start: at, end: at + window }))));
}

function withoutTime(task: Task, holes: readonly Range[]): Task {
  const { clock } = task;
  const last = holes.at(-1)?.end;
  if (last === undefined) return task;
  const isCut = clock !== null && last > clock.start;
  const closed = isCut
    ? trackedUntil({ ...task, clock: { ...clock, beats: beatsWhere(clock.beats, (at) => at < last) } }, last)
    : [];
  return {
    ...task,
    clock: isCut ? { ...clock, start: last, beats: beatsWhere(clock.beats, (at) => at >= last) } : clock,
    periods: [...task.periods, ...closed].flatMap((period) => cutPeriod(period, subtract(period, holes))),
  };
}

/**
 * Sorts replayed periods or gaps and gives them ids. A new one reuses the id of an old one with the same start. Ids
 * from `first` on are the replay's temporary ones.
 */
export function withStableIds<T extends { id: number; start: number }>(
  list: readonly T[],
  old: readonly T[],
  first: number,
  nextId: () => number,
): T[] {
  const kept = new Set(list.map(({ id }) => id));
  const oldIds = new Map(old.filter(({ id }) => !kept.has(id)).map(({ start, id }) => [start, id]));
  const used = new Set<number>();
  return list
    .toSorted((a, b) => a.start - b.start)
    .map((each) => {
      const wanted = each.id > 0 && each.id < first ? each.id : oldIds.get(each.start);
      const id = wanted === undefined || used.has(wanted) ? nextId() : wanted;
      used.add(id);
      return id === each.id ? each : { ...each, id };
    });
}

/** Applies the person's corrections to the changed task's time. `first` has the replay's first temporary ids. */
export function correctedTime(
  draft: Draft,
  versions: TaskVersions,
  answered: readonly Range[],
  first: NextIds,
): Pick<Task, 'clock' | 'periods' | 'gaps'> {
  const { now, settings } = draft;
  const { changed, stored = changed, unchanged = changed } = versions;
  const wasStopped = !stored.clock && unchanged.clock && unchanged.clock.lastBeat === changed.clock?.lastBeat;
  const replayed = wasStopped ? closeClock(changed, now, { settings, nextId: () => LIVE }) : changed;
  const task = withoutTime(replayed, removedTime(stored, unchanged, changed, now));

  const explained = union([...recentTime(unchanged, Infinity), ...recentTime(task, now)]);
  const unexplained = stored.periods.flatMap((period) => cutPeriod(period, subtract(period, explained)));
  const periods = [...task.periods, ...unexplained].sort(byStart);

  const cut = (gaps: readonly Gap[], holes: readonly Range[]) =>
    cutGaps(gaps, union(holes), { settings, nextId: () => 0 });
  const gaps = [
    ...task.gaps.flatMap((gap) =>
      gap.id < first.gap ? gap : cut([gap], [...without(answered, stored.gaps), ...periods]),
    ),
    ...cut(stored.gaps, [...unchanged.gaps, ...task.gaps, ...recentTime(task, now)]),
  ];
  return {
    clock: task.clock,
    periods: withStableIds(periods, stored.periods, first.period, () => draft.nextId('period')),
    gaps: withStableIds(gaps, stored.gaps, first.gap, () => draft.nextId('gap')),
  };
}

/** The replayed unassigned time if the change affects it, and otherwise the stored one. */
export function correctedUnassigned(
  draft: Draft,
  [stored = [], unchanged = [], changed = []]: readonly (readonly Unassigned[])[],
  first: NextIds,
): readonly Unassigned[] {
  const inOrder = (list: readonly Unassigned[]) => unnumbered(list.toSorted((a, b) => a.start - b.start));
  if (deepEqual(inOrder(unchanged), inOrder(changed))) return stored;
  return withStableIds(changed, stored, first.gap, () => draft.nextId('gap'))
    .map((each) => stored.find((old) => deepEqual(old, each)) ?? each)
    .sort((a, b) => a.id - b.id);
}
