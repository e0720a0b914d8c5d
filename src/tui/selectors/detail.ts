import type { DetailProps } from '../../../components/Detail.tsx';
import type { Task } from '../../core/model.ts';
import { focusIn } from '../../core/reports/focus.ts';
import { flatten, isFolder, lineage, type TreeNode } from '../../core/tasks/tree.ts';
import { uncountedSpansOf } from '../../core/time/absence.ts';
import { dayOf, daysIn, isNight } from '../../core/time/calendar.ts';
import { periodsAt } from '../../core/time/clock.ts';
import type { Range } from '../../core/time/range.ts';
import { formatDates } from '../../format/date.ts';
import { budgetFact } from '../billing/budget-facts.tsx';
import { foldersOf, type Model, modelOf, nameFor, nodeState, statusOf } from '../model.ts';
import { selector } from '../selector.ts';
import type { UiState } from '../state.ts';
import { isHighlighted } from './day.ts';
import { estimatesOf } from './task-rows.ts';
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
  estimateOf: ReturnType<typeof estimatesOf>,
  budgets: UiState['budgets'],
  /** The task as its periods are listed. */
  listed?: Task,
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
    .sort((a, b) => b.seconds - a.seconds)
    .slice(0, MOST_CONTENTS)
    .map(({ child, seconds }) => ({ title: child.task.title, state: nodeState(child, now), seconds }));
  const rest = isFolder(node) ? contents.reduce((left, child) => left - child.seconds, seconds) : 0;
  return {
    task,
    folders: foldersOf(node),
    state: nodeState(node, now),
    status: statusOf(node, now),
    seconds,
    estimate: estimateOf(node),
    budgets: lineage(node).flatMap((each) => {
      const use = budgets.get(each.task.id);
      return use ? [budgetFact(use, each === node ? undefined : each.task.title)] : [];
    }),
    dates: range ? formatDates(range, now) : '',
    sessions: model.state
      .sessions()
      .filter((session) => session.task === task.id && !session.ended)
      .map((session) => nameFor(model, session)),
    periods: periodsAt(listed ?? task, now).toReversed(),
    gaps: uncountedSpansOf([task], now)
      .reverse()
      .map((uncounted) => ({
        start: uncounted.start,
        end: uncounted.end,
        note: isNight(uncounted) ? 'night' : uncounted.kind === 'silence' ? 'no messages' : '',
        isQuiet: !isHighlighted(model, task, uncounted),
      })),
    days: focusDays.map(({ day, focus }) => ({
      day,
      seconds: branch.reduce((sum, each) => sum + (focus.get(each.task.id) ?? 0), 0),
    })),
    contents: rest > 0 ? [...contents, { title: 'the rest', state: 'closed', seconds: rest }] : contents,
    now,
  };
}

const inputs = (ui: UiState) => [modelOf(ui), selectedNode(ui), focusByDay(ui), estimatesOf(ui), ui.budgets] as const;

/** The selected task's detail. */
export const detailOf = selector(inputs, (...args) => detailProps(...args));

/** The same for the side pane, which has no room for the periods that lie in files of their own. */
export const glanceOf = selector(inputs, (model, node, days, estimateOf, budgets) => {
  const recentOnly = node && { ...node.task, older: undefined };
  const detail = detailProps(model, node, days, estimateOf, budgets, recentOnly);
  return detail && { ...detail, hasOlderPeriods: node?.task.older !== undefined };
});
