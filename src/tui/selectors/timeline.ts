import type { LaneEvent, TimelineProps } from '../../../components/Timeline.tsx';
import { elapsedIn } from '../../core/reports/report.ts';
import { dayOf } from '../../core/time/calendar.ts';
import { LIVE, periodsAt } from '../../core/time/clock.ts';
import { byStart, clip, sumOf } from '../../core/time/range.ts';
import { sourceOf } from '../../core/time/source.ts';
import { originOf } from '../../format/task.ts';
import { type Model, modelOf } from '../model.ts';
import { selector } from '../selector.ts';
import { viewState } from '../view.ts';
import { gapStrokes, hoursOf, isHighlighted, timeStrokes } from './day.ts';
import { type TimeTarget, timeTargets } from './target.ts';

/** The day on show, counted from today. */
export const timelineDay = viewState('timeline', { offset: 0 });

/** One day's lanes, in the order in which they began, and everything in them in order of time. */
function dayAt(model: Model, offset: number) {
  const { now } = model;
  const day = dayOf(now, offset);
  const lanes = model.state
    .tasksDuring(day)
    .map((task) => ({
      task,
      strokes: [...timeStrokes(task, day, now), ...gapStrokes(model, task, day)].sort(byStart),
    }))
    // A task with nothing but a quiet gap on this day gets no lane.
    .flatMap(({ task, strokes }) => {
      const first = strokes.find(({ texture }) => texture !== 'quiet gap');
      return first ? [{ task, strokes, start: first.start, end: first.end }] : [];
    })
    .sort(byStart);
  const tasks = lanes.map(({ task }) => task);
  const targets = tasks.flatMap((task) => timeTargets(task, day, now)).sort(byStart);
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
      seconds: sumOf(clip(periodsAt(task, now, day), day)),
      strokes,
    })),
    log: targets.map((target) => describeTarget(model, target)),
  };
  return { props, targets };
}

export const timelineOf = selector((ui) => [modelOf(ui), timelineDay.get(ui).offset], dayAt);

function describeTarget(model: Model, target: TimeTarget): LaneEvent {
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
