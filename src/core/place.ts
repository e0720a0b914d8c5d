import type { Draft } from './draft.ts';
import type { Place, Task } from './model.ts';
import { same } from './step.ts';

const MOST_PLACES = 16;
const MOST_TASKS = 3;
const TITLE_LENGTH = 80;

const titled = ({ id, title }: Task) => ({ id, title: title.slice(0, TITLE_LENGTH) });

/** Follows renames, and drops what has been closed or removed. */
function refreshed(draft: Draft, place: Place): Place {
  const follow = (old: Place['tasks'][number]) => {
    if (!draft.changedTasks.has(old.id)) return [old];
    const task = draft.find(old.id);
    return task && task.closedAt === undefined ? [titled(task)] : [];
  };
  return { ...place, folder: place.folder && follow(place.folder)[0], tasks: place.tasks.flatMap(follow) };
}

/** Remembers, for each project directory, the tasks that its sessions were last bound to and their folder. */
export function notePlaces(draft: Draft): void {
  let places = draft.notes.places.map((place) => refreshed(draft, place));
  for (const id of draft.changedSessions) {
    const directory = draft.session(id)?.presence?.directory;
    const task = directory === undefined ? undefined : draft.boundTask(id);
    if (directory === undefined || !task) continue;
    const old = places.find((place) => place.directory === directory);
    const folder = draft.ancestors(task).at(-1);
    const tasks = [titled(task), ...(old?.tasks ?? []).filter((each) => each.id !== task.id && each.id !== folder?.id)];
    const place = { directory, folder: folder ? titled(folder) : old?.folder, tasks: tasks.slice(0, MOST_TASKS) };
    places = [place, ...places.filter((each) => each !== old)].slice(0, MOST_PLACES);
  }
  if (!same(places, draft.notes.places)) draft.set({ places });
}
