import type { DetailProps } from '../../../components/Detail.tsx';
import { focusIn } from '../../core/reports/focus.ts';
import { flatten, type TreeNode } from '../../core/tasks/tree.ts';
import { uncountedSpansOf } from '../../core/time/absence.ts';
import { dayOf, daysIn, isNight } from '../../core/time/calendar.ts';
import { periodsAt } from '../../core/time/clock.ts';
import type { Range } from '../../core/time/range.ts';
import { formatDates } from '../../format/date.ts';
import { foldersOf, type Model, modelOf, nameFor, nodeState, statusOf } from '../model.ts';
import { selector } from '../selector.ts';
import { isHighlighted } from './day.ts';
import { selectedNode } from './tasks.ts';

const DAYS_SHOWN = 14;
const MOST_CONTENTS = 60;

const daysShown = (now: number): Range => ({ start: dayOf(now, 1 - DAYS_SHOWN).start, end: dayOf(now).end });

const focusByDay = selector(
  (ui) => [ui.data.recent, ui.now],
  (recent, now) => daysIn(daysShown(now)).map((day) => ({ day, focus: focusIn(recent, day, now) })),
);

function detailProps(
  model: Model,
  node: TreeNode | undefined,
  focusDays: ReturnType<typeof focusByDay>,
): DetailProps | undefined {
  if (!node) return undefined;
  const { now } = model;
  const { task } = node;
  const { seconds, range } = model.totalsOf(node);
  const days = daysShown(now);
  const branch = flatten([node], (each) =>
    each.children.filter((child) => (model.totalsOf(child).range?.end ?? 0) > days.start),
  );
  const contents = node.children
    .map((child) => ({ child, seconds: model.totalsOf(child).seconds }))
    .sort((a, b) => b.seconds - a.seconds);
  return {
    task,
    folders: foldersOf(node),
    state: nodeState(node, now),
    status: statusOf(node, now),
    seconds,
    dates: range ? formatDates(range, now) : '',
    sessions: model.state
      .sessions()
      .filter((session) => session.task === task.id && !session.ended)
      .map((session) => nameFor(model, session)),
    periods: periodsAt(task, now).toReversed(),
    gaps: uncountedSpansOf([task], now)
      .reverse()
      .map((uncounted) => ({
        start: uncounted.start,
        end: uncounted.end,
        note: isNight(uncounted) ? 'night' : uncounted.kind === 'silence' ? 'silent' : '',
        isQuiet: !isHighlighted(model, task, uncounted),
      })),
    days: focusDays.map(({ day, focus }) => ({
      day,
      seconds: branch.reduce((sum, each) => sum + (focus.get(each.task.id) ?? 0), 0),
    })),
    contents: contents
      .slice(0, MOST_CONTENTS)
      .map(({ child, seconds }) => ({ title: child.task.title, state: nodeState(child, now), seconds })),
    now,
  };
}

/** The selected task's detail. */
export const detailOf = selector((ui) => [modelOf(ui), selectedNode(ui), focusByDay(ui)], detailProps);
