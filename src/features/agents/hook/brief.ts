import { clipBytes } from '../../../base/text/text.ts';
import { itemLine, taskLine, unheardGapLines } from '../../../format/task.ts';
import type { Task } from '../../../model/records/task.ts';
import { followedTask } from '../../../model/sessions/beat.ts';
import { projectAt } from '../../../model/sessions/project.ts';
import type { State } from '../../../model/state/state.ts';
import { openItems } from '../../../model/tasks/item.ts';
import { UNBOUND_BYTES, withinBudget } from './budget.ts';

const TITLE_BYTES = 80;

export const shortTitle = (title: string): string => clipBytes(title, TITLE_BYTES);

/** Describes a task to an agent that has not seen it yet. */
export function introduce(
  state: State,
  session: string,
  task: Task,
  now: number,
  opening: string,
  remarks: readonly string[],
): string {
  const line = taskLine(state, { ...task, title: shortTitle(task.title) }, now);
  return withinBudget(
    [`todo: ${opening} ${line}`, ...remarks],
    openItems(task).map(itemLine),
    'todo task show',
    unheardGapLines(state, session, now),
  );
}

/** Enough to recognise a task that is only mentioned. */
const NAME_BYTES = 40;

const named = ({ id, title }: { id: number; title: string }) => `${id} "${clipBytes(title, NAME_BYTES)}"`;

export const followingLine = (task: Task): string =>
  `The person is on ${named(task)}, and their messages here count for it.`;

function unboundBrief(state: State, project: string, now: number): string {
  const place = projectAt(state, project);
  const followed = followedTask(state, project, now);
  const worked = place?.tasks.map((task) => `Last worked on here: ${named(task)}`) ?? [];
  return withinBudget(
    [
      'todo: no task is bound. Ask first, then: todo task bind ID, or todo task add "TITLE" --bind',
      ...(followed ? [followingLine(followed)] : []),
    ],
    [
      ...worked.slice(0, 1),
      ...(place?.folder ? [`Folder for new tasks (--parent): ${named(place.folder)}`] : []),
      ...worked.slice(1),
    ],
    'todo task ls',
    followed || place?.tasks.length ? [] : ['Look for a related task first: todo task find TEXT'],
    UNBOUND_BYTES,
  );
}

const INHERITED =
  'This binding was carried over from before /clear. If the work now differs, ask the person which task it is.';

/** What a conversation is told about tasks when it starts. */
export function briefOf(
  state: State,
  sessionId: string,
  project: string,
  now: number,
  remarks: readonly string[] = [],
): string {
  const task = state.boundTask(sessionId);
  if (!task) return unboundBrief(state, project, now);
  return introduce(state, sessionId, task, now, 'bound to', [
    ...(state.session(sessionId)?.presence?.inherited ? [INHERITED] : []),
    ...remarks,
  ]);
}
