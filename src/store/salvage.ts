import { listSome } from '../base/errors/refusal.ts';
import { ALL_TIME } from '../base/range.ts';
import { NO_PERIODS } from '../model/clock/periods.ts';
import type { Task } from '../model/records/task.ts';
import type { StoredHead } from './codec.ts';
import { mergedSessions } from './compact.ts';
import { faultIn } from './faults.ts';
import { periodFilesOf } from './period-files.ts';
import type { Store } from './store.ts';

// When both copies of a file are lost, this keeps everything else, and recovers what earlier heads have of the lost
// part.

/** The tasks of a head that can still be read. Those that have lost a period file are in `partial`. */
function readableTasks(store: Store, head: StoredHead, seen: Set<string>): { whole: Task[]; partial: Task[] } {
  const found = { whole: [] as Task[], partial: [] as Task[] };
  for (const task of [...head.tasks, ...(store.archiveOf(head)?.readableTasks(seen) ?? [])]) {
    const files = periodFilesOf(task);
    const readable = files.filter((file) => !faultIn(() => file.periods()));
    const periods = [...readable.flatMap((file) => file.periods()), ...task.periods];
    found[readable.length === files.length ? 'whole' : 'partial'].push({ ...task, ...NO_PERIODS, periods });
  }
  return found;
}

export interface Salvaged {
  /** A head with no archive: everything that was saved is inside it. */
  readonly head: StoredHead;
  /** Sentences that say what was lost. */
  readonly lost: string[];
}

/** `backups` are the other heads, newest first. */
export function salvage(store: Store, head: StoredHead, backups: readonly StoredHead[]): Salvaged {
  const { archive } = store.stateOf(head);
  const readable = <T>(read: () => readonly T[]) => (faultIn(read) ? undefined : read());
  const tombstones = readable(() => archive.deleted());
  const sessions = readable(() => store.archiveOf(head)?.allSessions() ?? []);
  const invoicesIn = (each: StoredHead) => readable(() => store.stateOf(each).invoices());
  const invoices = invoicesIn(head);
  const importsIn = (each: StoredHead) => readable(() => store.stateOf(each).imports());
  const imports = importsIn(head);
  const costsIn = (each: StoredHead) => readable(() => store.stateOf(each).costs());
  const costs = costsIn(head);
  const unassignedIn = (each: StoredHead) => readable(() => store.stateOf(each).unassignedDuring(ALL_TIME));
  const unassigned = unassignedIn(head);
  const known = [...(tombstones ?? []), ...backups.flatMap(({ deleted }) => deleted), ...head.deleted];

  const seen = new Set<string>();
  const own = readableTasks(store, head, seen);
  const removed = new Set(head.deleted.map(({ id }) => id));
  // If both the head and the archive have a task, the head's version is the later one.
  const tasks = new Map(
    [...own.whole, ...own.partial]
      .filter(({ id }) => !removed.has(id))
      .sort((a, b) => a.rev - b.rev)
      .map((task) => [task.id, task]),
  );
  const deleted = new Map(known.filter(({ id }) => !tasks.has(id)).map((tombstone) => [tombstone.id, tombstone]));
  const fromBackups: number[] = [];
  for (const other of backups) {
    const { whole, partial } = readableTasks(store, other, seen);
    for (const task of [...whole, ...partial].filter(({ id }) => !tasks.has(id) && !deleted.has(id))) {
      if (tasks.has(task.id)) continue;
      tasks.set(task.id, task);
      fromBackups.push(task.id);
    }
  }
  const gone: number[] = [];
  for (let id = 1; id < head.next.task; id++) if (!tasks.has(id) && !deleted.has(id)) gone.push(id);
  const ids = (list: readonly number[]) => listSome(list.map(String));
  return {
    head: {
      ...head,
      archive: null,
      tasks: [...tasks.values()].map((task) =>
        task.parent === null || tasks.has(task.parent) ? task : { ...task, parent: null },
      ),
      deleted: [...deleted.values()],
      invoices: head.billedUntil ? (invoices ?? backups.map(invoicesIn).find(Boolean) ?? []) : undefined,
      unassigned: unassigned ?? [
        ...new Map(
          [...(backups.map(unassignedIn).find(Boolean) ?? []), ...head.unassigned].map((each) => [each.id, each]),
        ).values(),
      ],
      imports: imports ?? backups.map(importsIn).find(Boolean),
      costs: [costs ?? backups.map(costsIn).find(Boolean)].find((list) => list?.length),
      sessions: mergedSessions(sessions ?? [], head.sessions).map((session) =>
        tasks.has(session.task ?? 0) ? session : { ...session, task: null },
      ),
    },
    lost: [
      gone.length > 0 && `Lost, with their time: tasks ${ids(gone)}.`,
      fromBackups.length > 0 && `Taken from older backups, without any later changes: tasks ${ids(fromBackups)}.`,
      own.partial.length > 0 && `Lost: some of the oldest periods of tasks ${ids(own.partial.map(({ id }) => id))}.`,
      !invoices &&
        'Lost: the invoices, except for those that an older backup had. Check the last number before you issue one.',
      !imports && 'Lost: what the latest imports were given. Repeating one can bring back time that you have removed.',
      !costs && "Lost: agents' costs since the last sound backup. todo cost reads again what transcripts still have.",
      !unassigned && 'Lost: older messages with no task. Their time goes to whichever clock ran beside them.',
      !sessions && 'Lost: the bindings of older sessions.',
    ].filter((line) => line !== false),
  };
}
