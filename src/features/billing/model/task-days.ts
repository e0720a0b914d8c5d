import { daysIn } from '../../../base/dates/calendar.ts';
import { dateAt, timeAt } from '../../../base/dates/calendar-date.ts';
import type { Rounding } from '../../../base/dates/duration.ts';
import { rounded } from '../../../base/dates/duration.ts';
import { clip, hull, type Range, sumOf, touching } from '../../../base/range.ts';
import { coverOf, periodsAt } from '../../../model/clock/clock.ts';
import type { DatedRange, SheetRow } from '../../../model/records/invoice.ts';
import type { Task } from '../../../model/records/task.ts';
import type { State } from '../../../model/state/state.ts';
import { type Timeline, timelineOf } from '../../../model/timeline/timeline.ts';
import { lineOf } from './terms.ts';
import { wordsThatLeave } from './words.ts';

/** The person's time on one task on one date, from its first start to its last end. */
export interface TaskDay extends DatedRange {
  readonly task: Task;
  readonly seconds: number;
}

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
  private readonly lines = new Map<number, readonly Task[]>();

  constructor(
    readonly state: State,
    readonly now: number,
  ) {
    this.timeline = timelineOf(state, now);
  }

  lineOf(task: Task): readonly Task[] {
    const line = this.lines.get(task.id) ?? lineOf(this.state, task);
    this.lines.set(task.id, line);
    return line;
  }

  isWithin(task: Task, folder: number): boolean {
    return this.lineOf(task).some(({ id }) => id === folder);
  }

  /** Those of a folder's tasks that may have time in a range. */
  tasksOf(folder: number, range: Range | null): Task[] {
    return range ? this.state.tasksDuring(range).filter((task) => this.isWithin(task, folder)) : [];
  }

  protected secondsOn(task: Task, day: Range): number {
    return this.timeline.secondsOn(task.id, day);
  }

  /** In order of time. Days that are not wanted cost next to nothing. */
  taskDays(
    folder: number,
    days: readonly DatedRange[],
    isWanted: (task: Task, day: DatedRange) => boolean = () => true,
  ): TaskDay[] {
    const range = hull(days);
    const found: TaskDay[] = [];
    for (const task of this.tasksOf(folder, range)) {
      const periods = periodsAt(task, this.now, range as Range);
      for (const day of new Set(periods.flatMap((period) => touching(days, period)))) {
        const seconds = isWanted(task, day) && this.secondsOn(task, day);
        if (!seconds) continue;
        const { start, end } = hull(clip(periods, day)) as Range;
        const last = found.at(-1);
        if (last?.task === task && last.date === day.date)
          found[found.length - 1] = { ...last, end, seconds: last.seconds + seconds };
        else found.push({ task, date: day.date, start, end, seconds });
      }
    }
    return found.sort((a, b) => a.start - b.start || a.task.id - b.task.id);
  }

  /** It names nothing outside `client`. */
  rowOf(day: TaskDay, client: number, rounding: Rounding | undefined): SheetRow {
    const { task, date, start, end, seconds } = day;
    const line = this.lineOf(task);
    const folders = line.slice(line.findIndex(({ id }) => id === client) + 1, -1);
    const hasTimes = !periodsAt(task, this.now, day).some(({ dateOnly }) => dateOnly);
    const worked = hasTimes ? sumOf(clip(coverOf(this.state.tasksDuring(day), day, this.now), day)) : 0;
    return {
      date,
      task: task.id,
      ...wordsThatLeave(task, folders, date),
      start,
      end,
      startTime: hasTimes ? timeAt(start) : '',
      endTime: !hasTimes ? '' : dateAt(end) === dateAt(start) ? timeAt(end) : '24:00',
      seconds: rounded(seconds, rounding),
      exactSeconds: seconds,
      rounding,
      otherSeconds: Math.max(0, worked - seconds),
      // A task's link stays with it when it becomes a folder.
      link: task.link ?? (task.tookOver && task.id !== client ? line.at(-2)?.link : undefined),
    };
  }
}
