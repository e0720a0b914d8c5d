import { fromUnixTime } from 'date-fns/fromUnixTime';
import { getUnixTime } from 'date-fns/getUnixTime';
import { setHours } from 'date-fns/setHours';
import { dayOf } from '../../base/dates/calendar.ts';
import { byStart, clip, hull, lengthOf, type Range, subtract, sumOf, union } from '../../base/range.ts';
import { coveredTimeOf } from '../clock/clock.ts';
import type { State } from '../state/state.ts';

const FIRST_HOUR = 9;

/** Hands out the parts of days in which no task has time. */
export class FreeTime {
  private readonly busy: readonly Range[];
  private readonly free = new Map<number, Range[]>();

  /** `days` has an instant in each day that will be asked for. `reserved` is further time to treat as taken. */
  constructor(
    state: State,
    days: readonly number[],
    private readonly now: number,
    reserved: readonly Range[] = [],
  ) {
    const range = hull([...new Set(days)].map((at) => dayOf(at)));
    this.busy = range ? union([...coveredTimeOf(state.tasksDuring(range), range, now), ...reserved]) : [];
  }

  /** Takes free seconds on a day, forward from 09:00 and then backward from it. Undefined if too few are free. */
  take(at: number, seconds: number): Range[] | undefined {
    const day = dayOf(at);
    const free =
      this.free.get(day.start) ?? subtract({ start: day.start, end: Math.min(day.end, this.now) }, this.busy);
    if (sumOf(free) < seconds) return undefined;
    const morning = getUnixTime(setHours(fromUnixTime(day.start), FIRST_HOUR));
    const taken: Range[] = [];
    for (const part of [...clip(free, { ...day, start: morning }), ...clip(free, { ...day, end: morning }).reverse()]) {
      const length = Math.min(lengthOf(part), seconds - sumOf(taken));
      if (length === 0) break;
      taken.push(part.start < morning ? { ...part, start: part.end - length } : { ...part, end: part.start + length });
    }
    const place = union(taken.sort(byStart));
    this.free.set(
      day.start,
      free.flatMap((part) => subtract(part, place)),
    );
    return place;
  }
}
