import type { Stroke } from '../../../components/charts/band.ts';
import type { Strip } from '../../../components/charts/DayStrip.tsx';
import type { HeaderProps } from '../../../components/shell/Header.tsx';
import { laneColumns, type TimelineProps } from '../../../components/time/Timeline.tsx';
import { dayOf, weekOf } from '../../base/dates/calendar.ts';
import { formatTime } from '../../base/dates/format.ts';
import { timelineOf } from '../../features/time/timeline/lanes.ts';
import { firstBeatElsewhere } from '../../model/binding/hold.ts';
import { setAsideIn } from '../../model/replay/future.ts';
import { foldersOf, isSilenceHighlighted, type Model, modelOf, nameFor, nodeState, statusOf } from '../state/model.ts';
import { selector } from '../state/selector.ts';
import type { UiState } from '../state/state.ts';
import { hoursOf, timeStrokes } from '../state/strokes.ts';

/** Warnings for the header: time that is set aside, a hold that seems to be over, and an exchange that has failed. */
export const headerRemarks = selector(
  (ui) => [modelOf(ui), ui.sharing?.failure, ui.troubles],
  ({ state, recent, now }, failure, troubles = []): string[] => {
    const [future] = setAsideIn(state, now);
    const elsewhere = firstBeatElsewhere(state, recent, now);
    return [
      ...troubles,
      ...(elsewhere ? [`Back at ${formatTime(elsewhere.at)}? H ends the meeting`] : []),
      ...(future ? [`Time in the future: run todo doctor`] : []),
      ...(failure ? [`Sync: ${failure}`] : []),
    ];
  },
);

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

/** The timeline, while its lanes are on the screen. */
function shownTimeline(ui: UiState): TimelineProps | undefined {
  if (ui.view.name !== 'timeline' || ui.modes.at(-1)?.kind === 'help') return undefined;
  const { props } = timelineOf(ui);
  return props.lanes.length > 0 ? props : undefined;
}

/** A screen has one scale of hours, so above the timeline the strip takes the timeline's. */
const stripOf = selector(
  (ui) => [todayStrip(ui), shownTimeline(ui), ui.columns],
  (strip, timeline, width): Pick<HeaderProps, 'strip' | 'lanes'> => {
    if (!timeline) return { strip };
    const { window, now, lanes } = timeline;
    return {
      strip: { window, now, strokes: lanes.flatMap(({ strokes }) => strokes) },
      lanes: laneColumns(lanes, width),
    };
  },
);

function headerProps(
  model: Model,
  isPinned: boolean,
  remarks: string[],
  strip: ReturnType<typeof stripOf>,
): HeaderProps {
  const { current, now, timeline, gaps } = model;
  return {
    task: current && {
      title: current.task.title,
      folders: foldersOf(current),
      state: nodeState(current, now),
      seconds: timeline.secondsOn(current.task.id),
      status: statusOf(current, now),
      isHighlighted: isSilenceHighlighted(model, current),
    },
    session: nameFor(model, model.session),
    isPinned,
    today: timeline.secondsIn(dayOf(now)),
    week: timeline.secondsIn(weekOf(now, model.state.settings.weekStart)),
    gaps: gaps.length,
    waiting: model.waiting,
    remarks,
    ...strip,
  };
}

export const headerOf = selector(
  (ui) => [modelOf(ui), ui.pinned !== undefined, headerRemarks(ui), stripOf(ui)],
  headerProps,
);
