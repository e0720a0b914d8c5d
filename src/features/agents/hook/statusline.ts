import { formatDuration } from '../../../base/dates/duration.ts';
import { clipBytes, clipColumns, joined, plural, safeText } from '../../../base/text/text.ts';
import { STATE_GLYPHS } from '../../../format/task.ts';
import { LOCAL, projectOf } from '../../../model/records/session.ts';
import type { Task } from '../../../model/records/task.ts';
import { currentSession } from '../../../model/sessions/acting.ts';
import { followedTask } from '../../../model/sessions/beat.ts';
import type { State } from '../../../model/state/state.ts';
import { progressOf } from '../../../model/tasks/item.ts';
import { stateOf } from '../../../model/tasks/tree.ts';
import type { Timeline } from '../../../model/timeline/timeline.ts';

/** The task to show. In tmux or a shell prompt there is no agent session, so fall back to the one that beat last. */
export function statusTask(state: State, session: string, now: number): Task | undefined {
  const bound = state.boundTask(session);
  const project = projectOf(state.session(session)?.presence);
  if (bound || session !== LOCAL)
    return bound ?? (project === undefined ? undefined : followedTask(state, project, now));
  const clocked = state.clocked();
  return clocked.length === 1 ? clocked[0] : state.boundTask(currentSession(state, now).id);
}

/** Returns a function from title to line. The gap count covers all tasks, as in the dashboard's header. */
function lineTemplate(timeline: Timeline, task: Task | undefined, withState: boolean): (title: string) => string {
  const gaps = timeline.gapCount();
  const warning = gaps > 0 && `! ${plural(gaps, 'gap')}`;
  if (!task) return () => joined(' · ', `${STATE_GLYPHS.idle} no task`, warning);
  const state = stateOf(task, false, timeline.now);
  const time = formatDuration(timeline.secondsOn(task.id));
  return (title) =>
    joined(
      ' · ',
      `${STATE_GLYPHS[state]} ${title}`,
      time,
      progressOf(task),
      withState && state === 'paused' && state,
      warning,
    );
}

export function statusLine(timeline: Timeline, task: Task | undefined): string {
  // People also use this form in tmux, which would run "#(…)" and interpret "#[…]" and "#{…}".
  return lineTemplate(timeline, task, true)(clipBytes(safeText(task?.title ?? '').replace(/#(?=[([{])/g, '# '), 60));
}

/** Shortens the title so that the line fits in `columns`. */
export function narrowStatusLine(timeline: Timeline, task: Task | undefined, columns: number): string {
  const line = lineTemplate(timeline, task, false);
  return line(clipColumns(safeText(task?.title ?? ''), columns - line('').length));
}
