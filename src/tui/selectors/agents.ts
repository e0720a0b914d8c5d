import type { UnboundRow } from '../../../components/UnboundList.tsx';
import { projectOf } from '../../core/agent-model.ts';
import type { Session, Task } from '../../core/model.ts';
import { liveAgents } from '../../core/sessions/acting.ts';
import { followedTask } from '../../core/sessions/beat.ts';
import { lastTaskIn } from '../../core/sessions/project.ts';
import { sessionName } from '../../format/session.ts';
import { selector } from '../selector.ts';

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
