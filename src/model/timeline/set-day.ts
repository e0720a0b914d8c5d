import { Refusal } from '../../base/errors/refusal.ts';
import { byStart, clip, lengthOf, type Range, subtract, touching, union, without } from '../../base/range.ts';
import { cutPeriod } from '../clock/beat-list.ts';
import { closeClock, expiryOf, spanOfUnassigned } from '../clock/clock.ts';
import { periodsIn } from '../clock/periods.ts';
import type { Task } from '../records/task.ts';
import type { Period } from '../records/time.ts';
import type { Draft } from '../state/draft.ts';
import { requirePerson } from '../state/person.ts';
import { nameOf, requireLeaf } from '../tasks/folder.ts';
import { FreeTime } from '../time/free-time.ts';
import { addPeriods, authorOf, withoutPeriods } from '../time/period.ts';
import { correcting } from './correcting.ts';
import { EPSILON, shareIn, slicesIn, sumOfShares } from './slices.ts';
import { Timeline } from './timeline.ts';

// Sets the person's hours on one task for one day, and changes no other task's.

type Weighted = Range & { readonly share: number };

/** Takes ranges from the start or the end of `parts` until their weighted seconds add up to `seconds`. */
function takeWeightedSeconds(parts: readonly Weighted[], seconds: number, from: 'first' | 'last'): Range[] {
  let left = seconds;
  const taken: Range[] = [];
  for (const { start, end, share } of from === 'first' ? parts : parts.toReversed()) {
    if (left < EPSILON) break;
    const length = Math.min(end - start, share > 0 ? Math.ceil(left / share - EPSILON) : Infinity);
    taken.push(from === 'first' ? { start, end: start + length } : { start: end - length, end });
    left -= length * share;
  }
  return union(taken);
}

/** Turns what the clock has earned into a period, so that it can be cut. The clock keeps running, or stays silent. */
function withEarnedTimeClosed(draft: Draft, task: Task): Task {
  const { clock } = task;
  if (!clock) return task;
  const start = Math.max(clock.lastBeat, Math.min(draft.now, expiryOf(clock)));
  return { ...closeClock(task, draft.now, draft), clock: { ...clock, start, beats: [], unlistedUntil: undefined } };
}

/** Takes seconds off a day: first those with no time of day, then from the end. The latter are kept for `putBack`. */
function takeOff(draft: Draft, id: number, day: Range, seconds: number): void {
  const own = slicesIn(draft, day, draft.now).flatMap(({ start, end, tasks }) =>
    tasks.flatMap(({ task, period, share }) => (task.id === id ? { start, end, share, period } : [])),
  );
  const undated = (is: boolean) => own.filter(({ period }) => Boolean(period.dateOnly) === is);
  const holes = takeWeightedSeconds([...undated(false), ...undated(true)], seconds, 'last');
  if (own.some((part) => part.period.machine && part.period.id === 0 && touching(holes, part).length > 0))
    throw new Refusal(
      'live',
      'That time is still on a clock of another machine.',
      'Pause the task, and set it once that machine has exchanged.',
    );
  correcting(draft, { tasks: [id], range: day }, () => {
    const before = draft.task(id);
    const task = before.clock && before.clock.start < day.end ? withEarnedTimeClosed(draft, before) : before;
    const isInHole = (at: number) => touching(holes, { start: at, end: at + 1 }).length > 0;
    const cut = periodsIn(task, day)
      .filter(({ dateOnly }) => !dateOnly)
      .flatMap((period) => cutPeriod(period, clip(holes, period)))
      .map(({ id: _, ...period }) => ({
        ...period,
        beats: period.beats?.map((list) => ({ ...list, at: list.at.filter(isInHole) })).filter(({ at }) => at[0]),
      }));
    const takenOff = [...outside(task.takenOff, holes), ...cut].sort(byStart);
    draft.put({ ...withoutPeriods(task, holes, draft), takenOff: takenOff[0] && takenOff });
  });
}

const outside = (periods: Task['takenOff'] = [], holes: readonly Range[]): Omit<Period, 'id'>[] =>
  periods.flatMap((period) =>
    cutPeriod(period, subtract(period, holes)).map(({ id: _, ...part }: Partial<Period>) => part as Omit<Period, 'id'>),
  );

/** Restores what was taken off that day, earliest first, except where another task has since taken those seconds. */
function putBack(draft: Draft, id: number, day: Range, seconds: number): void {
  const { takenOff = [] } = draft.task(id);
  const wanted = clip(takenOff, day);
  if (wanted.length === 0) return;
  const slices = slicesIn(draft, day, draft.now);
  const free = [
    ...without(wanted, slices).map((part) => ({ ...part, share: 1 })),
    ...slices.flatMap((slice) => {
      const share = shareIn(slice, id) > 0 || slice.unassigned[0] ? 0 : 1 - sumOfShares(slice.tasks);
      return clip(wanted, slice).map((part) => ({ ...part, share }));
    }),
  ].sort(byStart);
  const back = takeWeightedSeconds(free, seconds, 'first');
  const fills = union(free.filter(({ share }) => share > 0).flatMap((part) => clip(back, part)));
  correcting(draft, { tasks: [id], range: day, fills }, () => {
    const { task } = addPeriods(
      draft,
      id,
      takenOff.flatMap((period) => cutPeriod(period, clip(back, period))),
    );
    const left = outside(takenOff, back);
    draft.put({ ...task, takenOff: left[0] && left });
  });
}

/** Adds hours with no time of day. They are placed where the day is free, and if there is room, outside its gaps. */
function addUndated(draft: Draft, id: number, day: Range, seconds: number): void {
  const { now } = draft;
  const messages = draft.unassignedDuring(day).map(spanOfUnassigned);
  const takenOff = draft.tasksDuring(day).flatMap((task) => task.takenOff ?? []);
  const gaps = new Timeline(draft, now).gaps(day);
  const placeBeside = (reserved: readonly Range[]) =>
    new FreeTime(draft, [day.start], now, reserved).take(day.start, seconds);
  const place = placeBeside([...gaps, ...messages, ...takenOff]) ?? placeBeside([]);
  if (!place)
    throw new Refusal(
      'too-much',
      `That is more than ${now < day.end ? 'has passed of today' : 'the day has'} beside your other tasks.`,
      'Give fewer hours, or lower another task first.',
    );
  addPeriods(
    draft,
    id,
    place.map((part) => ({ ...part, kind: 'manual', dateOnly: true, yields: true, ...authorOf(draft) })),
  );
}

/** Returns the seconds that the task had on that day before. */
export function setDayTime(draft: Draft, id: number, day: Range, seconds: number): number {
  requirePerson(draft, 'set hours');
  const task = requireLeaf(draft, draft.task(id));
  if (day.start > draft.now) throw new Refusal('future', 'That day has not come yet.', 'Name today or an earlier day.');
  if (seconds > lengthOf(day)) throw new Refusal('too-much', 'That is more than the day has.', 'Give fewer hours.');
  const missing = () => seconds - new Timeline(draft, draft.now).secondsOn(id, day);
  const had = seconds - missing();
  if (had > seconds) takeOff(draft, id, day, had - seconds);
  if (had < seconds) putBack(draft, id, day, seconds - had);
  // Shared seconds are rounded, so either step can miss by a second.
  if (missing() < 0) takeOff(draft, id, day, -missing());
  if (missing() > 0) addUndated(draft, id, day, missing());
  draft.label = `setting a day's hours on ${nameOf(task)}`;
  return had;
}
