import { deepEqual } from '../equal.ts';
import type { Project, Task } from '../model.ts';
import type { Draft } from '../state/draft.ts';
import type { State } from '../state/state.ts';
import { openWorkingTask, topFolderOf } from '../tasks/folder.ts';

/** Every hook reads all the projects, so only the latest `MAX_TITLED` keep their tasks' titles. */
const MAX_PROJECTS = 100;
const MAX_TITLED = 16;
const MAX_TASKS = 3;
const TITLE_LENGTH = 80;

const idAndTitle = ({ id, title }: Task) => ({ id, title: title.slice(0, TITLE_LENGTH) });

export const projectAt = (state: State, directory: string | undefined): Project | undefined =>
  state.notes.places.find((record) => record.directory === directory);

const lastTaskId = (record: Project) => record.last ?? record.tasks[0]?.id ?? record.folder?.id;

/** The top-level folder of a project's last task: null if it is in none, undefined if the task has been removed. */
function topFolderOfProject(state: State, record: Project): number | null | undefined {
  const task = state.find(lastTaskId(record) ?? 0);
  return task && (topFolderOf(state, task) ?? (state.children(task).length > 0 ? task.id : null));
}

/** A project is foreign to a task when it was last worked on under another top-level folder. */
export function isForeign(state: State, project: string | undefined, task: Pick<Task, 'id' | 'parent'>): boolean {
  const record = projectAt(state, project);
  const top = record && (record.top === undefined ? topFolderOfProject(state, record) : record.top);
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
    return task && task.closedAt === undefined ? [idAndTitle(task)] : [];
  };
  return {
    ...record,
    top: hasTreeChanged
      ? (topFolderOfProject(draft, record) ?? (draft.find(lastTaskId(record) ?? 0) ? null : record.top))
      : record.top,
    folder: record.folder && follow(record.folder)[0],
    tasks: record.tasks.flatMap(follow),
  };
}

/** A conversation's project and task, if this write bound it or recorded a beat from it. */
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
    const tasks = [
      idAndTitle(task),
      ...(old?.tasks ?? []).filter((each) => each.id !== task.id && each.id !== folder?.id),
    ];
    const record = {
      directory,
      last: task.id,
      top: topFolderOf(draft, task),
      folder: folder ? idAndTitle(folder) : old?.folder,
      tasks: tasks.slice(0, MAX_TASKS),
    };
    places = [record, ...places.filter((each) => each !== old)]
      .slice(0, MAX_PROJECTS)
      .map((each, rank) =>
        rank < MAX_TITLED ? each : { ...each, last: lastTaskId(each), folder: undefined, tasks: [] },
      );
  }
  if (!deepEqual(places, draft.notes.places)) draft.set({ places });
}
