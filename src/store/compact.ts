import { ALL_TIME, DAY, HOUR } from '../base/range.ts';
import { flushDirectory } from '../base/system/files.ts';
import { spanOfUnassigned } from '../model/clock/clock.ts';
import { type Cost, mergedCosts } from '../model/records/cost.ts';
import type { Session } from '../model/records/session.ts';
import { hasClock, type Task } from '../model/records/task.ts';
import type { Unassigned } from '../model/records/time.ts';
import { busySessions, keepsBinding, spareSessions } from '../model/sessions/session.ts';
import { activeRangeOf, hasTaskId } from '../model/state/archive.ts';
import { changesSince } from '../model/state/changes.ts';
import { mergedInvoices } from '../model/state/state.ts';
import { isSideQuestion, withinLatestDays } from '../model/time/unassigned.ts';
import { filesNamedBy, StoredArchive } from './archive.ts';
import type { StoredHead } from './codec.ts';
import { idFirst } from './codec.ts';
import { jsonLines } from './data-files.ts';
import { ARCHIVE } from './directory.ts';
import { bytesToMigrate } from './migrate/index.ts';
import { sparePeriods, weightOf, withSparePeriodsInFiles } from './period-files.ts';
import { writeSegments } from './segments.ts';
import type { Store } from './store.ts';

// Compaction moves everything that the head can spare into the archive. Only the files that change are rewritten.

/** A weight, in units of about one period or 50 bytes. This much in the head costs a hook about a millisecond. */
const COMPACT_AT = 400;
const LONGEST_DAY = 26 * HOUR;
const MAX_RECENT_TASKS = 16;
const WEIGHT = { task: 6, session: 50, tombstone: 2 };

/** The tasks that today's figures need. They stay in the head, so that the status line need not read the archive. */
function tasksOfToday(tasks: readonly Task[], now: number): Task[] {
  const endOf = (task: Task) => activeRangeOf(task)?.end ?? 0;
  const recent = tasks.filter((task) => endOf(task) > now - LONGEST_DAY).sort((a, b) => endOf(b) - endOf(a));
  return [...tasks.filter(hasClock), ...recent.slice(0, MAX_RECENT_TASKS)];
}

function splitHead(head: StoredHead, now: number) {
  const spare = new Set(spareSessions(head.sessions, now));
  const sessions = head.sessions.filter((session) => !spare.has(session));
  const byId = new Map(head.tasks.map((task) => [task.id, task]));
  const pinned = new Set<number>();
  const unassigned = withinLatestDays(head.unassigned, ({ lastBeat }) => lastBeat);
  const wanted = [
    ...busySessions(sessions, now).map(({ task }) => task),
    ...tasksOfToday(head.tasks, now).map(({ id }) => id),
  ];
  for (const task of wanted) {
    for (let id = task; id !== null && !pinned.has(id); id = byId.get(id)?.parent ?? null) pinned.add(id);
  }
  return {
    stays: { sessions, unassigned, tasks: head.tasks.filter(({ id }) => pinned.has(id)) },
    goes: {
      sessions: [...spare],
      unassigned: head.unassigned.filter((each) => !unassigned.includes(each)),
      tasks: head.tasks.filter(({ id }) => !pinned.has(id)),
    },
  };
}

/** How much the head could move to the archive. At 1, a compaction is worthwhile. */
function excessOf(head: StoredHead, now: number): number {
  const { stays, goes } = splitHead(head, now);
  let weight = WEIGHT.session * goes.sessions.length + WEIGHT.tombstone * head.deleted.length;
  for (const task of goes.tasks)
    weight +=
      WEIGHT.task + weightOf(task.periods) + task.gaps.length + task.items.length + (task.note?.length ?? 0) / 100;
  weight += weightOf(goes.unassigned);
  for (const task of stays.tasks) weight += weightOf(sparePeriods(task, now));
  for (const { files, beats = [] } of head.imports ?? [])
    weight += WEIGHT.task + beats.length + Object.values(files).reduce((count, rows) => count + rows.length, 0);
  return head.invoices || head.costs ? Infinity : weight / COMPACT_AT;
}

const WEEK = 7 * DAY;

/** The last week's sessions are kept whole. Earlier ones keep only their bindings, in a file that seldom changes. */
function writeSessions(
  store: Store,
  old: StoredArchive | undefined,
  head: StoredHead,
  leaving: readonly Session[],
  now: number,
) {
  const write = (kind: 'sessions' | 'bindings', list: readonly Session[]) => {
    const lines = list.map((session) => JSON.stringify(idFirst({ ...session, archived: undefined })));
    return list.length > 0 ? store.files.write(kind, head.rev, `{"sessions":${jsonLines(lines)}}\n`) : undefined;
  };
  const { sessions, bindings } = old?.ref ?? {};
  const returned = head.sessions.filter(({ archived }) => archived);
  if (leaving.length + returned.length === 0) return { sessions, bindings };
  const inHead = new Set(head.sessions.map(({ id }) => id));
  const archived = (name: string | undefined) => old?.sessionsIn(name) ?? [];
  const recent = archived(sessions);
  const all = [...recent.filter(({ id }) => !inHead.has(id)), ...leaving];
  const aged = all.filter((session) => now - session.seen > WEEK && keepsBinding(session));
  const binding = (session: Session) => ({
    ...session,
    undo: undefined,
    redo: undefined,
    presence: undefined,
    told: undefined,
    moves: undefined,
  });
  const touchesBindings = aged.length > 0 || returned.some(({ id }) => !recent.some((each) => each.id === id));
  return {
    sessions: write(
      'sessions',
      all.filter(({ seen }) => now - seen <= WEEK),
    ),
    bindings: touchesBindings
      ? write('bindings', [...archived(bindings).filter(({ id }) => !inHead.has(id)), ...aged.map(binding)])
      : bindings,
  };
}

function writeTombstones(store: Store, old: StoredArchive | undefined, head: StoredHead): string | undefined {
  // Only a task that is in no segment can be a removed task that was brought back.
  const mayBeRestored = ({ id }: Task) => !old?.segments().some(({ summary }) => hasTaskId(summary, id));
  if (head.deleted.length === 0 && !(old?.ref.deleted && head.tasks.some(mayBeRestored))) return old?.ref.deleted;
  const inHead = new Set([...head.tasks, ...head.deleted].map(({ id }) => id));
  const before = old?.deleted() ?? [];
  const deleted = [...before.filter(({ id }) => !inHead.has(id)), ...head.deleted];
  if (head.deleted.length === 0 && deleted.length === before.length) return old?.ref.deleted;
  return deleted.length > 0 ? store.files.write('deleted', head.rev, `${JSON.stringify({ deleted })}\n`) : undefined;
}

function writeInvoices(store: Store, old: StoredArchive | undefined, head: StoredHead): string | undefined {
  if (!head.invoices) return old?.ref.invoices;
  const lines = mergedInvoices(old?.invoices() ?? [], head.invoices).map((invoice) => JSON.stringify(invoice));
  return store.files.write('invoices', head.rev, `{"invoices":${jsonLines(lines)}}\n`);
}

function writeImports(store: Store, old: StoredArchive | undefined, { imports, rev }: StoredHead): string | undefined {
  if (!imports) return old?.ref.imports;
  const lines = imports.map((each) => JSON.stringify(each));
  return lines.length > 0 ? store.files.write('imports', rev, `{"imports":${jsonLines(lines)}}\n`) : undefined;
}

const MAX_RECENT_COSTS = 200;

/** Costs change every few minutes, so the latest conversations have a small file that overrides the large one. */
function writeCosts(store: Store, old: StoredArchive | undefined, head: StoredHead) {
  const { costs, olderCosts } = old?.ref ?? {};
  if (!head.costs) return { costs, olderCosts };
  const write = (list: readonly Cost[]) =>
    store.files.write('costs', head.rev, `{"costs":${jsonLines(list.map((cost) => JSON.stringify(cost)))}}\n`);
  const recent = mergedCosts(old?.costsIn(costs) ?? [], head.costs);
  return recent.length > MAX_RECENT_COSTS
    ? { olderCosts: write(mergedCosts(old?.costsIn(olderCosts) ?? [], recent)) }
    : { costs: write(recent), olderCosts };
}

/** Side questions are dropped here, because they are too old to be backdated onto a task. */
function writeUnassigned(
  store: Store,
  old: StoredArchive | undefined,
  { rev }: StoredHead,
  leaving: readonly Unassigned[],
) {
  const { unassigned, unassignedEnd } = old?.ref ?? {};
  if (leaving.length === 0) return { unassigned, unassignedEnd };
  const byId = new Map([...(old?.unassigned() ?? []), ...leaving].map((stretch) => [stretch.id, stretch]));
  const all = [...byId.values()].filter((stretch) => !isSideQuestion(stretch));
  if (all.length === 0) return {};
  return {
    unassigned: store.files.write(
      'unassigned',
      rev,
      `{"unassigned":${jsonLines(all.map((each) => JSON.stringify(each)))}}\n`,
    ),
    unassignedEnd: all.reduce((end, stretch) => Math.max(end, spanOfUnassigned(stretch).end), 0),
  };
}

export const mergedSessions = (archived: readonly Session[], inHead: readonly Session[]): Session[] => [
  ...new Map([...archived, ...inHead].map((session) => [session.id, { ...session, archived: undefined }])).values(),
];

/** Moves the whole archive into the head, so that it needs no archive. */
export function withArchiveInlined(store: Store, head: StoredHead): StoredHead {
  const state = store.stateOf(head);
  return {
    ...head,
    archive: null,
    tasks: state.tasks(),
    unassigned: state.unassignedDuring(ALL_TIME),
    deleted: changesSince(state, 0).deleted,
    invoices: state.billedUntil > 0 ? state.invoices() : undefined,
    imports: state.imports().length > 0 ? state.imports() : undefined,
    costs: state.costs().length > 0 ? state.costs() : undefined,
    sessions: mergedSessions(store.archiveOf(head)?.allSessions() ?? [], head.sessions),
  };
}

/** Writes a new archive, and returns the head that refers to it. */
export function compact(store: Store, before: StoredHead, now: number): StoredHead {
  const { files } = store;
  const opened = store.archiveOf(before);
  const old = opened instanceof StoredArchive ? opened : undefined;
  // Nothing can be reused of an archive in another layout.
  const head = opened === old ? before : withArchiveInlined(store, before);
  const { stays, goes } = splitHead(head, now);
  const shortened = (task: Task) => withSparePeriodsInFiles(files, task, head.rev, now);

  const archive = {
    ...writeSegments(files, old, head, goes.tasks.map(shortened)),
    rev: head.rev,
    ...writeSessions(store, old, head, goes.sessions, now),
    deleted: writeTombstones(store, old, head),
    invoices: writeInvoices(store, old, head),
    imports: writeImports(store, old, head),
    ...writeCosts(store, old, head),
    ...writeUnassigned(store, old, head, goes.unassigned),
  };
  const tasks = stays.tasks.map(shortened);
  flushDirectory(store.path(ARCHIVE));
  if (!old) flushDirectory(store.directory);
  // An earlier writer may still be backing up a head that refers to the old files, so keep them for another hour.
  if (old) for (const name of filesNamedBy(old.ref)) files.stamp(name);
  return {
    ...head,
    archive,
    sessions: stays.sessions.map((session) => ({ ...session, archived: undefined })),
    tasks,
    unassigned: stays.unassigned,
    deleted: [],
    invoices: undefined,
    imports: undefined,
    costs: undefined,
  };
}

/** The most bytes that a beat will compact, which takes about 30 ms. */
const MAX_BEAT_BYTES = 256 * 1024;

/**
 * Beats compact too, because some people never run anything else, but they wait for a larger head than other writes.
 */
export function isCompactionDue(head: StoredHead, now: number, beat?: { readonly headBytes: number }): boolean {
  const toMigrate = bytesToMigrate(head.archive);
  if (beat && beat.headBytes + (toMigrate ?? 0) > MAX_BEAT_BYTES) return false;
  return toMigrate !== undefined || excessOf(head, now) > (beat ? 1.5 : 1);
}
