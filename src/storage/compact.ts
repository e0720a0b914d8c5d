import fs from 'node:fs';
import type { Session } from '../core/model.ts';
import { keepsBinding, oldSessions } from '../core/sessions/session.ts';
import { bestEffort } from '../platform/errors.ts';
import { flushDirectory, randomName } from '../platform/files.ts';
import { type ArchiveLines, encodeArchive, taskLine } from './archive.ts';
import type { StoredHead } from './codec.ts';
import type { Store } from './store.ts';

/** In units of about one period. At this size the head costs a hook about a millisecond more than an empty one. */
const COMPACT_AT = 400;
const WEIGHT = { task: 6, session: 25, tombstone: 2 };

function divide(head: StoredHead, now: number) {
  const old = new Set(oldSessions(head.sessions, now));
  const sessions = head.sessions.filter((session) => !old.has(session));
  const byId = new Map(head.tasks.map((task) => [task.id, task]));
  const pinned = new Set<number>();
  for (const session of sessions) {
    for (let id = session.task; id !== null && !pinned.has(id); id = byId.get(id)?.parent ?? null) pinned.add(id);
  }
  return {
    stays: { sessions, tasks: head.tasks.filter(({ id }) => pinned.has(id)) },
    goes: { sessions: [...old], tasks: head.tasks.filter(({ id }) => !pinned.has(id)) },
  };
}

export function isOvergrown(head: StoredHead, now: number): boolean {
  const { tasks, sessions } = divide(head, now).goes;
  const parts = tasks.reduce(
    (sum, task) =>
      sum +
      WEIGHT.task +
      task.periods.reduce((weight, { beats = [] }) => weight + 1 + 2 * beats.length, 0) +
      task.gaps.length +
      task.items.length +
      (task.note?.length ?? 0) / 100,
    0,
  );
  return parts + WEIGHT.session * sessions.length + WEIGHT.tombstone * head.deleted.length > COMPACT_AT;
}

const binding = (session: Session): Session => ({
  ...session,
  undo: undefined,
  presence: undefined,
  told: undefined,
  moves: undefined,
});

/** Writes a new archive with all that the head can spare, and returns the head that names it. */
export function compact(store: Store, head: StoredHead, now: number, touch: () => void): StoredHead {
  const { stays, goes } = divide(head, now);
  const old: ArchiveLines = head.archive
    ? store.openArchive(head.archive).lines()
    : { sessions: [], deleted: [], tasks: new Map() };
  touch();

  const tasks = new Map(old.tasks);
  const overridden = new Set([...head.tasks, ...head.deleted].map(({ id }) => id));
  for (const id of overridden) tasks.delete(id);
  for (const task of goes.tasks) {
    tasks.set(task.id, taskLine(task));
    touch();
  }
  const known = new Set(head.sessions.map(({ id }) => id));
  const { bytes, sessionBytes } = encodeArchive({
    tasks,
    deleted: [...old.deleted.filter(({ id }) => !overridden.has(id)), ...head.deleted],
    sessions: [...old.sessions.filter(({ id }) => !known.has(id)), ...goes.sessions.filter(keepsBinding).map(binding)],
  });
  touch();

  // With the revision alone as its name, a stalled writer would overwrite the archive of the one that won.
  const file = `archive-${head.rev}-${randomName()}.json`;
  try {
    fs.writeFileSync(store.path(file), bytes, { flag: 'wx', mode: store.mode, flush: true });
    flushDirectory(store.directory);
  } catch (error) {
    bestEffort(() => fs.unlinkSync(store.path(file)));
    throw error;
  }
  // The old archive's hour of grace starts now: an earlier writer may still be backing up a head that names it.
  const retired = head.archive && store.path(head.archive.file);
  if (retired) bestEffort(() => fs.utimesSync(retired, new Date(), new Date()));
  touch();
  return {
    ...head,
    archive: { file, rev: head.rev, bytes: bytes.length, sessionBytes },
    sessions: stays.sessions.map((session) => ({ ...session, archived: undefined })),
    tasks: stays.tasks,
    deleted: [],
  };
}
