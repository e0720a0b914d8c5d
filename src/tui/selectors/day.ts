import type { Stroke } from '../../../components/charts/band.ts';
import type { Task } from '../../core/model.ts';
import { uncountedSpansOf } from '../../core/time/absence.ts';
import { periodsAt } from '../../core/time/clock.ts';
import { HOUR, hull, intersect, overlaps, type Range } from '../../core/time/range.ts';
import { sourcesOf } from '../../core/time/source.ts';
import type { Model } from '../model.ts';

// What the header's strip, the timeline and the gap prompt have in common: time as strokes.

export const timeStrokes = (task: Task, range: Range, now: number): Stroke[] =>
  periodsAt(task, now, range)
    .flatMap(sourcesOf)
    .map(({ start, end, source }) => ({ start, end, texture: source }));

export function isHighlighted({ tree, alerts }: Model, task: Task, range: Range): boolean {
  const node = tree.byId.get(task.id);
  return [...((node && alerts.get(node)) ?? [])].some(
    (span) => span.task?.id === task.id && span.start === range.start,
  );
}

export const gapStrokes = (model: Model, task: Task, range: Range): Stroke[] =>
  uncountedSpansOf([task], model.now)
    .filter((uncounted) => overlaps(uncounted, range))
    .map(({ start, end }) => ({
      start,
      end,
      texture: isHighlighted(model, task, { start, end }) ? 'gap' : 'quiet gap',
    }));

/** The whole hours of a day that are worth drawing: those with something in them, and at least `leastHours`. */
export function hoursOf(day: Range, strokes: readonly Stroke[], now: number, leastHours: number): Range {
  const marks = [...strokes.filter(({ texture }) => texture !== 'quiet gap'), { start: now, end: now + HOUR / 4 }];
  const used = hull(marks.flatMap((mark) => intersect(mark, day) ?? [])) ?? {
    start: day.start + 9 * HOUR,
    end: day.start + 10 * HOUR,
  };
  const onTheHour = (at: number, round: (hours: number) => number) => day.start + HOUR * round((at - day.start) / HOUR);
  const start = onTheHour(used.start, Math.floor);
  const end = Math.min(day.end, Math.max(onTheHour(used.end, Math.ceil), start + leastHours * HOUR));
  return { start: Math.min(start, end - leastHours * HOUR), end };
}
