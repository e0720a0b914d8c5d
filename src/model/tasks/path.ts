import type { Task } from '../records/task.ts';
import type { Draft } from '../state/draft.ts';
import { addTask } from './task.ts';

/** "acme / api" and "acme › api" name two levels; "CI/CD" is one title. */
export const splitPath = (text: string): string[] =>
  text
    .split(/(?:^|\s)[/›>](?:\s|$)/)
    .map((title) => title.trim())
    .filter(Boolean);

const keyOf = (parent: number | null, title: string) => `${parent} ${title.normalize().toLowerCase()}`;

/** Finds tasks by their titles, ignoring case, and adds those that are missing. */
export class Paths {
  private readonly ids = new Map<string, number>();

  private hasClosed = false;

  constructor(private readonly draft: Draft) {
    for (const task of draft.openTasks().reverse()) this.note(task);
  }

  /**
   * Among tasks with one title, an open one wins, and then the lowest id. So closed tasks are read only after a miss.
   */
  private loadClosed(): void {
    this.hasClosed = true;
    for (const task of this.draft.tasks()) if (!this.ids.has(keyOf(task.parent, task.title))) this.note(task);
  }

  note(task: Task): void {
    this.ids.set(keyOf(task.parent, task.title), task.id);
  }

  find(parent: number | null, title: string): number | undefined {
    if (!this.hasClosed && !this.ids.has(keyOf(parent, title))) this.loadClosed();
    return this.ids.get(keyOf(parent, title));
  }

  /** `parent` must be open. */
  add(parent: number | null, title: string): Task {
    const { task, workChild } = addTask(this.draft, { title, parent });
    if (workChild) this.note(workChild);
    this.note(task);
    return task;
  }

  /** Finds or adds each task on a path, and returns the last one's id. The empty path gives `from`. */
  ensure(titles: readonly string[], from: number | null = null): number | null {
    return titles.reduce((parent, title) => this.find(parent, title) ?? this.add(parent, title).id, from);
  }
}
