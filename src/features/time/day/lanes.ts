import type { DayLanesProps, LaneEvent } from '../../../../components/time/DayLanes.tsx';
import { dayOf } from '../../../base/dates/calendar.ts';
import { dateAt } from '../../../base/dates/calendar-date.ts';
import { byStart } from '../../../base/range.ts';
import type { Model } from '../../../dashboard/state/model.ts';
import { modelOf, selector, viewState } from '../../../dashboard/state/selector.ts';
import { gapNote, gapStrokes, gapTexture, hoursOf, timeStrokes } from '../../../dashboard/state/strokes.ts';
import { timeTargets } from '../../../dashboard/state/target.ts';
import type { TimeTarget, UiState } from '../../../dashboard/state/types.ts';
import { describePeriod } from '../../../format/time-words.ts';
import { sourceOf } from '../../../model/clock/source.ts';
import { dayNoteOf } from '../../../model/time/day-note.ts';

/** The start of the past day on show. Without one, the view shows today, and moves on at midnight. */
export const shownDay = viewState<{ start?: number }>({});

/** One day's lanes, in the order in which they began, and everything in them in order of time. */
export function dayAt(model: Model, start: number | undefined, features: UiState['features']) {
  const { now } = model;
  const day = dayOf(start ?? now);
  const lanes = model.state
    .tasksDuring(day)
    .map((task) => ({
      task,
      strokes: [...timeStrokes(task, day, now), ...gapStrokes(model, task, day)].sort(byStart),
    }))
    // A task with nothing but a night on this day gets no lane.
    .flatMap(({ task, strokes }) => {
      const first = strokes.find(({ texture }) => texture !== 'quiet gap');
      return first ? [{ task, strokes, start: first.start, end: first.end }] : [];
    })
    .sort(byStart);
  const tasks = lanes.map(({ task }) => task);
  const targets = tasks.flatMap((task) => timeTargets(model.state, task, day, now)).sort(byStart);
  const invoiceAt = features.find(({ invoicesIn }) => invoicesIn)?.invoicesIn?.(model);
  const log = targets.map((target) => ({
    ...describeTarget(target),
    invoice: target.kind === 'period' ? invoiceAt?.(target.task, Math.max(target.start, day.start)) : undefined,
  }));
  const props: DayLanesProps = {
    day,
    now,
    window: hoursOf(
      day,
      lanes.flatMap(({ strokes }) => strokes),
      now,
      4,
    ),
    elapsed: model.timeline.secondsIn(day),
    lanes: lanes.map(({ task, strokes }) => ({
      id: task.id,
      title: task.title,
      folders: model.state.ancestors(task).map(({ title }) => title),
      seconds: model.timeline.secondsOn(task.id, day),
      strokes,
      isBilled: log.some(({ lane, invoice }) => lane === task.id && invoice !== undefined),
      note: dayNoteOf(task, dateAt(day.start)),
    })),
    log,
  };
  const work = targets.filter(({ kind }) => kind === 'period');
  return { props, targets, work };
}

export const lanesOf = selector((ui) => [modelOf(ui), shownDay.get(ui).start, ui.features], dayAt);

/** Until it is moved, the cursor is on the last thing that is not a night. */
export function laneCursor(ui: UiState): string | undefined {
  const { props, targets } = lanesOf(ui);
  const chosen = targets.find(({ key }) => key === ui.cursors.day);
  return (chosen ?? targets.findLast((_, index) => props.log?.[index]?.texture !== 'quiet gap'))?.key;
}

function describeTarget(target: TimeTarget): LaneEvent {
  const place = { start: target.start, end: target.end, lane: target.task.id };
  if (target.kind === 'gap') {
    return {
      ...place,
      note: gapNote(target.gap) || 'gap',
      texture: gapTexture(target.gap),
    };
  }
  const { period } = target;
  return {
    ...place,
    note: describePeriod(period),
    texture: sourceOf(period),
  };
}
