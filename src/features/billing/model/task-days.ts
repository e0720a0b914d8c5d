import { daysIn } from '../../../base/dates/calendar.ts';
import { dateAt, timeAt } from '../../../base/dates/calendar-date.ts';
import { rounded } from '../../../base/dates/duration.ts';
import { clip, hull, lengthOf, type Range, subtract, sumOf, touching } from '../../../base/range.ts';
import { coveredTimeOf, periodsAt } from '../../../model/clock/clock.ts';
import { tailStartOf } from '../../../model/clock/source.ts';
import type { DatedRange, SheetRow } from '../../../model/records/invoice.ts';
import type { Task } from '../../../model/records/task.ts';
import type { Period } from '../../../model/records/time.ts';
import type { State } from '../../../model/state/state.ts';
import { shareIn, slicesIn } from '../../../model/timeline/slices.ts';
import { type Timeline, timelineOf } from '../../../model/timeline/timeline.ts';
import type { Price } from './terms.ts';
import { branchOf } from './terms.ts';
import { wordsForClient } from './words.ts';

/** The person's time on one task on one date, from its first start to its last end. */
export interface TaskDay extends DatedRange {
  readonly task: Task;
  /** Before rounding, and without `cutSeconds`. */
  readonly seconds: number;
  /** The part of its tails that the terms do not bill. */
  readonly cutSeconds: number;
  readonly price: Price;
}

/** The price of a task's day; undefined to leave that day out. */
export type PriceLookup = (task: Task, day: DatedRange) => Price | undefined;

/** Where the billed part of a period ends, if only `tail` seconds after its last beat are billed. */
const billedEndOf = (period: Period, tail = Infinity): number =>
  Math.min(period.end, Math.max(tailStartOf(period), (period.lastBeat ?? period.end) + tail));

/** The local days of a range, each cut again at any of these instants that fall inside it. */
export function datedDays(range: Range, cuts: readonly number[] = []): DatedRange[] {
  const days = range.start < range.end ? daysIn(range) : [];
  const inside = cuts.filter((at) => at > range.start && at < range.end);
  const starts = [...new Set([...days.map(({ start }) => start), ...inside])].sort((a, b) => a - b);
  return starts.map((start, index) => ({
    date: dateAt(start),
    start,
    end: starts[index + 1] ?? (days.at(-1) as Range).end,
  }));
}

/** Reads a client's days off the timeline. */
export class TimeReader {
  readonly timeline: Timeline;
  private readonly branches = new Map<number, readonly Task[]>();

  constructor(
    readonly state: State,
    readonly now: number,
  ) {
    this.timeline = timelineOf(state, now);
  }

  branchOf(task: Task): readonly Task[] {
    const branch = this.branches.get(task.id) ?? branchOf(this.state, task);
    this.branches.set(task.id, branch);
    return branch;
  }

  isWithin(task: Task, folder: number): boolean {
    return this.branchOf(task).some(({ id }) => id === folder);
  }

  /** Those of a folder's tasks that may have time in a range. */
  tasksOf(folder: number, range: Range | null): Task[] {
    return range ? this.state.tasksDuring(range).filter((task) => this.isWithin(task, folder)) : [];
  }

  /** The person's time on a task in these ranges, which must not overlap. */
  protected secondsDuring(task: Task, ranges: readonly Range[]): number {
    const slices = ranges.flatMap((range) => slicesIn(this.state, range, this.now));
    return Math.round(slices.reduce((sum, slice) => sum + shareIn(slice, task.id) * lengthOf(slice), 0));
  }

  protected secondsOn(task: Task, day: Range): number {
    return this.timeline.secondsOn(task.id, day);
  }

  /** In order of time. A day that `priceOf` leaves out costs next to nothing. */
  taskDays(folder: number, days: readonly DatedRange[], priceOf: PriceLookup): TaskDay[] {
    const range = hull(days);
    const found: TaskDay[] = [];
    for (const task of this.tasksOf(folder, range)) {
      const periods = periodsAt(task, this.now, range as Range);
      for (const day of new Set(periods.flatMap((period) => touching(days, period)))) {
        const price = priceOf(task, day);
        const all = price ? this.secondsOn(task, day) : 0;
        if (!price || !all) continue;
        const own = touching(periods, day);
        const tails = own.map((period) => ({ start: billedEndOf(period, price.tail), end: period.end }));
        const cut = clip(
          tails.filter((tail) => lengthOf(tail) > 0),
          day,
        );
        const cutSeconds = this.secondsDuring(task, cut);
        const span = hull(clip(own, day).flatMap((part) => subtract(part, cut)));
        if (!span || cutSeconds >= all) continue;
        const seconds = all - cutSeconds;
        const last = found.at(-1);
        if (last?.task === task && last.date === day.date)
          found[found.length - 1] = {
            ...last,
            end: span.end,
            seconds: last.seconds + seconds,
            cutSeconds: last.cutSeconds + cutSeconds,
          };
        else found.push({ task, date: day.date, start: span.start, end: span.end, seconds, cutSeconds, price });
      }
    }
    return found.sort((a, b) => a.start - b.start || a.task.id - b.task.id);
  }

  /** The row names no folder above `client`. */
  rowOf(day: TaskDay, client: number): SheetRow {
    const { task, date, start, end, seconds, cutSeconds } = day;
    const { rounding, tail } = day.price;
    const branch = this.branchOf(task);
    const folders = branch.slice(branch.findIndex(({ id }) => id === client) + 1, -1);
    const hasTimes = !periodsAt(task, this.now, day).some(({ dateOnly }) => dateOnly);
    const worked = hasTimes ? sumOf(clip(coveredTimeOf(this.state.tasksDuring(day), day, this.now), day)) : 0;
    return {
      date,
      task: task.id,
      ...wordsForClient(task, folders, date),
      start,
      end,
      startTime: hasTimes ? timeAt(start) : '',
      endTime: !hasTimes ? '' : dateAt(end) === dateAt(start) ? timeAt(end) : '24:00',
      seconds: rounded(seconds, rounding),
      exactSeconds: seconds,
      rounding,
      tail,
      otherSeconds: Math.max(0, worked - (cutSeconds > 0 ? this.secondsDuring(task, [day]) : seconds)),
      // A task's link stays with it when it becomes a folder.
      link: task.link ?? (task.tookOver && task.id !== client ? branch.at(-2)?.link : undefined),
    };
  }
}
