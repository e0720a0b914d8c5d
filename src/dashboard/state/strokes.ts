import type { Strip, Stroke, Texture } from '../../../components/charts/band.ts';
import { dayOf } from '../../base/dates/calendar.ts';
import { HOUR, hull, intersect, overlaps, type Range } from '../../base/range.ts';
import { periodsAt } from '../../model/clock/clock.ts';
import { sourcesOf } from '../../model/clock/source.ts';
import type { OpenGap } from '../../model/records/sums.ts';
import type { Task } from '../../model/records/task.ts';
import { gapsOn } from '../../model/timeline/gaps.ts';
import type { Model } from './model.ts';
import { modelOf, selector } from './selector.ts';

// Time as strokes, for the day's strip, a day's lanes and the question about a gap.

export const timeStrokes = (task: Task, range: Range, now: number): Stroke[] =>
  periodsAt(task, now, range)
    .flatMap(sourcesOf)
    .map(({ start, end, source }) => ({ start, end, texture: source }));

/** A night needs no answer, and is drawn quietly. */
export const gapTexture = ({ isNight }: OpenGap): Texture => (isNight ? 'quiet gap' : 'gap');

export const gapNote = ({ isNight, isOngoing }: OpenGap): string =>
  isNight ? 'night' : isOngoing ? 'no messages' : '';

export const gapStrokes = ({ state, now }: Model, task: Task, range: Range): Stroke[] =>
  gapsOn(state, task, now)
    .filter((gap) => overlaps(gap, range))
    .flatMap((gap) => gap.parts.map((part) => ({ ...part, texture: gapTexture(gap) })));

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

/** Today on all tasks, with the stretches that await an answer. */
export const todayStrip = selector(
  (ui) => [modelOf(ui)],
  ({ now, recent, gaps }): Strip => {
    const today = dayOf(now);
    const strokes: Stroke[] = [
      ...recent.flatMap((task) => timeStrokes(task, today, now)),
      ...gaps.flatMap(({ parts }) => parts.map((range) => ({ ...range, texture: 'gap' as const }))),
    ];
    return { window: hoursOf(today, strokes, now, 8), strokes, now };
  },
);
