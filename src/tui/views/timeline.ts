import type { Stretch, TimelineProps } from '../../../components/Timeline.tsx';
import { elapsedIn } from '../../core/reports/report.ts';
import { dayOf } from '../../core/time/calendar.ts';
import { LIVE, periodsAt } from '../../core/time/clock.ts';
import { byStart, clip, overlaps, sumOf } from '../../core/time/range.ts';
import { sourceOf } from '../../core/time/source.ts';
import { originOf } from '../../format/task.ts';
import { memo } from '../memo.ts';
import type { Model } from '../model.ts';
import { gapStrokes, hoursOf, isHighlighted, timeStrokes } from './day.ts';
import { type TimeTarget, timeTargets } from './target.ts';

/** One day's lanes, in the order in which they began, and everything in them in order of time. */
export const dayPicture = memo((model: Model, offset: number) => {
  const { now } = model;
  const day = dayOf(now, offset);
  const candidates = model.tree.order.filter(
    (node) => node.children.length === 0 && (node.task.clock || node.task.gaps.length > 0 || overlaps(node, day)),
  );
  const lanes = candidates
    .map(({ task }) => ({
      task,
      strokes: [...timeStrokes(task, day, now), ...gapStrokes(model, task, day)].sort(byStart),
    }))
    // A task that only lay silent through the day has no lane in it.
    .flatMap(({ task, strokes }) => {
      const first = strokes.find(({ texture }) => texture !== 'quiet gap');
      return first ? [{ task, strokes, start: first.start, end: first.end }] : [];
    })
    .sort(byStart);
  const tasks = lanes.map(({ task }) => task);
  const props: TimelineProps = {
    day,
    now,
    window: hoursOf(
      day,
      lanes.flatMap(({ strokes }) => strokes),
      now,
      4,
    ),
    elapsed: elapsedIn(tasks, day, now),
    lanes: lanes.map(({ task, strokes }) => ({
      id: task.id,
      title: task.title,
      seconds: sumOf(clip(periodsAt(task, now), day)),
      strokes,
    })),
  };
  return { props, targets: tasks.flatMap((task) => timeTargets(task, day, now)).sort(byStart) };
});

export function describeTarget(model: Model, target: TimeTarget): Stretch {
  const place = { start: target.start, end: target.end, lane: target.task.id };
  if (target.kind === 'gap') {
    return {
      ...place,
      note: target.uncounted.kind === 'silence' ? 'silent' : 'gap',
      texture: isHighlighted(model, target.task, target) ? 'gap' : 'quiet gap',
    };
  }
  const { period } = target;
  return {
    ...place,
    note: period.id === LIVE ? 'clock' : originOf(period),
    texture: sourceOf(period),
  };
}
