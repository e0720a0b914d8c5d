import type { AgentRow, AgentTask } from '../../../../components/agents/AgentList.tsx';
import type { Strip } from '../../../../components/charts/DayStrip.tsx';
import { dayOf } from '../../../base/dates/calendar.ts';
import { formatTime } from '../../../base/dates/format.ts';
import { abbreviateHome } from '../../../base/system/paths.ts';
import { joined } from '../../../base/text/text.ts';
import { todayStrip } from '../../../dashboard/screen/header.ts';
import { type Model, modelOf, nameFor } from '../../../dashboard/state/model.ts';
import { selector } from '../../../dashboard/state/selector.ts';
import { gapStrokes, timeStrokes } from '../../../dashboard/state/strokes.ts';
import { activityOf, formatLeft } from '../../../format/session.ts';
import { capOf } from '../../../model/clock/clock.ts';
import type { Session } from '../../../model/records/session.ts';
import type { Task } from '../../../model/records/task.ts';
import { presentSessions, secondsLeft } from '../../../model/sessions/presence.ts';
import { openItems, progressOf } from '../../../model/tasks/item.ts';

/** What the session's messages are doing to its task's clock. */
function clockOf({ state, now }: Model, session: Session, task: Task): string {
  if (task.pausedAt !== undefined) return 'paused';
  if (task.clock?.held) return `until ${formatTime(capOf(task.clock))}`;
  const seconds = secondsLeft(state, session, now);
  if (seconds > 0) return formatLeft(seconds);
  return session.lastBeat === undefined ? 'no messages yet' : 'stopped: no messages';
}

function progressText(task: Task): string {
  if (task.items.length === 0) return '';
  const open = openItems(task);
  const blocked = open.find(({ status }) => status === 'blocked');
  const next = blocked ? `blocked: ${blocked.reason ?? blocked.text}` : open[0] && `next: ${open[0].text}`;
  return joined(' · ', `${progressOf(task)} done`, next);
}

function describeTask(model: Model, task: Task, { window, now }: Strip): AgentTask {
  const today = dayOf(now);
  return {
    title: task.title,
    folders: model.state.ancestors(task).map(({ title }) => title),
    today: model.timeline.secondsOn(task.id, today),
    progress: progressText(task),
    strip: { window, now, strokes: [...timeStrokes(task, today, now), ...gapStrokes(model, task, today)] },
  };
}

export const agentRows = selector(
  (ui) => [modelOf(ui), todayStrip(ui), ui.userHome],
  (model, strip, userHome): AgentRow[] =>
    presentSessions(model.state, model.now).map((session) => {
      const task = model.state.boundTask(session.id);
      return {
        id: session.id,
        name: nameFor(model, session),
        activity: session.presence?.activity,
        activityText: activityOf(session, model.now),
        lastHeard: session.presence ? `last heard ${formatTime(session.presence.at)}` : '',
        directory: abbreviateHome(session.presence?.directory ?? '', userHome),
        task: task && describeTask(model, task, strip),
        clock: task ? clockOf(model, session, task) : '',
      };
    }),
);
