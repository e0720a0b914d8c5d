import { deepEqual } from '../../../base/equal.ts';
import { grouped } from '../../../base/grouped.ts';
import { DAY, hull } from '../../../base/range.ts';
import { plural } from '../../../base/text/text.ts';
import type { ImportedTask } from '../../../model/records/imports.ts';
import type { Draft } from '../../../model/state/draft.ts';
import type { Source } from '../reading.ts';
import type { IncomingTask } from '../incoming.ts';
import { Tally } from '../tally.ts';
import { moveDateOnlyHours } from './date-only-hours.ts';
import { givenBy, withDayNotes, withFields } from './fields.ts';
import { type KnownRecord, recordsOf, rowOf, sourceOf, unrecordedPeriods } from './known-records.ts';
import { countAlike, type Match, matchPeriods, matchRecords } from './match.ts';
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
  private readonly known: readonly KnownRecord[];
  /** The known records that this file repeats, changes or drops. */
  private readonly replaced = new Set<KnownRecord>();

  constructor(
    private readonly draft: Draft,
    private readonly incoming: readonly IncomingTask[],
    private readonly source: Source,
  ) {
    const kind = sourceOf(incoming[0]?.origin ?? '');
    this.placer = new TaskPlacer(draft);
    this.targets = new Targets(draft, this.placer);
    this.origins = new Set(incoming.map(({ origin }) => origin));
    this.known = draft.imports().flatMap((entry) => (sourceOf(entry.origin) === kind ? recordsOf(entry) : []));
  }

  private match(): { matches: Match[]; withdrawn: KnownRecord[] } {
    const matches: Match[] = this.incoming.flatMap((task) => task.records.map((record) => ({ task, record })));
    const withdrawn = matchRecords(matches, this.known, this.source.hash);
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
    const isFirstSeen = (task: IncomingTask) => task.records.length === 0 && !targets.entries.has(task.origin);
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

  /** Updates the task's fields. Returns its new import entry. */
  private importFields(incoming: IncomingTask, entry: ImportedTask, isWhole: boolean): ImportedTask {
    const { draft, source, targets } = this;
    const before = targets.existing(entry);
    const given = {
      ...givenBy(incoming, entry.given, isWhole),
      parent: entry.given.parent,
      folders: entry.given.folders,
    };
    if (!before) return { ...entry, given };
    const parent = targets.followPath(incoming, entry);
    draft.putIfDifferent(withFields(draft.task(entry.task), entry.given, given, source.leftOut));
    followClosing(draft, entry.task, entry.given, given, source.leftOut);
    if (draft.base.find(entry.task) && !deepEqual(before, draft.task(entry.task))) this.tally.updated++;
    return { ...entry, given: { ...given, parent, folders: incoming.path.slice(0, -1) } };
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
      const file = source.hash;
      if (fresh.length > 0)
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
    const { matches, withdrawn } = this.match();
    this.targets.followRenames(this.incoming, matches);
    const pendingRecords = this.assignTasks(matches);
    this.importTime(pendingRecords, withdrawn);
    this.record(pendingRecords);
    this.placer.finish(this.source.leftOut);
  }
}

/** Brings in what is new, and what has changed at the source since the last import. Edits made here stay. */
export function applyIncoming(draft: Draft, incoming: readonly IncomingTask[], source: Source): Tally {
  moveDateOnlyHours(draft, incoming);
  const each = new Import(draft, incoming, source);
  each.run();
  return each.tally;
}
