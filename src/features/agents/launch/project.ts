import fs from 'node:fs';
import { bestEffort } from '../../../base/system/errors.ts';
import { projectOf } from '../../../model/records/session.ts';
import type { Task } from '../../../model/records/task.ts';
import type { State } from '../../../model/state/state.ts';

/** The first of these that is a directory on this machine. */
export const firstDirectory = (candidates: readonly (string | undefined)[]): string | undefined =>
  candidates.find((each) => each !== undefined && bestEffort(() => fs.statSync(each).isDirectory()));

/** The project that a task was last worked on in, or else its folder, from the innermost outward. */
export function projectFor(state: State, task: Task): string | undefined {
  const places = state.notes.places.map(({ directory, last, tasks }) => {
    const worked = [last, ...tasks.map(({ id }) => id)].flatMap((id) => state.find(id ?? 0) ?? []);
    return { directory, ids: worked.flatMap((each) => [each, ...state.ancestors(each)]).map(({ id }) => id) };
  });
  const placesOf = ({ id }: Task) => places.filter(({ ids }) => ids.includes(id)).map(({ directory }) => directory);
  // A project remembers only its last few tasks, and the task's conversations may know of an earlier one.
  const conversations = state.sessionsOn(task.id).toSorted((a, b) => b.seen - a.seen);
  return firstDirectory([
    ...placesOf(task),
    ...conversations.map(({ presence }) => projectOf(presence)),
    ...state.ancestors(task).toReversed().flatMap(placesOf),
  ]);
}
