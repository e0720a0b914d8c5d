import type { BriefFacts } from '../../../../components/shell/Footer.tsx';
import type { Span } from '../../../../components/ui/Line.tsx';
import { dim, span } from '../../../../components/ui/Line.tsx';
import { formatAmount, formatDuration } from '../../../base/dates/duration.ts';
import { formatNearDate } from '../../../base/dates/format.ts';
import { listSome } from '../../../base/errors/refusal.ts';
import { MINUTE } from '../../../base/range.ts';
import { joined, plural } from '../../../base/text/text.ts';
import { isWorkable } from '../../../dashboard/dialogs/open.ts';
import { nameFor, statusOf } from '../../../dashboard/state/model.ts';
import { modelOf, selector } from '../../../dashboard/state/selector.ts';
import type { TaskFact, UiState } from '../../../dashboard/state/types.ts';
import { typeLabel } from '../../../format/task.ts';
import type { Task } from '../../../model/records/task.ts';
import { overrunOf } from '../../../model/reports/estimate.ts';
import { isAgent } from '../../../model/sessions/session.ts';
import { openItems, progressOf } from '../../../model/tasks/item.ts';
import { awaitedAmong } from '../../../model/tasks/needs.ts';
import type { TreeNode } from '../../../model/tasks/tree.ts';
import { flatten, isFolder, isOpen } from '../../../model/tasks/tree.ts';
import { formatDue, formatEstimate, formatTags } from '../../planning/words.ts';
import { allocationText } from '../../proof/words.ts';
import { statusByTask } from './activity.ts';
import { dueSpan, estimatesOf, isLate, rangeText } from './rows.ts';

// What there is to say of a task: in full for its detail, and in brief for the two rows under a list.

const awaitedBy = selector(
  (ui) => [ui.data.state],
  (state) => awaitedAmong(state.openTasks()),
);

/** The most important first. */
export function factsOf(ui: UiState, node: TreeNode): TaskFact[] {
  const { task } = node;
  const { now, timeline, totalsOf } = modelOf(ui);
  const awaited = isOpen(node) ? listSome(awaitedBy(ui)(task).map(({ title }) => title)) : '';
  const estimate = estimatesOf(ui)(node);
  const due = dueSpan(node, now);
  const overlap = isFolder(node) ? 0 : totalsOf(node).totalSeconds - timeline.secondsOn(task.id);
  const facts: (TaskFact | false | undefined | '')[] = [
    awaited && { label: 'Needs', ...span(awaited), brief: `needs ${awaited}` },
    task.due && {
      label: 'Due',
      text: joined(', ', formatNearDate(task.due, now), isLate(node, now) && formatDue(task, now)),
      brief: due.text,
      tone: due.tone === 'dim' ? 'plain' : due.tone,
    },
    estimate && {
      label: 'Estimate',
      text: formatEstimate(estimate, ''),
      brief: estimate.tasks
        ? formatEstimate(estimate, '~')
        : joined(
            ', ',
            `~${formatAmount(estimate.seconds)}`,
            overrunOf(estimate) >= MINUTE && `${formatAmount(overrunOf(estimate))} over`,
          ),
      tone: overrunOf(estimate) >= MINUTE ? 'warn' : 'plain',
    },
    ...ui.features.flatMap((feature) => feature.factsOf?.(ui, node) ?? []),
    task.planned && {
      label: 'Planned',
      ...span(formatNearDate(task.planned, now)),
      brief: isOpen(node) ? `planned ${formatNearDate(task.planned, now)}` : '',
    },
    task.every && isOpen(node) && { label: 'Repeats', ...span(`every ${task.every}`), brief: `every ${task.every}` },
    task.priority && { label: 'Priority', ...span(task.priority), brief: `!${task.priority}` },
    task.tags && { label: 'Tags', ...span(formatTags(task)), brief: formatTags(task) },
    task.allocation && { label: 'Allowed', ...span(allocationText(task)) },
    overlap >= MINUTE && {
      label: 'Total',
      ...dim(`${formatDuration(totalsOf(node).totalSeconds)} with parallel work`),
    },
  ];
  return facts.filter((fact): fact is TaskFact => Boolean(fact));
}

function progressText(task: Task): string {
  const open = openItems(task);
  const blocked = open.find(({ status }) => status === 'blocked');
  return joined(
    ' ',
    progressOf(task),
    blocked ? `blocked: ${blocked.reason ?? blocked.text}` : (open[0]?.text ?? (task.items[0] && 'done')),
  );
}

/** What its agent and its clock are doing, and how far its items are. */
export function stateFacts(ui: UiState, node: TreeNode): Span[] {
  const status = statusByTask(ui).get(node.task.id);
  const clock = statusOf(node, ui.now);
  const who = status?.session.client ?? (status && nameFor(modelOf(ui), status.session));
  return [
    span(
      status ? joined(', ', isAgent(status.session) && who, status.words) : '',
      status?.kind === 'going' || status?.kind === 'idle' ? 'plain' : 'warn',
    ),
    dim(clock === 'idle' || clock === 'folder' ? '' : clock),
    span(progressText(node.task)),
  ];
}

/** `lead` is what the list itself does not show of the task, such as its folder. */
export function taskSummary(
  ui: UiState,
  node: TreeNode,
  lead: Span = dim(isFolder(node) ? '' : rangeText(modelOf(ui), node)),
): BriefFacts {
  const facts = factsOf(ui, node).map(({ brief = '', tone }) => span(brief, tone === 'plain' ? 'dim' : tone));
  const open = isFolder(node) ? flatten([node]).filter(isWorkable).length : 0;
  return [
    [lead, ...facts, dim(typeLabel(node.task))],
    [dim(open > 0 ? plural(open, 'open task') : ''), ...stateFacts(ui, node)],
  ];
}
