import type { Span } from '../../../../components/ui/Line.tsx';
import { span } from '../../../../components/ui/Line.tsx';
import { MARKS, STATE_MARKS } from '../../../../components/ui/marks.tsx';
import { nodeState } from '../../../dashboard/state/model.ts';
import { modelOf, selector } from '../../../dashboard/state/selector.ts';
import type { UiState } from '../../../dashboard/state/types.ts';
import { activityOf } from '../../../format/session.ts';
import type { Presence, Session } from '../../../model/records/session.ts';
import { projectOf } from '../../../model/records/session.ts';
import type { Task } from '../../../model/records/task.ts';
import { followedTask } from '../../../model/sessions/beat.ts';
import { isRecent } from '../../../model/sessions/presence.ts';
import { isAgent } from '../../../model/sessions/session.ts';
import type { State } from '../../../model/state/state.ts';
import type { TreeNode } from '../../../model/tasks/tree.ts';
import { isFolder, isOpen, lineage } from '../../../model/tasks/tree.ts';
import { waitsForPerson } from '../../proof/model/allocation.ts';
import { STOP_REASONS } from '../../proof/words.ts';

// What the agents are doing. It is shown as the mark of their task.

/** From the most urgent to the least. An `idle` conversation has been opened and not yet been asked anything. */
const KINDS = ['asks', 'waits', 'going', 'idle'] as const;

export interface AgentStatus {
  readonly kind: (typeof KINDS)[number];
  readonly session: Session;
  /** Its own task, or the person's while it follows that. */
  readonly task?: Task;
  readonly since: number;
  /** Such as "working", or why its task has stopped. */
  readonly words: string;
  /** Its task cannot go on until the person acts. */
  readonly isHalted?: boolean;
}

const hasAnswered = ({ typedAt, startedAt = 0 }: Presence) => typedAt !== undefined && typedAt >= startedAt;

function statusOfSession(state: State, session: Session, now: number): AgentStatus[] {
  const { presence } = session;
  if (session.ended || !isAgent(session)) return [];
  const own = state.boundTask(session.id);
  const project = projectOf(presence);
  const task = own ?? (project === undefined ? undefined : followedTask(state, project, now));
  const status = { session, task, since: presence?.at ?? session.seen, words: activityOf(session, now) };
  if (presence?.activity === 'permission') return [{ ...status, kind: 'asks' }];
  // The last turn of an allocation is spent as it begins.
  const halt = own && !presence?.wasSentOn ? waitsForPerson(own) : undefined;
  if (halt) return [{ ...status, kind: 'waits', words: STOP_REASONS[halt], isHalted: true }];
  if (presence?.activity === 'working')
    return [{ ...status, kind: now - presence.at <= state.settings.window ? 'going' : 'idle' }];
  return [{ ...status, kind: presence && hasAnswered(presence) ? 'waits' : 'idle' }];
}

/** The most urgent first, and among equals the one that has waited longest. */
export const agentStatuses = selector(
  (ui) => [ui.data.state, ui.now],
  (state, now): AgentStatus[] =>
    state
      .recentSessions()
      .filter((session) => isRecent(session, now))
      .flatMap((session) => statusOfSession(state, session, now))
      .sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) || (a.kind === 'going' ? 0 : a.since - b.since)),
);

/** The most urgent status on each task, by its id. A paused task waits for nobody. */
export const statusByTask = selector(
  (ui) => [agentStatuses(ui)],
  (statuses) =>
    new Map(
      statuses
        .filter(({ kind, task }) => kind === 'asks' || task?.pausedAt === undefined)
        .flatMap((status) => (status.task ? [[status.task.id, status] as const] : []))
        .reverse(),
    ),
);

/** A folded folder has the colour of the most urgent mark in it. */
export function markOf(ui: UiState, node: TreeNode, isFolded = false): Span {
  const statuses = statusByTask(ui);
  if (isFolder(node) && isOpen(node)) {
    if (!isFolded) return MARKS.folder;
    const inside = [...statuses].filter(([id]) =>
      lineage(ui.data.tree.byId.get(id) ?? node)
        .slice(0, -1)
        .includes(node),
    );
    const needsYou = inside.some(([, { kind }]) => kind === 'asks' || kind === 'waits');
    return span(MARKS.folded.text, needsYou ? 'warn' : modelOf(ui).live.has(node) ? 'running' : 'dim');
  }
  const kind = statuses.get(node.task.id)?.kind;
  return kind && kind !== 'idle' ? MARKS[kind] : STATE_MARKS[nodeState(node, ui.now)];
}
