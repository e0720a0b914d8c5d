import type { Stroke } from '../../../components/charts/band.ts';
import type { HeaderProps } from '../../../components/Header.tsx';
import { setAsideIn } from '../../core/replay/future.ts';
import { elapsedIn } from '../../core/reports/report.ts';
import { firstBeatElsewhere } from '../../core/sessions/hold.ts';
import { dayOf, weekOf } from '../../core/time/calendar.ts';
import { formatTime } from '../../format/date.ts';
import { foldersOf, isSilenceHighlighted, type Model, modelOf, nameFor, nodeState, statusOf } from '../model.ts';
import { selector } from '../selector.ts';
import { hoursOf, timeStrokes } from './day.ts';

/** Warnings for the header: time that is set aside, and a hold that seems to be over. */
export const headerRemarks = selector(
  (ui) => [modelOf(ui)],
  ({ state, recent, now }): string[] => {
    const [future] = setAsideIn(state, now);
    const elsewhere = firstBeatElsewhere(state, recent, now);
    return [
      ...(elsewhere ? [`Back at ${formatTime(elsewhere.at)}? H ends the hold there`] : []),
      ...(future ? [`Future time set aside: todo doctor`] : []),
    ];
  },
);

function headerProps(model: Model, isPinned: boolean, remarks: string[]): HeaderProps {
  const { current, now, recent, inbox } = model;
  const today = dayOf(now);
  const strokes: Stroke[] = [
    ...recent.flatMap((task) => timeStrokes(task, today, now)),
    ...inbox.questions.flatMap(({ absent }) => absent.map((range) => ({ ...range, texture: 'gap' as const }))),
  ];
  return {
    task: current && {
      title: current.task.title,
      folders: foldersOf(current),
      state: nodeState(current, now),
      seconds: model.totalsOf(current).seconds,
      status: statusOf(current, now),
      isHighlighted: isSilenceHighlighted(model, current),
    },
    session: nameFor(model, model.session),
    isPinned,
    today: elapsedIn(recent, today, now),
    week: elapsedIn(recent, weekOf(now, model.state.settings.weekStart), now),
    gaps: inbox.questions.length,
    waiting: model.waiting,
    remarks,
    strip: { window: hoursOf(today, strokes, now, 8), strokes, now },
  };
}

export const headerOf = selector((ui) => [modelOf(ui), ui.pinned !== undefined, headerRemarks(ui)], headerProps);
