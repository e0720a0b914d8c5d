import { hasClock, type Period, type Task, workIdOf } from '../model.ts';
import { unlistedPart } from '../time/beat-list.ts';
import { periodsAt } from '../time/clock.ts';
import { lastEndOf, periodsIn } from '../time/older.ts';
import type { Range } from '../time/range.ts';
import { DAY, firstEndingAfter, hull, intersect, isDisjoint, sumOf, union } from '../time/range.ts';
import { isInTurn, wholeSeconds } from './share.ts';

// "Your time": each second goes to the tasks for which the person stated it; else to the running task whose own beat is
// nearest; else to those for which an agent added it.

export type PeriodPart = Pick<Period, 'start' | 'end' | 'kind' | 'by'>;

/** One task's time within some stretch: sorted, disjoint parts of its periods. */
export interface TaskTime {
  readonly task: Task;
  readonly parts: readonly PeriodPart[];
}

const [STATED, TRACKED, BY_AGENT] = [0, 1, 2];

const rankOf = ({ kind, by }: PeriodPart) => (kind === 'tracked' ? TRACKED : by === undefined ? STATED : BY_AGENT);

/** The seconds that have one of the task's beats at their start or their end. Distances are measured from these. */
function beatSeconds(task: Task, around: Range): Range[] {
  const seconds: Range[] = [];
  // No window is longer than a day, so a running task has a beat nearer than that.
  const periods = periodsIn(task, { start: around.start - DAY, end: around.end + DAY });
  for (const stretch of hasClock(task)
    ? [...periods, ...(task.clock ? [task.clock] : []), ...(task.elsewhere ?? [])]
    : periods) {
    const unlisted = unlistedPart(stretch);
    if (unlisted) seconds.push({ start: unlisted.start - 1, end: unlisted.end + 1 });
    for (const list of stretch.beats ?? []) for (const at of list.at) seconds.push({ start: at - 1, end: at + 1 });
  }
  return isDisjoint(seconds) ? seconds : union(seconds);
}

interface Running extends Range {
  readonly index: number;
  readonly rank: number;
}

type Give = (winners: readonly Running[], seconds: number) => void;

function giveByNearestBeat(
  running: readonly Running[],
  from: number,
  to: number,
  beatsOf: (index: number) => readonly Range[],
  give: Give,
): void {
  for (let at = from; at < to; ) {
    const onBeat: Running[] = [];
    const past = { at: -Infinity, tasks: [] as Running[] };
    const next = { at: Infinity, tasks: [] as Running[] };
    let end = to;
    for (const each of running) {
      const beats = beatsOf(each.index);
      const index = firstEndingAfter(beats, at);
      const before = beats[index - 1]?.end ?? -Infinity;
      const after = beats[index]?.start ?? Infinity;
      if (after <= at) onBeat.push(each);
      end = Math.min(end, after <= at ? (beats[index] as Range).end : after);
      if (before > past.at) Object.assign(past, { at: before, tasks: [] });
      if (before === past.at) past.tasks.push(each);
      if (after < next.at) Object.assign(next, { at: after, tasks: [] });
      if (after === next.at) next.tasks.push(each);
    }
    const middle = (past.at + next.at) / 2;
    if (onBeat.length > 0 || Number.isNaN(middle)) give(onBeat.length > 0 ? onBeat : running, end - at);
    else {
      const [low, high] = [Math.floor(middle), Math.ceil(middle)].map((each) => Math.max(at, Math.min(end, each))) as [
        number,
        number,
      ];
      give(past.tasks, low - at);
      if (high > low) give([...new Set([...past.tasks, ...next.tasks])], 1);
      give(next.tasks, end - high);
    }
    at = end;
  }
}

/** Each task's part of the time that any of them covers, in whole seconds that add up to it. */
export function focusOf(times: readonly TaskTime[]): number[] {
  const ranges = times.map(({ parts }) => parts);
  if (isInTurn(ranges)) return ranges.map(sumOf);
  const waiting = times
    .flatMap(({ parts }, index) =>
      parts.map((part): Running => ({ start: part.start, end: part.end, rank: rankOf(part), index })),
    )
    .sort((a, b) => b.start - a.start);
  const exact = times.map(() => 0);
  const beats: Range[][] = [];
  const beatsOf = (index: number) =>
    (beats[index] ??= beatSeconds((times[index] as TaskTime).task, hull(ranges[index] ?? []) as Range));
  const give: Give = (winners, seconds) => {
    for (const { index } of winners) exact[index] = (exact[index] as number) + seconds / winners.length;
  };
  let running: Running[] = [];
  let [at, covered] = [0, 0];
  while (running.length + waiting.length > 0) {
    if (running.length === 0) at = (waiting.at(-1) as Running).start;
    while (waiting.at(-1)?.start === at) running.push(waiting.pop() as Running);
    let [end, best] = [waiting.at(-1)?.start ?? Infinity, BY_AGENT];
    for (const each of running) {
      end = Math.min(end, each.end);
      best = Math.min(best, each.rank);
    }
    const winners = running.length > 1 ? running.filter(({ rank }) => rank === best) : running;
    if (best === TRACKED && winners.length > 1) giveByNearestBeat(winners, at, end, beatsOf, give);
    else give(winners, end - at);
    covered += end - at;
    at = end;
    running = running.filter((each) => each.end > at);
  }
  return wholeSeconds(exact, covered, (index) => workIdOf((times[index] as TaskTime).task));
}

/** The person's time on each task that has any in a range, by the task's id. `tasks` must hold all that ran in it. */
export function focusIn(tasks: readonly Task[], range: Range, now: number): Map<number, number> {
  const times = tasks
    .filter((task) => hasClock(task) || lastEndOf(task) > range.start)
    .map((task) => ({
      task,
      parts: periodsAt(task, now, range).map((part) => ({ ...part, ...intersect(part, range) })),
    }))
    .filter(({ parts }) => parts.length > 0);
  const seconds = focusOf(times);
  return new Map(times.map(({ task }, index) => [task.id, seconds[index] as number]));
}
