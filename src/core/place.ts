import type { Draft } from './draft.ts';
import { same } from './equal.ts';
import { openWorkingTask, topFolderOf } from './folder.ts';
import type { Place, Task } from './model.ts';
import type { State } from './state.ts';

/** Only the latest keep their titles, because every hook reads them all. */
const MOST_PLACES = 100;
const MOST_TITLED = 16;
const MOST_TASKS = 3;
const TITLE_LENGTH = 80;

const titled = ({ id, title }: Task) => ({ id, title: title.slice(0, TITLE_LENGTH) });

export const placeAt = (state: State, directory: string | undefined): Place | undefined =>
  state.notes.places.find((place) => place.directory === directory);

const lastIn = (place: Place) => place.last ?? place.tasks[0]?.id ?? place.folder?.id;

/** Undefined if the task last worked on there has been removed. */
function lookUpTop(state: State, place: Place): number | null | undefined {
  const task = state.find(lastIn(place) ?? 0);
  return task && (topFolderOf(state, task) ?? (state.children(task).length > 0 ? task.id : null));
}

/** A project is foreign to a task when it was last worked on under another top-level folder. */
export function isForeign(state: State, project: string | undefined, task: Pick<Task, 'id' | 'parent'>): boolean {
  const place = placeAt(state, project);
  const top = place && (place.top === undefined ? lookUpTop(state, place) : place.top);
  return top !== undefined && top !== topFolderOf(state, task);
}

/** The open task that was last worked on in a project. */
export function lastTaskIn(state: State, project: string | undefined): Task | undefined {
  const place = placeAt(state, project);
  const ids = place ? [place.last, ...place.tasks.map(({ id }) => id)] : [];
  return ids.map((id) => openWorkingTask(state, id)).find(Boolean);
}

/** Follows renames and moves, and drops what has been closed or removed. */
function refreshed(draft: Draft, place: Place, hasTreeChanged: boolean): Place {
  const follow = (old: Place['tasks'][number]) => {
    if (!draft.changedTasks.has(old.id)) return [old];
    const task = draft.find(old.id);
    return task && task.closedAt === undefined ? [titled(task)] : [];
  };
  return {
    ...place,
    top: hasTreeChanged ? (lookUpTop(draft, place) ?? (draft.find(lastIn(place) ?? 0) ? null : place.top)) : place.top,
    folder: place.folder && follow(place.folder)[0],
    tasks: place.tasks.flatMap(follow),
  };
}

/** The project and task of a conversation that this change has bound, or brought a beat from. */
function workOf(draft: Draft, id: string): { directory: string; task: Task } | undefined {
  const [before, after] = [draft.base.session(id), draft.session(id)];
  const directory = after?.presence?.directory;
  const task = directory === undefined ? undefined : draft.boundTask(id);
  if (directory === undefined || !task) return undefined;
  const isWork = before?.task !== after?.task || before?.lastBeat !== after?.lastBeat || !placeAt(draft, directory);
  return isWork ? { directory, task } : undefined;
}

/** Remembers, for each project directory, the tasks that its conversations were last bound to and their folder. */
export function notePlaces(draft: Draft): void {
  const hasTreeChanged = [...draft.changedTasks].some((id) => {
    const [before, after] = [draft.base.find(id), draft.find(id)];
    return before && after ? before.parent !== after.parent : (before ?? after)?.tookOver;
  });
  let places = draft.notes.places.map((place) => refreshed(draft, place, hasTreeChanged));
  for (const { directory, task } of [...draft.changedSessions].flatMap((id) => workOf(draft, id) ?? [])) {
    const old = places.find((place) => place.directory === directory);
    const folder = draft.ancestors(task).at(-1);
    const tasks = [titled(task), ...(old?.tasks ?? []).filter((each) => each.id !== task.id && each.id !== folder?.id)];
    const place = {
      directory,
      last: task.id,
      top: topFolderOf(draft, task),
      folder: folder ? titled(folder) : old?.folder,
      tasks: tasks.slice(0, MOST_TASKS),
    };
    places = [place, ...places.filter((each) => each !== old)]
      .slice(0, MOST_PLACES)
      .map((each, rank) => (rank < MOST_TITLED ? each : { ...each, last: lastIn(each), folder: undefined, tasks: [] }));
  }
  if (!same(places, draft.notes.places)) draft.set({ places });
}
