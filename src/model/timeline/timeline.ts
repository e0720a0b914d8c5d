import { dayOf, monthOf, wholeDays } from '../../base/dates/calendar.ts';
import { grouped } from '../../base/grouped.ts';
import {
  ALL_TIME,
  byStart,
  clip,
  hull,
  intersect,
  overlaps,
  type Range,
  subtract,
  touching,
  union,
} from '../../base/range.ts';
import type { DaySum, Figures, Month, OpenGap, SumsIndex, Total } from '../records/sums.ts';
import { Draft } from '../state/draft.ts';
import type { State } from '../state/state.ts';
import { summedAfter } from './changes.ts';
import { sumDays, sumOfRange } from './day-sum.ts';
import { endedGapsIn, ongoingGap } from './gaps.ts';
import { sumOfDays, totalsIn } from './sums.ts';

type Totals = Map<number, Total>;

const NO_TIME: Total = { focus: 0, elapsed: 0 };

export function addDays(totals: Totals, days: readonly DaySum[], sign: 1 | -1): Totals {
  for (const { id, focus, elapsed } of days.flatMap(totalsIn)) {
    const sum = totals.get(id) ?? NO_TIME;
    totals.set(id, { focus: sum.focus + sign * focus, elapsed: sum.elapsed + sign * elapsed });
  }
  return totals;
}

/**
 * The person's time and gaps at one instant. Every front end takes its figures from here. Finished days come from the
 * index of sums, and the others are worked out from the periods.
 */
export class Timeline {
  private readonly index?: SumsIndex;
  /** The whole days that the index lacks or that are stale, in order. The last range has no end. */
  private readonly unsummed: readonly Range[] = [ALL_TIME];
  private readonly indexEnd: number = 0;
  private readonly workedOut = new Map<string, readonly DaySum[]>();
  private readonly totals = new Map<string, Totals | undefined>();

  constructor(
    readonly state: State,
    readonly now: number,
  ) {
    const summed = state instanceof Draft ? summedAfter(state) : state.summed;
    if (!summed?.index.isUsable()) return;
    // If the system's time was set back, a clock has now earned less than when its day was summed.
    const end = now < summed.end ? dayOf(now).start : summed.end;
    this.index = summed.index;
    this.indexEnd = summed.end;
    this.unsummed = union([...summed.stale.map(wholeDays), { start: end, end: Infinity }]);
  }

  private workOut(range: Range): readonly DaySum[] {
    const key = `${range.start} ${range.end}`;
    const days = this.workedOut.get(key) ?? sumDays(this.state, range, this.now);
    this.workedOut.set(key, days);
    return days;
  }

  /** The days with time in a range of whole days, in order. */
  days(range: Range): DaySum[] {
    return [
      ...subtract(range, this.unsummed).flatMap((part) => this.index?.days(part) ?? this.workOut(part)),
      ...clip(this.unsummed, range).flatMap((part) => this.workOut(part)),
    ].sort(byStart);
  }

  /** The finished months in which every day is summed and none is stale. */
  summedMonths(): Month[] {
    return (this.index?.months() ?? []).filter((month) => touching(this.unsummed, month).length === 0);
  }

  /** From the first day with time to the last; today, if there is none. */
  allDays(): Range {
    const inner = hull(this.summedMonths().slice(1, -1));
    return hull(subtract(ALL_TIME, inner ? [inner] : []).flatMap((range) => this.days(range))) ?? dayOf(this.now);
  }

  /** Each month with time, in order. For a fully summed month, no days are read. */
  months(): (Range & { readonly figures: Figures })[] {
    const summed = this.summedMonths();
    const days = subtract(ALL_TIME, summed).flatMap((range) => this.days(range));
    const others = [...grouped(days, ({ start }) => monthOf(start).start)].map(([start, own]) => ({
      ...monthOf(start),
      figures: sumOfDays(own),
    }));
    return [...summed, ...others].sort(byStart);
  }

  /** The time of each task and folder in a range. A range that is not whole days is summed as a single day. */
  totalsIn(range: Range): ReadonlyMap<number, Total> {
    const key = `${range.start} ${range.end}`;
    if (!this.totals.has(key)) {
      const { start, end } = range.end === Infinity ? range : wholeDays(range);
      const isDays = start === range.start && end === range.end;
      this.totals.set(
        key,
        addDays(new Map(), isDays ? this.days(range) : [sumOfRange(this.state, range, this.now)], 1),
      );
    }
    return this.totals.get(key) as Totals;
  }

  /** What to add to the index's totals: the fresh sums of unsummed days, less the index's outdated sums for them. */
  private corrections(): Totals | undefined {
    if (this.totals.has('corrections')) return this.totals.get('corrections');
    const stale = this.unsummed.flatMap((range) => intersect(range, { start: 0, end: this.indexEnd }) ?? []);
    const outdated = stale.map((range) => this.index?.days(range));
    const fresh = addDays(
      new Map(),
      this.unsummed.flatMap((range) => this.workOut(range)),
      1,
    );
    const corrections = outdated.includes(undefined) ? undefined : addDays(fresh, outdated.flat() as DaySum[], -1);
    this.totals.set('corrections', corrections);
    return corrections;
  }

  /** All the time of a task or folder. */
  totalOf(id: number): Total {
    const summed = this.index?.total(id);
    const corrections = summed && this.corrections();
    if (!summed || !corrections) return this.totalsIn(ALL_TIME).get(id) ?? NO_TIME;
    const more = corrections.get(id);
    return more ? { focus: summed.focus + more.focus, elapsed: summed.elapsed + more.elapsed } : summed;
  }

  /** The person's time on a task or folder: in a range, or ever. */
  secondsOn(id: number, range?: Range): number {
    return range ? (this.totalsIn(range).get(id)?.focus ?? 0) : this.totalOf(id).focus;
  }

  /** The person's time on all tasks, in a range of whole days. */
  secondsIn(range: Range): number {
    return this.days(range).reduce((sum, { tasks }) => tasks.reduce((own, { focus }) => own + focus, sum), 0);
  }

  /** The open gaps that touch a range, oldest first. Nights are not among them. */
  gaps(range = ALL_TIME): OpenGap[] {
    const { state, now, unsummed } = this;
    const summed = this.index?.gaps()?.filter((gap) => touching(unsummed, gap).length === 0);
    // A gap can begin on a summed day and end on an unsummed one, so duplicates are removed by id.
    const fresh = (summed ? unsummed : [range]).flatMap((part) => endedGapsIn(state, part, now));
    const all = [...(summed ?? []), ...fresh, ...[ongoingGap(state, now) ?? []].flat()];
    return [...new Map(all.map((gap) => [gap.id, gap])).values()]
      .filter((gap) => !gap.isNight && gap.parts.some((part) => overlaps(part, range)))
      .sort(byStart);
  }

  /** Equals `gaps().length`, but avoids reading the gaps, which is too slow for the status line. */
  gapCount(): number {
    const { state, now, unsummed, indexEnd } = this;
    const summed = unsummed.length === 1 && unsummed[0]?.start === indexEnd ? this.index?.gapCount() : undefined;
    if (summed === undefined) return this.gaps().length;
    const ended = endedGapsIn(state, unsummed[0] as Range, now).filter(({ end }) => end > indexEnd);
    return summed + [...ended, ongoingGap(state, now)].filter((gap) => gap && !gap.isNight).length;
  }
}

const latest = new WeakMap<State, Timeline>();

/** A state's timeline, cached. A draft's is not cached, since it may still change: ask once the change is complete. */
export function timelineOf(state: State, now: number): Timeline {
  const known = latest.get(state);
  const timeline = known?.now === now ? known : new Timeline(state, now);
  if (!(state instanceof Draft)) latest.set(state, timeline);
  return timeline;
}
