import { LIMITS } from '../core/limits.ts';
import type { Task } from '../core/model.ts';
import type { Draft } from '../core/state/draft.ts';
import { Paths } from '../core/tasks/path.ts';
import { addTask } from '../core/tasks/task.ts';
import { periodsAt } from '../core/time/clock.ts';
import { withSameFiles } from '../core/time/older.ts';
import { authorOf, type NewPeriod, withPeriods } from '../core/time/period.ts';
import { type Range, subtract, sumOf, union } from '../core/time/range.ts';
import type { Incoming, LeftOut } from './batch.ts';
import { HISTORY_ORIGIN } from './history.ts';

/** What came in. */
export class Tally {
  invoices = 0;
  periods = 0;
  seconds = 0;
  /** Time that the store already had, or that the file has twice. */
  knownSeconds = 0;

  /** Adds time to a task, and counts it. */
  add(draft: Draft, task: Task, periods: readonly NewPeriod[]): Task {
    const after = withPeriods(task, periods, draft.now, draft);
    const [before] = withSameFiles(task, after);
    const seconds = sumOf(after.periods) - sumOf(before.periods);
    this.periods += after.periods.length - before.periods.length;
    this.seconds += seconds;
    this.knownSeconds += sumOf(periods) - seconds;
    return after;
  }
}

/** A log of messages says when the person was there, which any task may already know. Its own projects run in parallel. */
function alreadyTracked(draft: Draft): Range[] {
  const isReplayed = (task: Task) => task.origin?.startsWith(HISTORY_ORIGIN);
  return union(
    draft
      .tasks()
      .flatMap((task) => periodsAt(task, draft.now).filter(({ kind }) => kind !== 'imported' || !isReplayed(task))),
  );
}

function withNotes(task: Task, notes: readonly string[], leftOut: LeftOut): Task {
  let note = task.note ?? '';
  for (const line of new Set(notes)) {
    if (note.length + line.length >= LIMITS.note)
      leftOut.add('annotations beyond what a note can hold', Number(!note.includes(line)));
    else if (line && !`\n${note}\n`.includes(`\n${line}\n`)) note = note ? `${note}\n${line}` : line;
  }
  return note === (task.note ?? '') ? task : { ...task, note };
}

/** Brings in whatever the store does not have yet, and touches nothing else. */
export function applyIncoming(draft: Draft, incoming: readonly Incoming[], leftOut: LeftOut): Tally {
  const tally = new Tally();
  const paths = new Paths(draft);
  const existing = draft.tasks();
  const byOrigin = new Map(existing.map(({ origin, id }) => [origin, id]));
  const tracked = incoming[0]?.origin.startsWith(HISTORY_ORIGIN) ? alreadyTracked(draft) : [];
  const isNew = ({ origin }: Incoming) => !byOrigin.has(origin);

  // Folders come first, so that it is settled which tasks are folders before any gets time.
  const parents = new Map(incoming.filter(isNew).map((each) => [each, paths.ensure(each.path.slice(0, -1))]));
  const folders = new Set([...draft.tasks().map(({ parent }) => parent), ...parents.values()]);

  function place(each: Incoming): Task {
    const known = byOrigin.get(each.origin);
    const title = each.path.at(-1) ?? '';
    let parent = parents.get(each) ?? null;
    let found = known ?? (each.joinsByPath ? paths.find(parent, title) : undefined);
    // A folder has no time of its own: its child of the same title takes it.
    while (found !== undefined && folders.has(found) && each.periods.length > 0)
      [parent, found] = [found, paths.find(found, draft.task(found).title)];
    if (found !== undefined) return draft.task(found);
    const { task } = addTask(draft, { title, type: each.type, parent });
    return draft.put({
      ...task,
      origin: each.origin,
      created: each.created ?? each.periods[0]?.start ?? draft.now,
      closedAt: each.closedAt,
    });
  }

  for (const each of incoming) {
    const periods = each.periods
      .flatMap((range) => subtract(range, tracked))
      .map((range) => ({ ...range, kind: 'imported' as const, ...authorOf(draft) }));
    tally.knownSeconds += sumOf(each.periods) - sumOf(periods);
    // A project whose time is all known already would only be an empty task.
    if (periods.length === 0 && each.origin.startsWith(HISTORY_ORIGIN)) continue;
    const task = place(each);
    // A task that became a folder kept its note, though its time moved on.
    const folder = draft.find(task.parent ?? 0);
    const notes = each.notes.filter((line) => folder?.title !== task.title || !folder.note?.includes(line));
    const after = tally.add(draft, withNotes(task, notes, leftOut), periods);
    // A task that was joined by its path must be found again after a rename.
    if (after !== task) draft.put({ ...after, origin: task.origin ?? each.origin });
    byOrigin.set(each.origin, task.id);
  }
  return tally;
}
