import { deepEqual } from '../../base/equal.ts';
import { grouped } from '../../base/grouped.ts';
import { DAY, hull } from '../../base/range.ts';
import { plural } from '../../base/text/text.ts';
import type { ImportedTask } from '../../model/records/imports.ts';
import type { Draft } from '../../model/state/draft.ts';
import type { Incoming, Source } from './batch.ts';
import { givenBy, withDayNotes, withFields } from './fields.ts';
import { type Known, kindOf, recordsOf, rowOf, unrecorded } from './known.ts';
import { makeWay } from './making-way.ts';
import { countAlike, type Match, matchPeriods, matchRecords } from './match.ts';
import { followClosing } from './merge.ts';
import { Placing } from './placing.ts';
import { Tally } from './tally.ts';
import { Targets } from './targets.ts';
import { type Arrival, TimeChanges } from './time.ts';

const isSameEntry = (entry: ImportedTask, stored: ImportedTask | undefined) =>
  stored !== undefined && (JSON.stringify(entry) === JSON.stringify(stored) || deepEqual(entry, stored));

/** Applies one file's tasks and records to a draft. */
class Import {
  readonly tally = new Tally();
  private readonly placing: Placing;
  private readonly targets: Targets;
  private readonly origins: ReadonlySet<string>;
  private readonly known: readonly Known[];
  /** The known records that this file repeats, changes or drops. */
  private readonly replaced = new Set<Known>();

  constructor(
    private readonly draft: Draft,
    private readonly incoming: readonly Incoming[],
    private readonly source: Source,
  ) {
    const kind = kindOf(incoming[0]?.origin ?? '');
    this.placing = new Placing(draft);
    this.targets = new Targets(draft, this.placing);
    this.origins = new Set(incoming.map(({ origin }) => origin));
    this.known = draft.imports().flatMap((entry) => (kindOf(entry.origin) === kind ? recordsOf(entry) : []));
  }

  private match(): { matches: Match[]; withdrawn: Known[] } {
    const matches: Match[] = this.incoming.flatMap((task) => task.records.map((record) => ({ task, record })));
    const withdrawn = matchRecords(matches, this.known, this.source.hash);
    for (const each of [...withdrawn, ...matches.flatMap(({ was }) => was ?? [])]) this.replaced.add(each);
    const span = hull(matches.flatMap(({ record, was }) => (was ? [] : record)));
    if (span) matchPeriods(matches, unrecorded(this.draft, this.placing, { start: span.start, end: span.end + DAY }));
    for (const { was } of matches) if (was) this.replaced.add(was);
    const alike =
      kindOf(this.incoming[0]?.origin ?? '') === 'timewarrior'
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

  private originNow = ({ origin }: Known) => this.targets.renamed.get(origin) ?? origin;

  /**
   * Whether the time must go to the task that the file names. A period with no import record that is on another task
   * was moved there by hand, and stays, unless that task is gone from the file.
   */
  private changesTask({ task, was }: Match): boolean {
    if (!was) return true;
    if (this.originNow(was) === task.origin || !this.placing.working(was.task)) return false;
    return was.file !== undefined || (kindOf(was.origin) === kindOf(task.origin) && !this.origins.has(was.origin));
  }

  /** Creates all tasks before any gets time, because a task that gains a child becomes a folder and can take none. */
  private arrivalsOf(matches: readonly Match[]): (Arrival & Match)[] {
    const { targets, placing } = this;
    const receivers = new Set(matches.filter((match) => this.changesTask(match)).map(({ task }) => task));
    const isFirstSeen = (task: Incoming) => task.records.length === 0 && !targets.entries.has(task.origin);
    for (const task of this.incoming) {
      if (task.isDeleted && isFirstSeen(task)) this.source.leftOut.add('deleted tasks');
      else if (receivers.has(task) || isFirstSeen(task)) targets.ensure(task);
    }
    const ids = new Map([...receivers].map((task) => [task, targets.receiver(task).id]));
    return matches.map((match) => {
      const { task, record, was } = match;
      const from = was && placing.working(was.task)?.id;
      return { task, record, was, from, to: this.changesTask(match) ? ids.get(task) : from };
    });
  }

  private bringTime(arrivals: readonly Arrival[], withdrawn: readonly Known[]): void {
    const changes = new TimeChanges(this.draft, this.source, this.tally);
    const taskOf = (known: Known) => this.placing.working(known.task)?.id;
    for (const known of this.known) if (!this.replaced.has(known)) changes.keep(taskOf(known) ?? 0, known);
    for (const known of withdrawn) {
      const id = taskOf(known);
      if (id !== undefined) changes.remove(id, known);
    }
    for (const arrival of arrivals) changes.take(arrival);
    changes.finish();
  }

  /** Updates the task's fields. Returns its new import entry. */
  private bringFields(incoming: Incoming, entry: ImportedTask, isWhole: boolean): ImportedTask {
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
  private record(arrivals: readonly (Arrival & Match)[]): void {
    const { draft, source, targets } = this;
    const before = grouped(this.known, this.originNow);
    const arrived = grouped(arrivals, ({ task }) => task.origin);
    const tasks = new Map(this.incoming.map((task) => [task.origin, task]));
    const emptied = [...this.replaced].filter(
      ({ origin }) => kindOf(origin) === kindOf(this.incoming[0]?.origin ?? ''),
    );
    const entries: ImportedTask[] = [];
    const forgotten = [...targets.renamed.keys()];
    for (const origin of new Set([...tasks.keys(), ...emptied.map(this.originNow)])) {
      const [incoming, own = []] = [tasks.get(origin), arrived.get(origin)];
      const entry =
        targets.entries.get(origin) ?? (own.length > 0 ? { origin, task: 0, given: {}, files: {} } : undefined);
      if (!entry) continue;
      const others = (before.get(origin) ?? []).filter((known) => !this.replaced.has(known));
      const taken = own.filter(({ was, isRefused }) => was || !isRefused);
      const fresh = taken.map(({ record, was, isRefused }) => (isRefused && was) || record);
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
      const working = this.placing.working(entry.task);
      if (working)
        draft.putIfDifferent(withDayNotes(working, before.get(origin) ?? [], [...others, ...fresh], source.leftOut));
      if (incoming) entries.push({ ...this.bringFields(incoming, entry, others.length === 0), files });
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
    const arrivals = this.arrivalsOf(matches);
    this.bringTime(arrivals, withdrawn);
    this.record(arrivals);
    this.placing.finish(this.source.leftOut);
  }
}

/** Brings in what is new, and what has changed at the source since the last import. Edits made here stay. */
export function applyIncoming(draft: Draft, incoming: readonly Incoming[], source: Source): Tally {
  makeWay(draft, incoming);
  const each = new Import(draft, incoming, source);
  each.run();
  return each.tally;
}
