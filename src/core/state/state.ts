import type { Head, Session, Settings, Task, Tombstone } from '../model.ts';
import { Refusal } from '../refusal.ts';

export type Part = 'items' | 'periods' | 'gaps';

export type TaskQuery = { id: number } | { parent: number } | { clock: true } | { part: Part; partId: number };
export type SessionQuery = { id: string } | { task: number };

/** Everything that has left the head. A search may return more than was asked for, never less. */
export interface Archive {
  /** The revision at which it was written: nothing in it is newer. */
  readonly rev: number;
  tasks(): readonly Task[];
  deleted(): readonly Tombstone[];
  searchTasks(query: TaskQuery): readonly Task[];
  searchSessions(query: SessionQuery): readonly Session[];
}

const none = () => [];
export const NO_ARCHIVE: Archive = { rev: 0, tasks: none, deleted: none, searchTasks: none, searchSessions: none };

const byId = (a: { id: number }, b: { id: number }) => a.id - b.id;

/** The store at one revision: the head laid over the archive, which is consulted only when it must be. */
export class State {
  protected readonly headTasks: Map<number, Task>;
  protected readonly headDeleted: Map<number, Tombstone>;
  protected readonly headSessions: Map<string, Session>;

  constructor(
    protected current: Head,
    readonly archive: Archive,
  ) {
    this.headTasks = new Map(current.tasks.map((task) => [task.id, task]));
    this.headDeleted = new Map(current.deleted.map((tombstone) => [tombstone.id, tombstone]));
    this.headSessions = new Map(current.sessions.map((session) => [session.id, session]));
  }

  get head(): Head {
    return this.current;
  }

  get settings(): Settings {
    return this.current.settings;
  }

  /** The head's small lists. A draft answers this without assembling the whole head. */
  get notes(): Pick<Head, 'work' | 'places' | 'clients'> {
    return this.current;
  }

  get unassigned(): Head['unassigned'] {
    return this.current.unassigned;
  }

  private inHead(id: number): boolean {
    return this.headTasks.has(id) || this.headDeleted.has(id);
  }

  private matching(archived: readonly Task[], test: (task: Task) => boolean): Task[] {
    const found = archived.filter((task) => test(task) && !this.inHead(task.id));
    for (const task of this.headTasks.values()) if (test(task)) found.push(task);
    return found.sort(byId);
  }

  find(id: number): Task | undefined {
    if (this.inHead(id) || id >= this.current.next.task) return this.headTasks.get(id);
    return this.archive.searchTasks({ id }).find((task) => task.id === id);
  }

  task(id: number): Task {
    const task = this.find(id);
    if (!task) throw new Refusal('not-found', `There is no task ${id}.`, { step: 'list-tasks' });
    return task;
  }

  /** Every task, by id. This reads the whole archive. */
  tasks(): Task[] {
    return this.matching(this.archive.tasks(), () => true);
  }

  children(task: Task): Task[] {
    // A task with work is no folder, which spares the commonest commands a look at the archive.
    const isLeaf = task.clock || task.periods.length > 0 || this.sessions().some((each) => each.task === task.id);
    const archived = isLeaf ? [] : this.archive.searchTasks({ parent: task.id });
    return this.matching(archived, (each) => each.parent === task.id);
  }

  hasChildren(id: number): boolean {
    return this.matching(this.archive.searchTasks({ parent: id }), (each) => each.parent === id).length > 0;
  }

  clocked(): Task[] {
    return this.matching(this.archive.searchTasks({ clock: true }), (task) => task.clock !== null);
  }

  ownerOf(part: Part, partId: number): Task | undefined {
    const owns = (task: Task) => task[part].some((each) => each.id === partId);
    return this.matching([], owns)[0] ?? this.matching(this.archive.searchTasks({ part, partId }), owns)[0];
  }

  /** The recent sessions; older bindings are found by `session` and `sessionsOn`. */
  sessions(): Session[] {
    return [...this.headSessions.values()];
  }

  session(id: string): Session | undefined {
    return this.headSessions.get(id) ?? this.archive.searchSessions({ id }).find((session) => session.id === id);
  }

  sessionsOn(task: number): Session[] {
    const older = this.archive.searchSessions({ task }).filter((session) => !this.headSessions.has(session.id));
    return [...this.sessions(), ...older].filter((session) => session.task === task);
  }

  boundTask(session: string): Task | undefined {
    const id = this.session(session)?.task;
    return id == null ? undefined : this.find(id);
  }

  /** The folders above a task, outermost first. A loop or a missing parent ends the walk. */
  ancestors(task: Pick<Task, 'id' | 'parent'>): Task[] {
    const chain: Task[] = [];
    for (let at = task; at.parent !== null; ) {
      const parent = this.find(at.parent);
      if (!parent || parent.id === task.id || chain.some((each) => each.id === parent.id)) break;
      chain.unshift(parent);
      at = parent;
    }
    return chain;
  }
}
