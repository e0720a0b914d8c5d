import type { AgentRow } from '../../../components/AgentList.tsx';
import { presentSessions } from '../../core/presence.ts';
import { formatSession } from '../../format/id.ts';
import { activityOf, shortDirectory, timeLeft } from '../../format/session.ts';
import type { Model } from '../model.ts';

export const agentRows = ({ state, now }: Model, userHome: string): AgentRow[] =>
  presentSessions(state, now).map((session) => ({
    id: session.id,
    name: formatSession(session),
    activity: session.presence?.activity,
    activityText: activityOf(session),
    directory: shortDirectory(session, userHome),
    task: state.boundTask(session.id)?.title,
    left: timeLeft(state, session, now),
  }));
