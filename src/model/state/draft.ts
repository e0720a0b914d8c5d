import { deepEqual } from '../../base/equal.ts';
import type { Range } from '../../base/range.ts';
import { withoutSharedPast } from '../clock/periods.ts';
import { type Cost, mergedCosts } from '../records/cost.ts';
import type { Head, IdSource } from '../records/head.ts';
import type { ImportedTask } from '../records/imports.ts';
import type { Invoice } from '../records/invoice.ts';
import type { Session } from '../records/session.ts';
import { LOCAL } from '../records/session.ts';
import type { NextIds } from '../records/shapes.ts';
import type { Task } from '../records/task.ts';
import type { Beat, Unassigned } from '../records/time.ts';
import { mergedInvoices, State } from './state.ts';

/** A change in progress. Operations write to the draft, and the state that it started from is never touched. */
export class Draft extends State implements IdSource {
  readonly changedTasks = new Set<number>();
  readonly changedSessions = new Set<string>();
  /** The beats that this change has made. Undoing the change keeps them. */
  readonly beats: Beat[] = [];

  /** The ranges in which agents are now known to have worked, by session. */
  readonly worked = new Map<string, Range>();
  /** The tasks whose only change is that an expired clock was stopped. Time did that, so undo leaves them alone. */
  readonly lapsed = new Set<Task>();
  /** The projects that this change assigns to a folder, each with the id of a task in that folder. */
  readonly claims = new Map<string, number>();

  /** The person has confirmed a change that would otherwise be refused as a likely mistake. */
  isForced = false;

  /** What undo calls the change, such as `closing 3 "Login"`. Each operation sets it, so the last one wins. */
  label?: string;

  constructor(
    readonly base: State,
    readonly now: number,
    /** The session that makes the change. It may differ from the session that the change acts on. */
    readonly actor: string,
    /** Called during long work, so that the writer can show that it is still alive. */
    private readonly onProgress: () => void = () => {},
    /** The agent whose shell ran the command, even if the command names another session. */
    readonly shell?: string,
  ) {
    super(base.head, base.archive);
  }

  /** Who is really making the change: the person, or an agent. */
  get author(): string {
    return this.actor === LOCAL ? (this.shell ?? LOCAL) : this.actor;
  }

  get changed(): boolean {
    return this.current !== this.base.head || this.changedTasks.size + this.changedSessions.size > 0;
  }

  /** The revision that the change will have. */
  get rev(): number {
    return this.base.head.rev + 1;
  }

  override get head(): Head {
    return {
      ...this.current,
      rev: this.rev,
      sessions: this.sessions(),
      tasks: [...this.headTasks.values()],
      deleted: [...this.headDeleted.values()],
    };
  }

  /** A copy on which to try changes. */
  fork(): Draft {
    return new Draft(new State(this.head, this.archive), this.now, this.actor, this.onProgress, this.shell);
  }

  /** The tasks that were added or changed, in their current state. */
  *changes(): Iterable<Task> {
    for (const id of this.changedTasks) {
      const task = this.headTasks.get(id);
      if (task) yield task;
      this.onProgress();
    }
  }

  set(fields: Partial<Omit<Head, 'rev' | 'sessions' | 'tasks' | 'deleted'>>): void {
    this.current = { ...this.current, ...fields };
  }

  nextId(kind: keyof NextIds | 'absence'): number {
    if (kind === 'absence') {
      const id = this.absenceId ?? this.nextId('gap');
      this.set({ absenceId: undefined });
      return id;
    }
    const next = { ...this.current.next };
    this.current = { ...this.current, next };
    return next[kind]++;
  }

  put(task: Task): Task {
    if (this.headTasks.get(task.id) === task) return task;
    const stamped = { ...task, rev: this.rev };
    this.headTasks.set(task.id, stamped);
    this.headDeleted.delete(task.id);
    this.changedTasks.add(task.id);
    this.onProgress();
    return stamped;
  }

  /** Like `put`, but a task that ends up unchanged keeps its revision. */
  putIfDifferent(task: Task): void {
    const old = this.base.find(task.id);
    if (!old || !deepEqual(...withoutSharedPast(old, task))) this.put(task);
    else if (this.changedTasks.delete(task.id)) this.headTasks.set(task.id, old);
  }

  remove(id: number): void {
    this.headTasks.delete(id);
    this.headDeleted.set(id, { id, rev: this.rev });
    this.changedTasks.add(id);
  }

  putUnassigned(stretch: Unassigned): void {
    const index = this.unassigned.findIndex(({ id }) => id === stretch.id);
    if (this.unassigned[index] !== stretch)
      this.set({ unassigned: index < 0 ? [...this.unassigned, stretch] : this.unassigned.with(index, stretch) });
  }

  putInvoice(invoice: Invoice): Invoice {
    const stamped = { ...invoice, rev: this.rev };
    this.set({
      invoices: mergedInvoices(this.current.invoices ?? [], [stamped]),
      // Never 0, which means that there is no invoice.
      billedUntil: Math.max(this.billedUntil, invoice.days.at(-1)?.end ?? 1),
    });
    return stamped;
  }

  /** Replaces the entries with the same origins, and drops those whose origins are `forgotten`. */
  putImports(entries: readonly ImportedTask[], forgotten: readonly string[] = []): void {
    const replaced = new Set([...forgotten, ...entries.map(({ origin }) => origin)]);
    if (replaced.size > 0)
      this.set({ imports: [...this.imports().filter(({ origin }) => !replaced.has(origin)), ...entries] });
  }

  putCosts(costs: readonly Cost[]): void {
    const stamped = costs.map((cost) => ({ ...cost, rev: this.rev }));
    if (costs.length > 0) this.set({ costs: mergedCosts(this.current.costs ?? [], stamped) });
  }

  /** Creates the session if it is new. */
  updateSession(id: string, fields: Partial<Session>): Session {
    const known = this.session(id);
    const session = { id, task: null, ...known, seen: Math.max(this.now, known?.seen ?? 0), ...fields };
    this.headSessions.set(id, session);
    this.changedSessions.add(id);
    this.keepInHead(session.task);
    return session;
  }

  forgetSession(id: string): void {
    this.headSessions.delete(id);
  }

  /** Hooks read only the head, so a bound task and its folders are copied there, unchanged. */
  keepInHead(id: number | null): void {
    const task = id === null ? undefined : this.find(id);
    if (task) for (const each of [...this.ancestors(task), task]) this.headTasks.set(each.id, each);
  }
}
