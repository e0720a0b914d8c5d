import { deepEqual } from '../../base/equal.ts';
import { byStart, clip, hull, lengthOf, overlaps, type Range, touching, union } from '../../base/range.ts';
import {
  coveredTimeOf,
  expiryOf,
  remoteEndOf,
  SHORTEST_GAP,
  spanOf,
  spanOfUnassigned,
  stopClock,
} from '../clock/clock.ts';
import { periodsIn } from '../clock/periods.ts';
import type { Task } from '../records/task.ts';
import type { Clock, Gap, Period } from '../records/time.ts';
import type { Draft } from '../state/draft.ts';
import type { State } from '../state/state.ts';
import { cutGaps } from './period.ts';
import { isSideQuestion } from './unassigned.ts';

// An absence begins when the last running clock runs out, and ends when any clock starts. So an expired clock stays on
// its task, which is then silent, only until the person is known to have been active elsewhere.

const isClockKind = ({ kind }: Period) => kind === 'tracked' || kind === 'held';

/** When the person was active in or around a range: a clock ran on any machine, or messages came with no task. */
export function presenceIn(state: State, range: Range): Range[] {
  const onTask = (task: Task) => [
    ...periodsIn(task, range).filter(isClockKind),
    ...(task.clock ? [spanOf(task.clock)] : []),
    ...(task.elsewhere ?? []).map((clock) => ({ start: clock.start, end: remoteEndOf(task, clock) })),
  ];
  const messages = state.unassignedDuring(range).filter((each) => !isSideQuestion(each) && !each.yields);
  return union([...state.tasksDuring(range).flatMap(onTask), ...messages.map(spanOfUnassigned)]);
}

/** The tasks whose clocks have run out by an instant, earliest first. */
export const lapsedTasks = (state: State, at: number): (Task & { readonly clock: Clock })[] =>
  state
    .clocked()
    .filter(({ clock }) => !clock.held && expiryOf(clock) < at)
    .sort((a, b) => expiryOf(a.clock) - expiryOf(b.clock));

/**
 * Stops each expired clock, unless the person has been away ever since. Only the one that ran out last leaves a gap.
 */
export function endLapsedClocks(draft: Draft, at = draft.now): void {
  const lapsed = lapsedTasks(draft, at);
  if (!lapsed[0]) return;
  const presence = presenceIn(draft, { start: expiryOf(lapsed[0].clock), end: at + 1 });
  for (const task of lapsed) {
    const cap = expiryOf(task.clock);
    // Of two clocks that ran out in the same second, only one leaves a gap.
    const hasGap = [...draft.changes()].some(({ gaps }) => gaps.some(({ start }) => start === cap));
    const back = hasGap ? cap : clip(presence, { start: cap, end: at + 1 })[0]?.start;
    if (back === undefined) continue;
    const stopped = draft.put(stopClock(task, back, draft));
    if (draft.base.find(task.id) === task) draft.lapsed.add(stopped);
  }
}

/** Cuts a gap off at the person's first activity in it. Any later absence belongs to another clock. */
export function cutAtReturn(gap: Gap, presence: readonly Range[]): Gap {
  const [back] = clip(presence, gap);
  return back ? { ...gap, end: back.start } : gap;
}

/**
 * Trims the gaps that touch the sorted, disjoint `ranges`: it removes activity, tasks' time, and overlaps between gaps.
 */
export function trimGaps(draft: Draft, ranges: readonly Range[]): void {
  const around = hull(ranges);
  if (!around) return;
  const isInRanges = (gap: Gap) => touching(ranges, gap).length > 0;
  const owners = draft.tasksDuring(around).filter(({ gaps }) => gaps.some(isInRanges));
  const reach = hull(owners.flatMap(({ gaps }) => gaps.filter(isInRanges)));
  if (!reach) return;
  const presence = presenceIn(draft, reach);
  const cover = coveredTimeOf(draft.tasksDuring(reach), reach, draft.now);
  // Two machines can each have a gap for one absence. Sorting by uid makes both keep the same one.
  const all = owners
    .flatMap((task) => task.gaps.filter(isInRanges).map((gap) => ({ task, gap })))
    .sort((a, b) => b.gap.start - a.gap.start || (a.task.uid < b.task.uid ? -1 : 1));
  const pieces = new Map<Gap, Gap[]>();
  const kept: Gap[] = [];
  for (const { gap } of all) {
    const holes = union([...touching(cover, gap), ...kept.filter((other) => overlaps(other, gap))]);
    const left = cutGaps([cutAtReturn(gap, presence)], holes, draft).filter((each) => lengthOf(each) >= SHORTEST_GAP);
    pieces.set(gap, left);
    kept.push(...left);
  }
  for (const task of owners) {
    const gaps = task.gaps.flatMap((gap) => pieces.get(gap) ?? gap).sort(byStart);
    if (!deepEqual(gaps, task.gaps)) draft.put({ ...task, gaps });
  }
}

/** Gives an ongoing absence its id, so that it can be listed and answered like any gap. */
export function numberAbsence(draft: Draft): void {
  if (draft.absenceId === undefined && lapsedTasks(draft, draft.now - SHORTEST_GAP + 1).length > 0)
    draft.set({ absenceId: draft.nextId('gap') });
}
