import { deepEqual } from '../equal.ts';
import type { Project, Task } from '../model.ts';
import type { Draft } from '../state/draft.ts';
import type { State } from '../state/state.ts';
import { openWorkingTask, topFolderOf } from '../tasks/folder.ts';

/** Only the latest keep their titles, because every hook reads them all. */
const MOST_PROJECTS = 100;
const MOST_TITLED = 16;
const MOST_TASKS = 3;
const TITLE_LENGTH = 80;

const titled = ({ id, title }: Task) => ({ id, title: title.slice(0, TITLE_LENGTH) });

export const projectAt = (state: State, directory: string | undefined): Project | undefined =>
  state.notes.places.find((record) => record.directory === directory);

const lastIn = (record: Project) => record.last ?? record.tasks[0]?.id ?? record.folder?.id;

/** Undefined if the task last worked on there has been removed. */
function lookUpTop(state: State, record: Project): number | null | undefined {
  const task = state.find(lastIn(record) ?? 0);
  return task && (topFolderOf(state, task) ?? (state.children(task).length > 0 ? task.id : null));
}

/** A project is foreign to a task when it was last worked on under another top-level folder. */
export function isForeign(state: State, project: string | undefined, task: Pick<Task, 'id' | 'parent'>): boolean {
  const record = projectAt(state, project);
  const top = record && (record.top === undefined ? lookUpTop(state, record) : record.top);
  return top !== undefined && top !== topFolderOf(state, task);
}

/** The open task that was last worked on in a project. */
export function lastTaskIn(state: State, project: string | undefined): Task | undefined {
  const record = projectAt(state, project);
  const ids = record ? [record.last, ...record.tasks.map(({ id }) => id)] : [];
  return ids.map((id) => openWorkingTask(state, id)).find(Boolean);
}

/** Follows renames and moves, and drops what has been closed or removed. */
function refreshed(draft: Draft, record: Project, hasTreeChanged: boolean): Project {
  const follow = (old: Project['tasks'][number]) => {
    if (!draft.changedTasks.has(old.id)) return [old];
    const task = draft.find(old.id);
    return task && task.closedAt === undefined ? [titled(task)] : [];
  };
  return {
    ...record,
    top: hasTreeChanged
      ? (lookUpTop(draft, record) ?? (draft.find(lastIn(record) ?? 0) ? null : record.top))
      : record.top,
    folder: record.folder && follow(record.folder)[0],
    tasks: record.tasks.flatMap(follow),
  };
}

/** The project and task of a conversation that this change has bound, or brought a beat from. */
function workOf(draft: Draft, id: string): { directory: string; task: Task } | undefined {
  const [before, after] = [draft.base.session(id), draft.session(id)];
  const directory = after?.presence?.directory;
  const task = directory === undefined ? undefined : draft.boundTask(id);
  if (directory === undefined || !task) return undefined;
  const isWork = before?.task !== after?.task || before?.lastBeat !== after?.lastBeat || !projectAt(draft, directory);
  return isWork ? { directory, task } : undefined;
}

/** Remembers, for each project directory, the tasks that its conversations were last bound to and their folder. */
export function noteProjects(draft: Draft): void {
  const hasTreeChanged = [...draft.changedTasks].some((id) => {
    const [before, after] = [draft.base.find(id), draft.find(id)];
    return before && after ? before.parent !== after.parent : (before ?? after)?.tookOver;
  });
  let places = draft.notes.places.map((record) => refreshed(draft, record, hasTreeChanged));
  for (const { directory, task } of [...draft.changedSessions].flatMap((id) => workOf(draft, id) ?? [])) {
    const old = places.find((record) => record.directory === directory);
    const folder = draft.ancestors(task).at(-1);
    const tasks = [titled(task), ...(old?.tasks ?? []).filter((each) => each.id !== task.id && each.id !== folder?.id)];
    const record = {
      directory,
      last: task.id,
      top: topFolderOf(draft, task),
      folder: folder ? titled(folder) : old?.folder,
      tasks: tasks.slice(0, MOST_TASKS),
    };
    places = [record, ...places.filter((each) => each !== old)]
      .slice(0, MOST_PROJECTS)
      .map((each, rank) => (rank < MOST_TITLED ? each : { ...each, last: lastIn(each), folder: undefined, tasks: [] }));
  }
  if (!deepEqual(places, draft.notes.places)) draft.set({ places });
}
