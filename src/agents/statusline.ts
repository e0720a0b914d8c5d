import { LOCAL, type Task } from '../core/model.ts';
import { currentSession } from '../core/sessions/acting.ts';
import { followedTask } from '../core/sessions/beat.ts';
import type { State } from '../core/state/state.ts';
import { progressOf } from '../core/tasks/item.ts';
import { stateOf } from '../core/tasks/tree.ts';
import { ownSeconds, silenceOf } from '../core/time/clock.ts';
import { freshGaps, isStale } from '../core/time/gap.ts';
import { formatDuration } from '../format/duration.ts';
import { STATE_GLYPHS } from '../format/task.ts';
import { clipBytes, clipColumns, joined, plural, safeText } from '../format/text.ts';

/** In tmux or a prompt there is no agent's session to speak for, so it follows the one that beat last. */
export function statusTask(state: State, session: string, now: number): Task | undefined {
  const bound = state.boundTask(session);
  const directory = state.session(session)?.presence?.directory;
  if (bound || session !== LOCAL)
    return bound ?? (directory === undefined ? undefined : followedTask(state, directory, now));
  const clocked = state.head.tasks.filter(({ clock }) => clock);
  return clocked.length === 1 ? clocked[0] : state.boundTask(currentSession(state, now).id);
}

function partsOf(task: Task, now: number) {
  const state = stateOf(task, false, now);
  const silence = silenceOf(task, now);
  const gaps = freshGaps(task, now).length + Number(silence !== null && !isStale(silence, now));
  return {
    state,
    figures: joined(' · ', formatDuration(ownSeconds(task, now)), progressOf(task)),
    warning: gaps > 0 && `! ${plural(gaps, 'gap')}`,
  };
}

const NO_TASK = `${STATE_GLYPHS.idle} no task`;

export function statusLine(task: Task | undefined, now: number): string {
  if (!task) return NO_TASK;
  const { state, figures, warning } = partsOf(task, now);
  // This form may be given to tmux too, which would run "#(…)" and obey "#[…]" and "#{…}".
  const title = clipBytes(safeText(task.title).replace(/#(?=[([{])/g, '# '), 60);
  return joined(' · ', `${STATE_GLYPHS[state]} ${title}`, figures, state === 'paused' && state, warning);
}

/** The title gives way, so that the line fits in this many columns. */
export function narrowStatusLine(task: Task | undefined, now: number, columns: number): string {
  if (!task) return NO_TASK;
  const { state, figures, warning } = partsOf(task, now);
  const line = (title: string) => joined(' · ', `${STATE_GLYPHS[state]} ${title}`, figures, warning);
  return line(clipColumns(safeText(task.title), columns - line('').length));
}
