import { openItems } from '../core/item.ts';
import type { Task } from '../core/model.ts';
import type { State } from '../core/state.ts';
import { itemLine, openGapLines, taskLine } from '../format/task.ts';
import { clipBytes } from '../format/text.ts';
import { withinBudget } from './budget.ts';

const TITLE_BYTES = 80;

export const shortTitle = (title: string): string => clipBytes(title, TITLE_BYTES);

/** A task as an agent first meets it. */
export function introduce(state: State, task: Task, now: number, opening: string, remarks: readonly string[]): string {
  const line = taskLine(state, { ...task, title: shortTitle(task.title) }, now);
  return withinBudget(
    [`todo: ${opening} ${line}`, ...remarks],
    openItems(task).map(itemLine),
    'todo task show',
    openGapLines(task, now),
  );
}

function unboundBrief(state: State, directory: string): string {
  const place = state.notes.places.find((each) => each.directory === directory);
  const named = ({ id, title }: { id: number; title: string }) => `${id} "${shortTitle(title)}"`;
  return withinBudget(
    ['todo: no task is bound. Ask the person before binding: todo task bind ID, or todo task add "TITLE" --bind'],
    [
      ...(place?.tasks.map((task) => `Last worked on here: ${named(task)}`) ?? []),
      ...(place?.folder ? [`Folder for new tasks (--parent): ${named(place.folder)}`] : []),
    ],
    'todo task ls',
    place?.tasks.length ? [] : ['Look for a related task first: todo task find TEXT'],
  );
}

const INHERITED =
  'This binding was carried over from before /clear. If the work now differs, ask the person which task it is.';

/** All that a conversation is told at its start about tasks. */
export function briefOf(
  state: State,
  sessionId: string,
  directory: string,
  now: number,
  remarks: readonly string[] = [],
): string {
  const task = state.boundTask(sessionId);
  if (!task) return unboundBrief(state, directory);
  return introduce(state, task, now, 'bound to', [
    ...(state.session(sessionId)?.presence?.inherited ? [INHERITED] : []),
    ...remarks,
  ]);
}
