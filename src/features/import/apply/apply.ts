import { deepEqual } from '../../../base/equal.ts';
import { grouped } from '../../../base/grouped.ts';
import { DAY, hull } from '../../../base/range.ts';
import { plural } from '../../../base/text/text.ts';
import type { Given, ImportedTask } from '../../../model/records/imports.ts';
import type { Task } from '../../../model/records/task.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { hasTime } from '../../../model/tasks/folder.ts';
import { withSeries } from '../../../model/tasks/repeat.ts';
import type { IncomingTask } from '../incoming.ts';
import type { Source } from '../reading.ts';
import { Tally } from '../tally.ts';
import { moveDateOnlyHours } from './date-only-hours.ts';
import { followMoves, listKeyOf, missingFrom, requireOwnIds, settleMissing } from './earlier-list.ts';
import { givenBy, withDayNotes, withFields } from './fields.ts';
import { followItems, givenItems } from './items.ts';
import { type KnownRecord, recordsOf, rowOf, sourceOf, unrecordedPeriods } from './known-records.ts';
import { countAlike, type Match, matchPeriods, matchRecords } from './match.ts';
import { followNeeds } from './needs.ts';
import { closeOldTasks, hasStatus } from './old-tasks.ts';
import { Targets } from './targets.ts';
import { TaskPlacer } from './task-placer.ts';
import { followClosing } from './three-way.ts';
import { type PendingRecord, TimeChanges } from './time.ts';

const isSameEntry = (entry: ImportedTask, stored: ImportedTask | undefined) =>
  stored !== undefined && (JSON.stringify(entry) === JSON.stringify(stored) || deepEqual(entry, stored));

/** Applies one file's tasks and records to a draft. */
class Import {
  readonly tally = new Tally();
  private readonly placer: TaskPlacer;
  private readonly targets: Targets;
  private readonly origins: ReadonlySet<string>;
  /** The key that this file's rows are stored under. */
  private readonly key: string;
  private readonly known: readonly KnownRecord[];
  /** The known records that this file repeats, changes or drops. */
  private readonly replaced = new Set<KnownRecord>();
  /** For each task of the file: what its source gave last time and gives now, and the task before it was updated. */
  private readonly changes: { task: number; before: Given; theirs: Given; earlier: Task }[] = [];

  constructor(
    private readonly draft: Draft,
    private readonly incoming: readonly IncomingTask[],
    private readonly source: Source,
  ) {
    const kind = sourceOf(incoming[0]?.origin ?? '');
    this.key = incoming[0]?.isListed ? listKeyOf(source) : source.hash;
    this.placer = new TaskPlacer(draft);
    this.targets = new Targets(draft, this.placer);
    this.origins = new Set(incoming.map(({ origin }) => origin));
    this.known = draft.imports().flatMap((entry) => (sourceOf(entry.origin) === kind ? recordsOf(entry) : []));
  }

  private match(): { matches: Match[]; withdrawn: KnownRecord[] } {
    const matches: Match[] = this.incoming.flatMap((task) => task.records.map((record) => ({ task, record })));
    // A task that has left its list, perhaps for an archive, keeps its time.
    const withdrawn = matchRecords(matches, this.known, this.key).filter(
      (each) => !this.incoming[0]?.isListed || this.origins.has(this.currentOrigin(each)),
    );
    for (const each of [...withdrawn, ...matches.flatMap(({ previous }) => previous ?? [])]) this.replaced.add(each);
    const span = hull(matches.flatMap(({ record, previous }) => (previous ? [] : record)));
    if (span)
      matchPeriods(matches, unrecordedPeriods(this.draft, this.placer, { start: span.start, end: span.end + DAY }));
    for (const { previous } of matches) if (previous) this.replaced.add(previous);
    const alike =
      sourceOf(this.incoming[0]?.origin ?? '') === 'timewarrior'
        ? 0
        : countAlike(
            matches,
            this.known.filter((each) => !this.replaced.has(each)),
          );
    if (alike > 0)
      this.source.leftOut.remarks.add(
        `It adds ${plural(alike, 'row')} on days that an earlier import has, with the same task or hours. If that is the same work, undo this.`,
      );
    return { matches, withdrawn };
  }

  private currentOrigin = ({ origin }: KnownRecord) => this.targets.renamed.get(origin) ?? origin;

  /**
   * Whether the time must go to the task that the file names. A period with no import record that is on another task
   * was moved there by hand, and stays, unless that task is gone from the file.
   */
  private changesTask({ task, previous }: Match): boolean {
    if (!previous) return true;
    if (this.currentOrigin(previous) === task.origin || !this.placer.workTask(previous.task)) return false;
    return (
      previous.file !== undefined ||
      (sourceOf(previous.origin) === sourceOf(task.origin) && !this.origins.has(previous.origin))
    );
  }

  /** Creates all tasks before any gets time, because a task that gains a child becomes a folder and can take none. */
  private assignTasks(matches: readonly Match[]): (PendingRecord & Match)[] {
    const { targets, placer } = this;
    const receivers = new Set(matches.filter((match) => this.changesTask(match)).map(({ task }) => task));
    const isFirstSeen = (task: IncomingTask) =>
      (task.isListed || task.records.length === 0) && !targets.entries.has(task.origin);
    for (const task of this.incoming) {
      if (task.isDeleted && isFirstSeen(task)) this.source.leftOut.add('deleted tasks');
      else if (receivers.has(task) || isFirstSeen(task)) targets.ensure(task);
    }
    const ids = new Map([...receivers].map((task) => [task, targets.taskForTime(task).id]));
    return matches.map((match) => {
      const { task, record, previous } = match;
      const from = previous && placer.workTask(previous.task)?.id;
      return { task, record, previous, from, to: this.changesTask(match) ? ids.get(task) : from };
    });
  }

  private importTime(pendingRecords: readonly PendingRecord[], withdrawn: readonly KnownRecord[]): void {
    const changes = new TimeChanges(this.draft, this.source, this.tally);
    const taskOf = (known: KnownRecord) => this.placer.workTask(known.task)?.id;
    for (const known of this.known) if (!this.replaced.has(known)) changes.keep(taskOf(known) ?? 0, known);
    for (const known of withdrawn) {
      const id = taskOf(known);
      if (id !== undefined) changes.remove(id, known);
    }
    for (const pending of pendingRecords) changes.take(pending);
    changes.finish();
  }

  /** The uids of the tasks here that a task waits for at its source. */
  private needsOf({ needs = new Set() }: IncomingTask): string[] | undefined {
    const uids = [...needs].flatMap((origin) => this.targets.existing({ origin })?.uid ?? []);
    this.source.leftOut.add('dependencies on tasks that are not here', needs.size - uids.length);
    return uids.length > 0 ? uids : undefined;
  }

  /** Updates the task's fields and items. Returns its new import entry. */
  private importFields(incoming: IncomingTask, entry: ImportedTask, isWhole: boolean): ImportedTask {
    const { draft, source, targets } = this;
    const before = targets.existing(entry);
    const given = {
      items: givenItems(before?.uid ?? '', incoming.items),
      needs: this.needsOf(incoming),
      ...givenBy(incoming, entry.given, isWhole || Boolean(incoming.isListed), draft.now),
      parent: entry.given.parent,
      folders: entry.given.folders,
    };
    if (!before) return { ...entry, given };
    if (incoming.parent && !targets.entries.has(incoming.parent)) source.leftOut.add('parents that are not here');
    const parent = targets.followPath(incoming, entry);
    const task = withFields(draft.task(entry.task), entry.given, given, source.leftOut);
    if (task.every === before.every) draft.putIfDifferent(task);
    else draft.put(withSeries(draft, task.every && draft.hasChildren(task.id) ? { ...task, every: undefined } : task));
    const checklist = before.items.length === 0 && entry.given.items ? this.placer.workTask(task.id) : undefined;
    followItems(draft, (checklist?.tookOver ? checklist : task).id, entry.given.items, given.items);
    this.changes.push({ task: entry.task, before: entry.given, theirs: given, earlier: before });
    const folders = incoming.omits?.includes('parent') ? (given.folders ?? []) : targets.foldersOf(incoming);
    return { ...entry, given: { ...given, parent, folders } };
  }

  /** Closing comes after every task is in its place, and children first, because a folder closes after its tasks. */
  private followStatusAndNeeds(): void {
    const { draft, source, changes } = this;
    for (const { task, before, theirs } of changes.toReversed())
      followClosing(draft, task, before, theirs, source.leftOut);
    followNeeds(
      draft,
      changes.map(({ task, before, theirs }) => ({ task, before: before.needs ?? [], theirs: theirs.needs ?? [] })),
      source.leftOut,
    );
    for (const { task, earlier } of changes)
      if (draft.base.find(task) && !deepEqual(earlier, draft.task(task))) this.tally.updated++;
  }

  /** The closing is remembered as the source's, so that newer time reopens the task. */
  private closeOldTasks(): void {
    const { draft, targets } = this;
    const closed = closeOldTasks(
      draft,
      new Set(this.incoming.filter(hasStatus).map((task) => targets.existing(task)?.id)),
    );
    const closings = new Map(closed.map(({ id, closedAt }) => [id, closedAt]));
    this.tally.old = closed.filter(hasTime).length;
    for (const [origin, entry] of targets.entries)
      if (closings.has(entry.task))
        targets.entries.set(origin, { ...entry, given: { ...entry.given, closedAt: closings.get(entry.task) } });
  }

  /** Updates each task's fields and notes, and stores what the file gave it for the next import to compare with. */
  private record(pendingRecords: readonly (PendingRecord & Match)[]): void {
    const { draft, source, targets } = this;
    const before = grouped(this.known, this.currentOrigin);
    const arrived = grouped(pendingRecords, ({ task }) => task.origin);
    const tasks = new Map(this.incoming.map((task) => [task.origin, task]));
    const emptied = [...this.replaced].filter(
      ({ origin }) => sourceOf(origin) === sourceOf(this.incoming[0]?.origin ?? ''),
    );
    const entries: ImportedTask[] = [];
    const forgotten = [...targets.renamed.keys()];
    for (const origin of new Set([...tasks.keys(), ...emptied.map(this.currentOrigin)])) {
      const [incoming, own = []] = [tasks.get(origin), arrived.get(origin)];
      const entry =
        targets.entries.get(origin) ?? (own.length > 0 ? { origin, task: 0, given: {}, files: {} } : undefined);
      if (!entry) continue;
      const others = (before.get(origin) ?? []).filter((known) => !this.replaced.has(known));
      const taken = own.filter(({ previous, isRefused }) => previous || !isRefused);
      const fresh = taken.map(({ record, previous, isRefused }) => (isRefused && previous) || record);
      const rows = new Map(
        [...grouped(others, ({ file }) => file)].map(([file, list]) => [
          file,
          list.map((each) => rowOf(each, each.placed)),
        ]),
      );
      const file = this.key;
      if (fresh.length > 0 || incoming?.isListed)
        rows.set(file, (rows.get(file) ?? []).concat(fresh.map((each, index) => rowOf(each, taken[index]?.placed))));
      const files = Object.fromEntries(rows);
      const workTask = this.placer.workTask(entry.task);
      if (workTask)
        draft.putIfDifferent(withDayNotes(workTask, before.get(origin) ?? [], [...others, ...fresh], source.leftOut));
      if (incoming) entries.push({ ...this.importFields(incoming, entry, others.length === 0), files });
      else if (others.length === 0 && targets.removeIfEmpty(entry)) forgotten.push(origin);
      else entries.push({ ...entry, files });
    }
    const stored = new Map(draft.imports().map((entry) => [entry.origin, entry]));
    const changed = entries.filter((entry) => !isSameEntry(entry, stored.get(entry.origin)));
    draft.putImports(changed, forgotten);
  }

  run(): void {
    const { draft, targets, source } = this;
    const listed = this.incoming.filter(({ isListed }) => isListed);
    requireOwnIds(targets, listed, source);
    const missing = missingFrom(draft, listed, source);
    followMoves(targets, listed, missing);
    const { matches, withdrawn } = this.match();
    targets.followRenames(this.incoming, matches);
    const pendingRecords = this.assignTasks(matches);
    this.importTime(pendingRecords, withdrawn);
    this.closeOldTasks();
    this.record(pendingRecords);
    this.placer.finish(source.leftOut);
    this.followStatusAndNeeds();
    draft.putImports([], settleMissing(draft, targets, missing, source));
  }
}

/** Brings in what is new, and what has changed at the source since the last import. Edits made here stay. */
export function applyIncoming(draft: Draft, incoming: readonly IncomingTask[], source: Source): Tally {
  moveDateOnlyHours(draft, incoming);
  const each = new Import(draft, incoming, source);
  each.run();
  return each.tally;
}
