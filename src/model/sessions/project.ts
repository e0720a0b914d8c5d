import { deepEqual } from '../../base/equal.ts';
import { HOUR } from '../../base/range.ts';
import { LOCAL, type Project, projectOf } from '../records/session.ts';
import type { Task } from '../records/task.ts';
import type { Unassigned } from '../records/time.ts';
import type { Draft } from '../state/draft.ts';
import type { State } from '../state/state.ts';
import { openWorkingTask, topFolderOf, workingTask } from '../tasks/folder.ts';
import { isNotWork, mainProjectOf } from '../time/unassigned.ts';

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

/** The top-level folder that a project belongs to: null if its tasks are in none, undefined if it is not known. */
const homeFolderOf = (state: State, record: Project | undefined) =>
  record && (record.top === undefined ? topFolderOfProject(state, record) : record.top);

/** Whether a project was last worked on under a different top-level folder than the task's. */
export function isForeignProject(
  state: State,
  project: string | undefined,
  task: Pick<Task, 'id' | 'parent'>,
): boolean {
  const home = homeFolderOf(state, projectAt(state, project));
  return home !== undefined && home !== topFolderOf(state, task);
}

/**
 * Whether a message in a project can count as work on a task. An unknown project can, unless the task's top-level
 * folder already has a project.
 */
export function projectFitsTask(state: State, project: string, task: Task): boolean {
  if (isNotWork(state.settings, project)) return false;
  const [home, top] = [homeFolderOf(state, projectAt(state, project)), topFolderOf(state, task)];
  return home === undefined ? top === null || !state.notes.places.some((each) => each.top === top) : home === top;
}

/** Assigns a project to a task's top-level folder when the change finishes, and clears any mark that it is not work. */
export function claimProject(draft: Draft, project: string, { id }: Task): void {
  draft.claims.set(project, id);
  const { settings } = draft;
  const notWork = settings.notWork?.filter((each) => each !== project);
  if (isNotWork(settings, project))
    draft.set({ settings: { ...settings, notWork: notWork?.length ? notWork : undefined } });
}

/** The open task that was last worked on in a project. */
export function lastTaskIn(state: State, project: string | undefined): Task | undefined {
  const record = projectAt(state, project);
  const ids = record ? [record.last, ...record.tasks.map(({ id }) => id)] : [];
  return ids.map((id) => openWorkingTask(state, id)).find(Boolean);
}

/** The likeliest task for unassigned messages: their session's task around that time, or else their project's last. */
export function likelyTaskFor(state: State, messages: Unassigned): Task | undefined {
  const project = mainProjectOf(messages);
  const sender = messages.machine ? undefined : state.session(messages.session);
  const then = sender?.moves?.findLast(({ at }) => at <= messages.start);
  const later = sender?.moves?.find(({ at, task }) => at > messages.start && task !== null);
  const own = [then?.task, later?.task, sender?.task].map((id) => workingTask(state, id)).find(Boolean);
  return own && !isForeignProject(state, project, own) ? own : lastTaskIn(state, project);
}

/** Updates a project's record after renames and moves, and drops the tasks that were closed or removed. */
function refreshedProject(draft: Draft, record: Project, hasTreeChanged: boolean): Project {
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
function workOf(draft: Draft, id: string): [project: string, task: number][] {
  const [before, after] = [draft.base.session(id), draft.session(id)];
  const project = projectOf(after?.presence);
  if (project === undefined || after?.task == null) return [];
  const isWork = before?.task !== after.task || before?.lastBeat !== after.lastBeat || !projectAt(draft, project);
  return isWork ? [[project, after.task]] : [];
}

/** Once a project's messages have followed the person's task for this long, it is assigned to that task's folder. */
const CLAIM_AFTER = HOUR;

/** Updated records for the unknown projects whose beats, in this write, followed the person's task. */
function followedProjects(draft: Draft): Project[] {
  const task = draft.boundTask(LOCAL);
  const top = task ? topFolderOf(draft, task) : null;
  if (!task || top === null) return [];
  return draft.beats.flatMap(({ session, project, at, window }) => {
    const record = projectAt(draft, project);
    const hasFollowed = task.clock?.beats?.some(
      (list) =>
        list.session === session &&
        list.project === project &&
        (list.followed || session === LOCAL) &&
        list.at.includes(at),
    );
    if (project === undefined || !hasFollowed || homeFolderOf(draft, record) !== undefined) return [];
    const { seconds = 0, lastBeat = at } = record?.following?.top === top ? record.following : {};
    const following = {
      top,
      lastBeat: at,
      seconds: seconds + (at - lastBeat <= window ? Math.max(0, at - lastBeat) : 0),
    };
    if (following.seconds >= CLAIM_AFTER) claimProject(draft, project, task);
    return { directory: project, tasks: [], following };
  });
}

function recordOfWork(draft: Draft, directory: string, task: Task, old: Project | undefined): Project {
  const folder = draft.ancestors(task).at(-1);
  const others = (old?.tasks ?? []).filter((each) => each.id !== task.id && each.id !== folder?.id);
  return {
    directory,
    last: task.id,
    top: topFolderOf(draft, task),
    folder: folder ? idAndTitle(folder) : old?.folder,
    tasks: [...(task.closedAt === undefined ? [idAndTitle(task)] : []), ...others].slice(0, MAX_TASKS),
  };
}

/** Remembers, for each project, the tasks that were last worked on there and their folder. */
export function recordProjects(draft: Draft): void {
  const hasTreeChanged = [...draft.changedTasks].some((id) => {
    const [before, after] = [draft.base.find(id), draft.find(id)];
    return before && after ? before.parent !== after.parent : (before ?? after)?.tookOver;
  });
  let places = draft.notes.places.map((record) => refreshedProject(draft, record, hasTreeChanged));
  const putFirst = (record: Project) => {
    places = [record, ...places.filter(({ directory }) => directory !== record.directory)]
      .slice(0, MAX_PROJECTS)
      .map((each, rank) =>
        rank < MAX_TITLED ? each : { ...each, last: lastTaskId(each), folder: undefined, tasks: [] },
      );
  };
  followedProjects(draft).forEach(putFirst);
  for (const [project, id] of [
    ...[...draft.changedSessions].flatMap((session) => workOf(draft, session)),
    ...draft.claims,
  ]) {
    const task = draft.find(id);
    if (task)
      putFirst(
        recordOfWork(
          draft,
          project,
          task,
          places.find(({ directory }) => directory === project),
        ),
      );
  }
  if (!deepEqual(places, draft.notes.places)) draft.set({ places });
}
