import type { Stroke } from '../../../components/marks.ts';
import { doubtsOf } from '../../core/absence.ts';
import { periodsAt } from '../../core/clock.ts';
import type { Task } from '../../core/model.ts';
import { HOUR, hull, intersect, overlaps, type Range, touching } from '../../core/range.ts';
import { sourcesOf } from '../../core/source.ts';
import type { Model } from '../model.ts';

// What the header's strip, the timeline and the gap prompt have in common: time as strokes.

export const timeStrokes = (task: Task, range: Range, now: number): Stroke[] =>
  touching(periodsAt(task, now), range)
    .flatMap(sourcesOf)
    .map(({ start, end, source }) => ({ start, end, texture: source }));

export const isHighlighted = ({ inbox }: Model, task: Task, range: Range): boolean =>
  inbox.questions.some(({ doubts }) =>
    doubts.some((doubt) => doubt.task?.id === task.id && doubt.start === range.start),
  );

export const gapStrokes = (model: Model, task: Task, range: Range): Stroke[] =>
  doubtsOf([task], model.now)
    .filter((doubt) => overlaps(doubt, range))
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
