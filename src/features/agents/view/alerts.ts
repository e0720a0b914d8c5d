import type { BriefFacts } from '../../../../components/shell/Footer.tsx';
import type { Span } from '../../../../components/ui/Line.tsx';
import { dim, span } from '../../../../components/ui/Line.tsx';
import { MARKS } from '../../../../components/ui/marks.tsx';
import { dayOf } from '../../../base/dates/calendar.ts';
import { formatAmount, formatDuration } from '../../../base/dates/duration.ts';
import { formatTime } from '../../../base/dates/format.ts';
import { abbreviateHome } from '../../../base/system/paths.ts';
import type { Model } from '../../../dashboard/state/model.ts';
import { foldersOf, nameFor, nodeState, quoted, statusOf } from '../../../dashboard/state/model.ts';
import { cached, modelOf } from '../../../dashboard/state/selector.ts';
import type { Alert, UiState } from '../../../dashboard/state/types.ts';
import { formatLeft } from '../../../format/session.ts';
import { firstBeatElsewhere } from '../../../model/binding/hold.ts';
import { secondsLeft } from '../../../model/sessions/presence.ts';
import { isLive } from '../../../model/sessions/session.ts';
import type { TreeNode } from '../../../model/tasks/tree.ts';
import { endMeetingQuestion } from '../../tasks/actions/meeting.ts';
import { openDetail } from '../../tasks/actions/tree.ts';
import type { AgentStatus } from '../../tasks/selectors/activity.ts';
import { agentStatuses, markOf, statusByTask } from '../../tasks/selectors/activity.ts';
import { stateFacts } from '../../tasks/selectors/facts.ts';
import { askTaskFor, jumpToPane } from './actions.ts';

// The rows for what is running and what waits for the person.

const pathOfTask = (node: TreeNode | undefined) => dim(node ? foldersOf(node).join(' › ') : '');

/** Such as "waits 4m". Empty for an agent that needs nothing. */
const waitSpan = ({ kind, since }: AgentStatus, now: number): Span =>
  span(kind === 'asks' || kind === 'waits' ? `${kind} ${formatAmount(Math.max(0, now - since))}` : '', 'warn');

/** A conversation that is in no pane leads to its task instead. */
function goTo(status: AgentStatus | undefined, node: TreeNode | undefined): Pick<Alert, 'hint' | 'open'> {
  const session = status?.session;
  if (session && (!node || session.presence?.pane)) return { hint: 'pane', open: (dash) => jumpToPane(dash, session) };
  return { hint: 'detail', open: (dash) => node && openDetail(dash, node) };
}

function taskAlert(ui: UiState, node: TreeNode): Alert {
  const model = modelOf(ui);
  const { now, timeline, live } = model;
  const { id, title, clock } = node.task;
  const status = statusByTask(ui).get(id);
  const state = nodeState(node, now);
  const today = formatDuration(timeline.secondsOn(id, dayOf(now)));
  const isWaiting = status?.kind === 'asks' || status?.kind === 'waits';
  const aside =
    clock?.held || (state === 'running' && !clock)
      ? statusOf(node, now)
      : state === 'running'
        ? ''
        : state === 'paused'
          ? 'paused'
          : 'stopped';
  return {
    key: `task ${id}`,
    // Once its clock has run out, a wait is no longer more urgent than what is running.
    urgency: status?.kind === 'asks' ? 'asks' : !isWaiting ? 'going' : live.has(node) ? 'waits' : 'waited',
    isKept: node === model.current,
    task: node,
    mark: markOf(ui, node),
    name: span(title),
    figures: isWaiting ? [waitSpan(status, now)] : [dim(aside), span(today)],
    summary: [[pathOfTask(node), dim(isWaiting ? `today ${today}` : '')], stateFacts(ui, node)],
    ...goTo(status, node),
  };
}

/** A row for a conversation, and not for its task. */
export function agentAlert(ui: UiState, status: AgentStatus): Alert {
  const model = modelOf(ui);
  const { kind, session, task, words } = status;
  const node = model.tree.byId.get(task?.id ?? 0);
  const name = nameFor(model, session);
  const wait = waitSpan(status, ui.now);
  const needsTask = !task && kind !== 'asks';
  const directory = abbreviateHome(session.presence?.directory ?? '', ui.userHome);
  const left = secondsLeft(model.state, session, ui.now);
  return {
    key: `agent ${session.id}`,
    urgency: kind === 'asks' ? 'asks' : 'waits',
    task: node,
    mark: kind === 'idle' ? MARKS.open : MARKS[kind],
    name: span(task?.title ?? name),
    figures: needsTask
      ? [span('no task', 'warn')]
      : [dim((task && session.client) || ''), wait.text ? wait : dim(kind === 'going' ? 'working' : 'idle')],
    summary: [
      [span(name), span(words, wait.text ? 'warn' : 'dim')],
      [
        dim(task && session.task === null ? 'follows you' : ''),
        dim(left > 0 ? formatLeft(left) : ''),
        dim(directory),
        pathOfTask(node),
      ],
    ],
    ...(needsTask ? { hint: 'give it a task', open: (dash) => askTaskFor(dash, session) } : goTo(status, node)),
  };
}

/** A conversation with no task needs the person only while their messages to it are going uncounted. */
export const needsPerson = ({ kind, task, session }: AgentStatus, { state, now }: Model): boolean =>
  kind === 'asks' ||
  (task ? kind === 'waits' && task.pausedAt === undefined : isLive(session, now, state.settings.window));

function meetingAlerts({ state, recent, now }: Model): Alert[] {
  const back = firstBeatElsewhere(state, recent, now);
  if (!back) return [];
  const name = span(`Meeting over at ${formatTime(back.at)}?`);
  const summary: BriefFacts = [[span(`You were on ${quoted(back.task)} then.`)]];
  return [
    {
      key: 'meeting',
      urgency: 'asks',
      mark: MARKS.waits,
      name,
      figures: [span('H', 'key')],
      summary,
      hint: 'end it',
      open: endMeetingQuestion,
    },
  ];
}

/** One row for each task that runs or waits. With none, the task at work has a row, so that a pause is not forgotten. */
export const workAlerts = cached(
  (ui) => [modelOf(ui)],
  (ui): Alert[] => {
    const model = modelOf(ui);
    const active = [...statusByTask(ui)]
      .reverse()
      .flatMap(([id, { kind }]) => (kind === 'idle' ? [] : (model.tree.byId.get(id) ?? [])));
    const running = model.tree.clocked.filter((node) => model.live.has(node));
    const nodes = new Set([...active, ...running]);
    if (model.current && (running.length === 0 || model.current.task.pausedAt !== undefined)) nodes.add(model.current);
    const taskless = agentStatuses(ui).filter((status) => !status.task && needsPerson(status, model));
    return [
      ...meetingAlerts(model),
      ...taskless.map((status) => agentAlert(ui, status)),
      ...[...nodes].map((node) => taskAlert(ui, node)),
    ];
  },
);
