import type { HeaderProps } from '../../../components/Header.tsx';
import type { Stroke } from '../../../components/marks.ts';
import { dayOf, weekOf } from '../../core/calendar.ts';
import { elapsedIn } from '../../core/report.ts';
import { formatSession } from '../../format/id.ts';
import { memo } from '../memo.ts';
import { foldersOf, isSilenceHighlighted, type Model, nodeState, statusOf } from '../model.ts';
import { hoursOf, timeStrokes } from './day.ts';

export const headerProps = memo((model: Model, isPinned: boolean): HeaderProps => {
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
    session: formatSession(model.session),
    isPinned,
    today: elapsedIn(recent, today, now),
    week: elapsedIn(recent, weekOf(now, model.state.settings.weekStart), now),
    gaps: inbox.questions.length,
    waiting: model.waiting,
    strip: { window: hoursOf(today, strokes, now, 8), strokes, now },
  };
});
