import { deepEqual } from '../../../base/equal.ts';
import { addTo } from '../../../base/grouped.ts';
import type { ImportedTask } from '../../../model/records/imports.ts';
import type { Task } from '../../../model/records/task.ts';
import { derivedUid } from '../../../model/records/uid.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { hasTime } from '../../../model/tasks/folder.ts';
import { moveTask } from '../../../model/tasks/task.ts';
import { type IncomingTask, scopeOf } from '../incoming.ts';
import { recordsOf } from './known-records.ts';
import type { Match } from './match.ts';
import { hasStatus } from './old-tasks.ts';
import type { TaskPlacer } from './task-placer.ts';

/**
 * The entry for a task that has an origin but no import record. A Timewarrior origin shows the task's original title.
 */
function entryOf({ origin = '', id, title }: Task): ImportedTask {
  const isAsMade = origin === `timewarrior ${JSON.stringify(title === 'Untagged' ? [] : title.split(', '))}`;
  return { origin, task: id, made: isAsMade || undefined, given: isAsMade ? { title, parent: null } : {}, files: {} };
}

/** The key of a folder's path. It includes the task in which the path begins. */
const folderKey = (origin: string, titles: readonly string[]) => scopeOf(origin) + JSON.stringify(titles).toLowerCase();

/** Maps each task of a source to a task in this store. */
export class Targets {
  readonly entries = new Map<string, ImportedTask>();
  /** From old origin to new, for tasks that were renamed or retagged at the source. */
  readonly renamed = new Map<string, string>();
  private readonly uids = new Set<string>();
  private folders?: Map<string, number>;

  constructor(
    private readonly draft: Draft,
    private readonly placer: TaskPlacer,
  ) {
    for (const task of draft.tasks()) {
      this.uids.add(task.uid);
      if (task.origin) this.entries.set(task.origin, entryOf(task));
    }
    for (const entry of draft.imports()) this.entries.set(entry.origin, entry);
  }

  /** The task that it was imported as, if that still exists. */
  existing({ origin }: Pick<IncomingTask, 'origin'>): Task | undefined {
    return this.draft.find(this.entries.get(origin)?.task ?? 0);
  }

  private parentOf({ parent }: IncomingTask): number | undefined {
    return parent === undefined ? undefined : this.existing({ origin: parent })?.id;
  }

  /** What places a task at its source. A change to it means that the task was moved there. */
  foldersOf(incoming: IncomingTask): readonly string[] {
    return incoming.parent && this.parentOf(incoming) ? [incoming.parent] : incoming.path.slice(0, -1);
  }

  private atPath(incoming: IncomingTask): number | null | undefined {
    const { path, under } = incoming;
    const parent = this.parentOf(incoming);
    if (parent) return this.placer.find(parent, path.at(-1) ?? '');
    return path.reduce<number | null | undefined>(
      (at, title) => (at === undefined ? at : this.placer.find(at, title)),
      under ?? null,
    );
  }

  /** If all of a task's records have gone to one new task, it was renamed at the source. It keeps its id and fields. */
  followRenames(incoming: readonly IncomingTask[], matches: readonly Match[]): void {
    const given = new Set(incoming.map(({ origin }) => origin));
    const moves = new Map<string, IncomingTask[]>();
    for (const { task, previous } of matches)
      if (previous && !given.has(previous.origin)) addTo(moves, previous.origin, task);
    for (const [origin, tasks] of moves) {
      const [entry, to] = [this.entries.get(origin), tasks[0] as IncomingTask];
      const own = this.placer.workTask(entry?.task ?? 0);
      if (
        this.renamed.has(origin) ||
        !entry?.made ||
        !own ||
        this.existing(to) ||
        (to.joinsByPath && this.atPath(to) !== undefined)
      )
        continue;
      if (to.path.some((_, depth) => this.atPath({ ...to, path: to.path.slice(0, depth) }) === entry.task)) continue;
      if (tasks.some((each) => each !== to) || tasks.length < (recordsOf(entry).length || own.periods.length)) continue;
      this.rename(entry, to.origin);
    }
  }

  rename(entry: ImportedTask, origin: string): void {
    this.renamed.set(entry.origin, origin);
    this.entries.delete(entry.origin);
    this.entries.set(origin, { ...entry, origin });
    for (const own of [this.draft.find(entry.task), this.placer.workTask(entry.task)])
      if (own?.origin === entry.origin) this.draft.put({ ...own, origin });
  }

  /** The folders that earlier imports used, by path. They may have been renamed or moved since. */
  private earlierFolders(): Map<string, number> {
    const folders = new Map<string, number>();
    for (const { origin, task, made, given } of this.draft.base.imports()) {
      const [own, titles = []] = [this.draft.base.find(task), given.folders];
      const ancestors = own && made && own.parent === given.parent ? this.draft.base.ancestors(own) : [];
      for (const [up, { id }] of ancestors.reverse().slice(0, titles.length).entries())
        folders.set(folderKey(origin, titles.slice(0, titles.length - up)), id);
    }
    return folders;
  }

  private folderFor(incoming: IncomingTask): number | null {
    const { draft, placer } = this;
    const { origin, path, under } = incoming;
    const own = this.parentOf(incoming);
    if (own) return own;
    const earlier = (depth: number) => {
      this.folders ??= this.earlierFolders();
      return draft.find(this.folders.get(folderKey(origin, path.slice(0, depth + 1))) ?? 0)?.id;
    };
    return path
      .slice(0, -1)
      .reduce<number | null>(
        (parent, title, depth) => placer.find(parent, title) ?? earlier(depth) ?? placer.add(parent, title).id,
        under ?? null,
      );
  }

  /** The task here that has its path. A list's entry joins neither another entry nor, if it is open, a closed task. */
  private joinable(incoming: IncomingTask): number | null | undefined {
    const id = incoming.joinsByPath ? this.atPath(incoming) : undefined;
    if (!id || !incoming.isListed) return id;
    const { origin = '', tookOver, closedAt } = this.draft.task(id);
    const isOtherEntry = !tookOver && scopeOf(origin) === scopeOf(incoming.origin);
    const isPast = closedAt !== undefined && hasStatus(incoming) && incoming.fields.closedAt === undefined;
    return isOtherEntry || isPast ? undefined : id;
  }

  /** Finds the task, or else creates it. */
  ensure(incoming: IncomingTask): Task {
    const { origin, path, created, records, fields } = incoming;
    const known = this.existing(incoming);
    if (known) return known;
    const found = this.joinable(incoming);
    const task = found ? this.draft.task(found) : this.placer.add(this.folderFor(incoming), path.at(-1) ?? '');
    // Keep the records of a task that was removed here, so that its time does not come back.
    const files = this.entries.get(origin)?.files ?? {};
    const given = found ? {} : { title: task.title, parent: task.parent, closedAt: fields.closedAt };
    this.entries.set(origin, { origin, task: task.id, made: !found || undefined, given, files });
    if (found) return this.draft.put(task.origin ? task : { ...task, origin });
    return this.draft.put({
      ...task,
      // A uid derived from the origin lets two machines that import one file create the same tasks.
      uid: this.uids.has(derivedUid(origin)) ? task.uid : derivedUid(origin),
      origin,
      created: created ?? records[0]?.start ?? task.created,
      closedAt: fields.closedAt,
    });
  }

  /** The task that takes the records' time. For a folder this is a child, to which the origin then points. */
  taskForTime(incoming: IncomingTask): Task {
    const { origin, path } = incoming;
    const own = this.ensure(incoming);
    const task = this.placer.ensureWorkTask(own.id, path.at(-1));
    if (task.id === own.id || task.tookOver) return task;
    this.entries.set(origin, { origin, task: task.id, given: {}, files: this.entries.get(origin)?.files ?? {} });
    if (own.origin === origin) this.draft.put({ ...this.draft.task(own.id), origin: undefined });
    return this.draft.put({ ...task, origin: task.origin ?? origin });
  }

  /** Gives a task that the import created its source's new title and folder, unless those were changed here. */
  followPath(incoming: IncomingTask, { task: id, made, given }: ImportedTask): number | null | undefined {
    const { draft, placer } = this;
    if (!made) return undefined;
    const title = incoming.path.at(-1) ?? '';
    if (given.title !== title && draft.task(id).title === given.title)
      placer.note(draft.put({ ...draft.task(id), title }));
    const folders = this.foldersOf(incoming);
    if (incoming.omits?.includes('parent')) return given.parent;
    if (draft.task(id).parent !== given.parent || deepEqual(folders, given.folders ?? folders)) return given.parent;
    const parent = this.folderFor(incoming);
    if (parent && [...draft.ancestors(draft.task(parent)), { id: parent }].some((each) => each.id === id))
      return given.parent;
    placer.open(parent);
    placer.note(moveTask(draft, id, parent).task);
    return parent;
  }

  /** Removes a task that the import created, if its records have all gone elsewhere and nothing else is in it. */
  removeIfEmpty({ task: id, made, given }: ImportedTask): boolean {
    const task = this.draft.find(id);
    if (!task || !made || task.title !== given.title || task.note !== given.note) return false;
    const isUsed = hasTime(task) || task.items.length > 0 || task.link || task.terms || task.dayNotes;
    if (isUsed || this.draft.sessionsOn(id).length > 0 || this.draft.hasChildren(id)) return false;
    this.draft.remove(id);
    return true;
  }
}
