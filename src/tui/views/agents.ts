import type { AgentRow } from '../../../components/AgentList.tsx';
import type { UnboundRow } from '../../../components/UnboundList.tsx';
import type { Session, Task } from '../../core/model.ts';
import { liveAgents } from '../../core/sessions/acting.ts';
import { followedTask } from '../../core/sessions/beat.ts';
import { presentSessions } from '../../core/sessions/presence.ts';
import { lastTaskIn } from '../../core/sessions/project.ts';
import { activityOf, sessionName, shortDirectory, timeLeft } from '../../format/session.ts';
import { memo } from '../memo.ts';
import type { Model } from '../model.ts';

export const agentRows = ({ state, now }: Model, userHome: string): AgentRow[] =>
  presentSessions(state, now).map((session) => ({
    id: session.id,
    name: sessionName(state, session.id, now),
    activity: session.presence?.activity,
    activityText: activityOf(session),
    directory: shortDirectory(session, userHome),
    task: state.boundTask(session.id)?.title,
    left: timeLeft(state, session, now),
  }));

/** A live conversation with no task. */
export interface Unbound extends UnboundRow {
  readonly session: Session;
  /** The task last worked on in its project. */
  readonly last?: Task;
}

/** The latest first. */
export const unboundConversations = memo(({ state, now }: Model): Unbound[] =>
  liveAgents(state, now)
    .filter(({ task, presence }) => task === null && presence)
    .sort((a, b) => (b.heard ?? 0) - (a.heard ?? 0))
    .map((session) => {
      const project = session.presence?.directory ?? '';
      const last = lastTaskIn(state, project);
      return {
        session,
        last,
        name: sessionName(state, session.id, now),
        follows: followedTask(state, project, now) !== undefined,
        offer: last?.title,
      };
    }),
);
