import { Refusal } from '../../base/errors/refusal.ts';
import type { Range } from '../../base/range.ts';
import { overlaps } from '../../base/range.ts';
import { spanOfUnassigned } from '../clock/clock.ts';
import { allPeriods, hasPeriods } from '../clock/periods.ts';
import { type Cost, mergedCosts } from '../records/cost.ts';
import type { Head, Settings, Tombstone } from '../records/head.ts';
import type { ImportedTask } from '../records/imports.ts';
import type { Invoice } from '../records/invoice.ts';
import type { Session } from '../records/session.ts';
import { LOCAL } from '../records/session.ts';
import type { Task } from '../records/task.ts';
import { hasClock } from '../records/task.ts';
import type { Clock, Unassigned } from '../records/time.ts';
import type { Archive, Segment, SegmentSummary, SessionQuery } from './archive.ts';
import { activeRangeOf, hasTaskId } from './archive.ts';

export type Part = 'items' | 'periods' | 'gaps';

const byId = (a: { id: number }, b: { id: number }) => a.id - b.id;

/** Merges two lists of invoices. Where both have a number, the invoice in `changed` wins. */
export const mergedInvoices = (issued: readonly Invoice[], changed: readonly Invoice[] = []): Invoice[] =>
  [...new Map([...issued, ...changed].map((invoice) => [invoice.number, invoice])).values()].sort(byId);

/** The store at one revision: the head laid over the archive. The archive is read only when the head is not enough. */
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

  /** The head's small lists. A draft can return these without assembling the whole head. */
  get notes(): Pick<Head, 'work' | 'places' | 'clients'> {
    return this.current;
  }

  /** The unassigned time in the head: the last week's, and any that has changed since the last compaction. */
  get unassigned(): Head['unassigned'] {
    return this.current.unassigned;
  }

  /** The stretches of messages with no task that touch a range. */
  unassignedDuring(range: Range): Unassigned[] {
    const { archive, unassigned } = this;
    const archived = range.start < archive.unassignedEnd ? archive.unassigned() : [];
    const inHead = new Set(unassigned.map(({ id }) => id));
    return [...archived.filter(({ id }) => !inHead.has(id)), ...unassigned].filter((each) =>
      overlaps(spanOfUnassigned(each), range),
    );
  }

  get absenceId(): Head['absenceId'] {
    return this.current.absenceId;
  }

  get summed(): Head['summed'] {
    return this.current.summed;
  }

  /** No invoice has time after this instant. It is 0 if there never was one. */
  get billedUntil(): number {
    return this.current.billedUntil ?? 0;
  }

  /** All invoices, in the order in which they were issued. */
  invoices(): Invoice[] {
    return mergedInvoices(this.archive.invoices(), this.current.invoices);
  }

  imports(): readonly ImportedTask[] {
    return this.current.imports ?? this.archive.imports();
  }

  costs(): readonly Cost[] {
    const { costs } = this.current;
    return costs ? mergedCosts(this.archive.costs(), costs) : this.archive.costs();
  }

  /** Whether the head has this task or its tombstone, and so overrides the archive. */
  inHead(id: number): boolean {
    return this.headTasks.has(id) || this.headDeleted.has(id);
  }

  /** The tasks that pass a test, sorted by id. Only the segments that pass `mayHold` are read. */
  select(test: (task: Task) => boolean, mayHold: (summary: SegmentSummary) => boolean): Task[] {
    return this.selectIn(
      test,
      this.archive.segments().filter(({ summary }) => mayHold(summary)),
    );
  }

  /** Like `select`, but only among open tasks, and without reading any closed ones. */
  selectOpen(test: (task: Task) => boolean, mayHold: (summary: SegmentSummary) => boolean): Task[] {
    const segments = this.archive.openSegments().filter(({ summary }) => mayHold(summary));
    return this.selectIn((task) => task.closedAt === undefined && test(task), segments);
  }

  private selectIn(test: (task: Task) => boolean, segments: readonly Segment[]): Task[] {
    const found: Task[] = [];
    for (const segment of segments) {
      for (const task of segment.tasks()) if (test(task) && !this.inHead(task.id)) found.push(task);
    }
    for (const task of this.headTasks.values()) if (test(task)) found.push(task);
    return found.sort(byId);
  }

  /** Any one task that passes a test. It stops at the first match, and tries open segments first, then the newest. */
  private first(test: (task: Task) => boolean, mayHold: (summary: SegmentSummary) => boolean): Task | undefined {
    const firstIn = (segments: readonly Segment[]) => {
      for (const segment of segments.toReversed()) {
        const found = mayHold(segment.summary) && segment.tasks().find((task) => test(task) && !this.inHead(task.id));
        if (found) return found;
      }
      return undefined;
    };
    return (
      [...this.headTasks.values()].find(test) ??
      firstIn(this.archive.openSegments()) ??
      firstIn(this.archive.segments())
    );
  }

  /** The segment that has a record of a task, whether or not the head has a newer one. */
  segmentOf(id: number): Segment | undefined {
    const hasIt = ({ summary }: Segment) => hasTaskId(summary, id);
    return this.archive.openSegments().find(hasIt) ?? this.archive.segments().findLast(hasIt);
  }

  find(id: number): Task | undefined {
    if (this.inHead(id) || id < 1 || id >= this.current.next.task) return this.headTasks.get(id);
    return this.segmentOf(id)?.find(id);
  }

  task(id: number): Task {
    const task = this.find(id);
    if (!task) throw new Refusal('not-found', `There is no task ${id}.`, { step: 'list-tasks' });
    return task;
  }

  withUid(uid: string): Task | undefined {
    return this.first(
      (task) => task.uid === uid,
      () => true,
    );
  }

  isEmpty(): boolean {
    return (
      this.first(
        () => true,
        () => true,
      ) === undefined
    );
  }

  /** Every task. This reads the whole archive. */
  tasks(): Task[] {
    return this.select(
      () => true,
      () => true,
    );
  }

  openTasks(): Task[] {
    return this.selectOpen(
      () => true,
      () => true,
    );
  }

  private inHeadWhere(test: (task: Task) => boolean): Task[] {
    return this.selectIn(test, []);
  }

  /** The open tasks with a clock on this machine. A task with a clock never leaves the head. */
  clocked(): (Task & { readonly clock: Clock })[] {
    return this.inHeadWhere(({ clock, closedAt }) => clock !== null && closedAt === undefined) as (Task & {
      clock: Clock;
    })[];
  }

  /** The tasks, closed ones too, on which another machine has a clock. */
  clockedElsewhere(): Task[] {
    return this.inHeadWhere(({ elsewhere }) => elsewhere !== undefined);
  }

  /** The tasks with a gap or a night, and those with a clock, which may be silent. */
  tasksWithGaps(): Task[] {
    return this.select(
      ({ gaps, clock }) => gaps.length > 0 || clock !== null,
      ({ gaps }) => gaps > 0,
    );
  }

  /** The tasks with time or a gap in a range, and possibly others too. */
  tasksDuring(range: Range): Task[] {
    const isInRange = (time: Range | null) => time !== null && overlaps(time, range);
    const test = (task: Task) => hasClock(task) || isInRange(activeRangeOf(task));
    return range.start < this.archive.timeEnd
      ? this.select(test, ({ time }) => isInRange(time))
      : this.inHeadWhere(test);
  }

  /** Like `tasksDuring`, but quicker: archived tasks have only their names and positions, and more may be included. */
  namesDuring(range: Range): Task[] {
    const segments = range.start < this.archive.timeEnd ? this.archive.segments() : [];
    const found: Task[] = [];
    for (const segment of segments.filter(({ summary }) => summary.time && overlaps(summary.time, range)))
      for (const task of segment.names()) if (!this.inHead(task.id)) found.push(task);
    return found.concat([...this.headTasks.values()]);
  }

  children(task: Task): Task[] {
    // A task with time or a session is no folder, so the commonest commands need not read the archive.
    const isLeaf = task.clock || hasPeriods(task) || this.sessions().some((each) => each.task === task.id);
    const isChild = ({ parent }: Task) => parent === task.id;
    return isLeaf
      ? [...this.headTasks.values()].filter(isChild).sort(byId)
      : this.select(isChild, ({ parents }) => parents.includes(task.id));
  }

  hasChildren(id: number): boolean {
    return (
      this.first(
        ({ parent }) => parent === id,
        ({ parents }) => parents.includes(id),
      ) !== undefined
    );
  }

  ownerOf(part: Part, partId: number): Task | undefined {
    const has = (list: readonly { id: number }[]) => list.some(({ id }) => id === partId);
    const ownerBy = (listOf: (task: Task) => readonly { id: number }[]) =>
      this.first(
        (task) => has(listOf(task)),
        () => true,
      );
    // Most periods that are asked for are recent, so look there before reading any task's whole history.
    return ownerBy((task) => task[part]) ?? (part === 'periods' ? ownerBy(allPeriods) : undefined);
  }

  /** The sessions in the head. Others are found by `session` and `sessionsOn`. */
  sessions(): Session[] {
    return [...this.headSessions.values()];
  }

  session(id: string): Session | undefined {
    // The person's own session never leaves the head.
    return (
      this.headSessions.get(id) ??
      (id === LOCAL ? undefined : this.archive.sessions({ id }).find((session) => session.id === id))
    );
  }

  private withArchived(query: SessionQuery): Session[] {
    return [...this.archive.sessions(query).filter(({ id }) => !this.headSessions.has(id)), ...this.sessions()];
  }

  sessionsOn(task: number): Session[] {
    return this.withArchived({ task }).filter((session) => session.task === task);
  }

  /** All sessions of the last week, including those that have moved to the archive. */
  recentSessions(): Session[] {
    return this.withArchived({ recent: true });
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
