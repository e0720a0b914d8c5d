import type { DetailProps } from '../../../../components/tasks/Detail.tsx';
import { dayOf, daysIn } from '../../../base/dates/calendar.ts';
import { formatDates } from '../../../base/dates/format.ts';
import type { Range } from '../../../base/range.ts';
import { foldersOf, type Model, modelOf, nameFor, nodeState, statusOf } from '../../../dashboard/state/model.ts';
import { selector } from '../../../dashboard/state/selector.ts';
import type { UiState } from '../../../dashboard/state/state.ts';
import { gapNote } from '../../../dashboard/state/strokes.ts';
import { periodsAt } from '../../../model/clock/clock.ts';
import type { Task } from '../../../model/records/task.ts';
import { isFolder, lineage, type TreeNode } from '../../../model/tasks/tree.ts';
import { gapsOn } from '../../../model/timeline/gaps.ts';
import { budgetFact } from '../../billing/view/budget-facts.tsx';
import { estimatesOf } from './rows.ts';
import { selectedNode } from './tree.ts';

const DAYS_SHOWN = 14;
const MOST_CONTENTS = 60;

const daysShown = (now: number): Range => ({ start: dayOf(now, 1 - DAYS_SHOWN).start, end: dayOf(now).end });

function detailProps(
  model: Model,
  node: TreeNode | undefined,
  estimateOf: ReturnType<typeof estimatesOf>,
  budgets: UiState['budgets'],
  /** The task as its periods are listed. */
  listed?: Task,
): DetailProps | undefined {
  if (!node) return undefined;
  const { now, state, timeline } = model;
  const { task } = node;
  const { totalSeconds, range } = model.totalsOf(node);
  const seconds = timeline.secondsOn(task.id);
  const contents = node.children
    .map((child) => ({ child, seconds: timeline.secondsOn(child.task.id) }))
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
    totalSeconds: isFolder(node) ? undefined : totalSeconds,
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
    gaps: gapsOn(state, task, now)
      .reverse()
      .map((gap) => ({ start: gap.start, end: gap.end, note: gapNote(gap), isQuiet: gap.isNight ?? false })),
    days: daysIn(daysShown(now)).map((day) => ({ day, seconds: timeline.secondsOn(task.id, day) })),
    contents: rest > 0 ? [...contents, { title: 'the rest', state: 'closed', seconds: rest }] : contents,
    now,
  };
}

const inputs = (ui: UiState) => [modelOf(ui), selectedNode(ui), estimatesOf(ui), ui.budgets] as const;

/** The selected task's detail. */
export const detailOf = selector(inputs, (...args) => detailProps(...args));

/** The same for the side pane, which has no room for the periods that lie in files of their own. */
export const glanceOf = selector(inputs, (model, node, estimateOf, budgets) => {
  const recentOnly = node && { ...node.task, older: undefined };
  const detail = detailProps(model, node, estimateOf, budgets, recentOnly);
  return detail && { ...detail, hasOlderPeriods: node?.task.older !== undefined };
});
