import { addTo } from '../../../base/grouped.ts';
import type { Task } from '../../../model/records/task.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { nameOf } from '../../../model/tasks/folder.ts';
import { Paths } from '../../../model/tasks/path.ts';
import { reopenTask } from '../../tasks/close.ts';
import type { LeftOut } from '../reading.ts';

/**
 * Finds and creates the tasks of an import. A closed folder can take new tasks, and is reopened if one of them is open.
 */
export class TaskPlacer extends Paths {
  private readonly reopened = new Map<number, Task>();
  private readonly children = new Map<number | null, number[]>();

  constructor(private readonly store: Draft) {
    super(store);
    for (const { id, parent } of store.tasks()) addTo(this.children, parent, id);
  }

  private childrenOf(id: number): Task[] {
    return (this.children.get(id) ?? [])
      .flatMap((child) => this.store.find(child) ?? [])
      .filter(({ parent }) => parent === id);
  }

  open(id: number | null): void {
    const folder = id === null ? undefined : this.store.task(id);
    if (folder?.closedAt === undefined) return;
    for (const each of [...this.store.ancestors(folder), folder])
      if (each.closedAt !== undefined) this.reopened.set(each.id, each);
    reopenTask(this.store, folder.id);
  }

  override add(parent: number | null, title: string): Task {
    this.open(parent);
    const task = super.add(parent, title);
    // If the parent has just become a folder, the child that took over its work has the next id.
    for (const id of [task.id, task.id + 1]) if (this.store.find(id)) addTo(this.children, parent, id);
    return task;
  }

  /**
   * The task that holds this one's time: itself, or for a folder the child that took over its work or has its title.
   */
  workTask(id: number): Task | undefined {
    const task = this.store.find(id);
    const children = this.childrenOf(id);
    if (!task || children.length === 0) return task;
    const child = children.find(({ tookOver }) => tookOver)?.id ?? this.find(id, task.title);
    return child === undefined ? undefined : this.workTask(child);
  }

  /** Like `workTask`, but creates the child if a folder has none. */
  ensureWorkTask(id: number, title = this.store.task(id).title): Task {
    return this.workTask(id) ?? this.ensureWorkTask(this.find(id, title) ?? this.add(id, title).id);
  }

  /** Closes the reopened folders again, unless they have gained an open task. */
  finish(leftOut: LeftOut): void {
    const { store } = this;
    const deepestFirst = [...this.reopened.values()].sort(
      (a, b) => store.ancestors(b).length - store.ancestors(a).length,
    );
    for (const { id, closedAt, forced } of deepestFirst) {
      const folder = store.task(id);
      if (store.children(folder).some((child) => child.closedAt === undefined))
        leftOut.remarks.add(`${nameOf(folder)} was closed, and is open again for its new tasks.`);
      else store.put({ ...folder, closedAt, forced });
    }
  }
}
