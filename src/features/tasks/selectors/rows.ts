import type { TaskRow } from '../../../../components/tasks/TaskTree.tsx';
import type { Fact } from '../../../../components/ui/marks.tsx';
import { dateAt } from '../../../base/dates/calendar-date.ts';
import { formatAmount, formatDuration } from '../../../base/dates/duration.ts';
import { formatDates, formatNearDate } from '../../../base/dates/format.ts';
import { MINUTE } from '../../../base/range.ts';
import { markedNodes } from '../../../dashboard/state/marks.ts';
import { type Model, modelOf, nodeState } from '../../../dashboard/state/model.ts';
import { selector } from '../../../dashboard/state/selector.ts';
import { typeLabel } from '../../../format/task.ts';
import type { Task } from '../../../model/records/task.ts';
import { type Estimate, estimatesAt, overrunOf } from '../../../model/reports/estimate.ts';
import { progressOf } from '../../../model/tasks/item.ts';
import { isFolder, isOpen, type TreeNode, withFolders } from '../../../model/tasks/tree.ts';
import { urgencyOf } from '../../planning/model/next.ts';
import { formatDue, formatEstimate, formatTags } from '../../planning/words.ts';
import { shownSecondsOf } from './period.ts';
import { foldedIds } from './tree.ts';

const estimatedNodes = selector(
  (ui) => [ui.data.tree],
  (tree) => withFolders(tree, ({ task }) => task.estimateSeconds !== undefined),
);

/** Looks up estimates. A folder adds up its closed tasks only while those are on show. */
export const estimatesOf = selector(
  (ui) => [ui.data.state, ui.now, estimatedNodes(ui), ui.showClosed],
  (state, now, estimated, showClosed) => {
    const estimateOf = estimatesAt(state, now, (node) => estimated.has(node) && (showClosed || isOpen(node)));
    return (node: TreeNode): Estimate | undefined => (estimated.has(node) ? estimateOf(node) : undefined);
  },
);

const estimateFact = (estimate: Estimate): Fact => ({
  text: estimate.spent < MINUTE ? `~${formatAmount(estimate.seconds)}` : formatEstimate(estimate, '~'),
  tone: overrunOf(estimate) >= MINUTE ? 'warn' : 'dim',
});

/** A task's plan, in the marks that the add form takes where there is one. A closed task's dates no longer matter. */
export function planFacts(task: Task, estimate: Estimate | undefined, now: number): Fact[] {
  const { due, planned, priority } = task;
  const urgency = urgencyOf(task, now);
  const dueTone = urgency === 'overdue' ? 'error' : due === dateAt(now) ? 'warn' : 'dim';
  const ahead: Fact[] = [
    { text: priority ? `!${priority}` : '', tone: priority === 'high' ? 'error' : 'dim' },
    { text: formatDue(task, now), tone: dueTone },
    { text: planned ? `planned ${formatNearDate(planned, now)}` : '', tone: urgency === 'later' ? 'dim' : 'accent' },
  ];
  return [
    ...(task.closedAt === undefined ? ahead : []),
    ...(estimate ? [estimateFact(estimate)] : []),
    { text: formatTags(task), tone: 'manual' as const },
  ].filter(({ text }) => text);
}

function alertOf(model: Model, node: TreeNode, isFolded: boolean): string[] {
  const gaps = model.alerts.get(node);
  if (!gaps || (isFolder(node) && !isFolded)) return [];
  const silence = gaps.find(({ isOngoing, task }) => isOngoing && task === node.task.id);
  // The short form is not "no messages", which the total beside it would seem to measure.
  return silence ? [`no messages ${formatDuration(silence.seconds)}`, 'gap'] : ['gap'];
}

/** What a task's row has in every list. */
export const basicRow = (model: Model, node: TreeNode, isFolded: boolean) => ({
  id: node.task.id,
  title: node.task.title,
  state: nodeState(node, model.now),
  isFolder: isFolder(node),
  isFolded,
  isLive: model.live.has(node),
  progress: progressOf(node.task),
  alert: alertOf(model, node, isFolded),
});

/** Makes the rows of the tree. It is called only for those on the screen. */
export const treeRowOf = selector(
  (ui) => [modelOf(ui), foldedIds(ui), markedNodes(ui), shownSecondsOf(ui), estimatesOf(ui), ui.period === 'all time'],
  (model, folded, marked, secondsOf, estimateOf, isAllTime) =>
    (node: TreeNode, isSelected: boolean): TaskRow => {
      const { range } = model.totalsOf(node);
      return {
        ...basicRow(model, node, folded.has(node.task.id)),
        depth: node.depth,
        type: typeLabel(node.task),
        seconds: secondsOf(node),
        dates: range && isAllTime ? formatDates(range, model.now) : '',
        facts: planFacts(node.task, estimateOf(node), model.now),
        isSelected,
        isMarked: marked.has(node),
      };
    },
);
