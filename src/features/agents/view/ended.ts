import { dim, span } from '../../../../components/ui/Line.tsx';
import { MARKS } from '../../../../components/ui/marks.tsx';
import { formatAmount } from '../../../base/dates/duration.ts';
import { abbreviateHome } from '../../../base/system/paths.ts';
import { nameFor } from '../../../dashboard/state/model.ts';
import { modelOf, selector } from '../../../dashboard/state/selector.ts';
import type { Alert, UiState } from '../../../dashboard/state/types.ts';
import { isRecent } from '../../../model/sessions/presence.ts';
import { waitsForPerson } from '../../proof/model/allocation.ts';
import { STOP_REASONS } from '../../proof/words.ts';
import { isResumable } from '../launch/plan.ts';
import { resume } from './launch.ts';

/** The conversations that had a prompt and ended lately, the latest first. `halt` is why their task cannot go on. */
export const endedConversations = selector(
  (ui) => [ui.data.state, ui.now],
  (state, now) =>
    state
      .recentSessions()
      .flatMap((session) => {
        const { ended, presence, afterResume } = session;
        // One that handed its task on at a /clear goes on under another id.
        if (!ended || presence?.promptMs === undefined || afterResume !== undefined || !isRecent(session, now))
          return [];
        const task = state.boundTask(session.id);
        const reason = task && waitsForPerson(task);
        return [{ session, presence, task, halt: reason && STOP_REASONS[reason] }];
      })
      .sort((a, b) => b.presence.at - a.presence.at),
);

const MOST_ROWS = 3;

/** Rows for the last few conversations that the person can resume. */
export function endedAlerts(ui: UiState): Alert[] {
  const model = modelOf(ui);
  return endedConversations(ui)
    .filter(({ session, presence }) => isResumable(session) && !presence.headless)
    .slice(0, MOST_ROWS)
    .map(({ session, presence, task, halt }) => ({
      key: `agent ${session.id}`,
      urgency: 'waited',
      task: model.tree.byId.get(task?.id ?? 0),
      mark: MARKS.open,
      name: span(task?.title ?? nameFor(model, session)),
      figures: [dim((task && session.client) || ''), dim('ended')],
      summary: [
        [span(nameFor(model, session)), dim(`ended ${formatAmount(Math.max(0, ui.now - presence.at))} ago`)],
        [dim(halt ?? ''), dim(abbreviateHome(presence.directory ?? '', ui.userHome))],
      ],
      hint: 'resume',
      open: (dash) => resume(dash, session),
    }));
}
