import type { UnboundRow } from '../../../../components/agents/UnboundList.tsx';
import { selector } from '../../../dashboard/state/selector.ts';
import { sessionName } from '../../../format/session.ts';
import type { Session } from '../../../model/records/session.ts';
import { projectOf } from '../../../model/records/session.ts';
import type { Task } from '../../../model/records/task.ts';
import { liveAgents } from '../../../model/sessions/acting.ts';
import { followedTask } from '../../../model/sessions/beat.ts';
import { lastTaskIn } from '../../../model/sessions/project.ts';

/** A live conversation with no task. */
export interface Unbound extends UnboundRow {
  readonly session: Session;
  /** The task last worked on in its project. */
  readonly last?: Task;
}

/** The latest first. */
export const unboundConversations = selector(
  (ui) => [ui.data.state, ui.now],
  (state, now): Unbound[] =>
    liveAgents(state, now)
      .filter(({ task, presence }) => task === null && presence)
      .sort((a, b) => (b.heard ?? 0) - (a.heard ?? 0))
      .map((session) => {
        const project = projectOf(session.presence) ?? '';
        const last = lastTaskIn(state, project);
        return {
          id: session.id,
          session,
          last,
          name: sessionName(state, session.id, now),
          follows: followedTask(state, project, now) !== undefined,
          offer: last?.title,
        };
      }),
);
