import { deepEqual } from '../../base/equal.ts';
import { expiryOf, spanOfUnassigned } from '../clock/clock.ts';
import { withoutSharedPast, withPeriodsLoaded } from '../clock/periods.ts';
import type { Settings } from '../records/head.ts';
import type { ImportedTask } from '../records/imports.ts';
import type { Move, Project } from '../records/session.ts';
import type { NextIds } from '../records/shapes.ts';
import type { Task } from '../records/task.ts';
import type { Beat, Unassigned } from '../records/time.ts';
import { countBeat } from '../sessions/beat.ts';
import { Draft } from '../state/draft.ts';
import { lapsedTasks } from '../time/lapse.ts';
import { changedTime } from '../timeline/changes.ts';
import { settleTime } from '../upkeep.ts';

export interface Change<T> {
  readonly before: T;
  readonly after: T;
}

export interface Rebinding extends Change<number | null> {
  readonly id: string;
  readonly previous?: number;
}

/** One deliberate change, stored as values before and after, so that no operation needs an inverse. */
export interface Step {
  readonly label: string;
  readonly at: number;
  /** The revision that the change made, if that is known. */
  readonly rev?: number;
  /** If the system's time had been set back: the latest instant that the store had seen. */
  readonly ahead?: number;
  /** The beats that the change made. */
  readonly beats: readonly Beat[];
  /** For each session whose moves it changed, the moves that it removed. Those that it added have its `rev`. */
  readonly moves?: readonly { readonly id: string; readonly removed: readonly Move[] }[];
  /** Only the projects that differ. */
  readonly places?: Change<readonly Project[]>;
  /** The import entries that it replaced or dropped, and the origins of those that it wrote. */
  readonly imports?: { readonly before: readonly ImportedTask[]; readonly after: readonly string[] };
  /** The next ids after the change. Anything with such an id, or a higher one, came later. */
  readonly next: NextIds;
  /** An added or removed task is stored whole. A changed task has only what `reducedChange` keeps. */
  readonly tasks: readonly Change<Task | null>[];
  readonly sessions: readonly Rebinding[];

  readonly settings: Change<Settings>;
  /** Only the stretches that differ. */
  readonly unassigned: Change<readonly Unassigned[]>;
}

/** Whether the draft's beats alone explain every change to these tasks. */
function isExplainedByBeats(draft: Draft, ids: readonly number[]): boolean {
  const beaten = new Draft(draft.base, draft.now, draft.actor);
  for (const beat of draft.beats) countBeat(beaten, beat);
  settleTime(beaten);
  return ids.every((id) => {
    const [task, afterBeats] = [draft.find(id), beaten.find(id)];
    return task && afterBeats && deepEqual(...withoutSharedPast(task, afterBeats));
  });
}

/** The members of each list that the other lacks. */
function difference<T>(before: readonly T[], after: readonly T[]): Change<T[]> {
  const [had, has] = [new Set(before), new Set(after)];
  return { before: before.filter((each) => !has.has(each)), after: after.filter((each) => !had.has(each)) };
}

/** The stretches that differ. One that is new in the head may be a changed copy of an archived one. */
function unassignedChange({ base, unassigned }: Draft): Change<Unassigned[]> {
  const { before, after } = difference(base.unassigned, unassigned);
  const archived = after
    .filter(({ id }) => id < base.head.next.gap && !before.some((each) => each.id === id))
    .flatMap((stretch) => base.unassignedDuring(spanOfUnassigned(stretch)).filter(({ id }) => id === stretch.id));
  return { before: [...before, ...archived], after };
}

/** Whether a step changed where beats go or what they earn, so that undoing it must replay them. */
export function changesTime({
  sessions,
  unassigned,
  settings,
  tasks,
}: Pick<Step, 'sessions' | 'unassigned' | 'settings' | 'tasks'>): boolean {
  const hasClock = tasks.some(({ after }) => after?.clock);
  const changesClock = ({ before, after }: Change<Task | null>) =>
    !deepEqual(before?.clock ?? null, after?.clock ?? null) ||
    before?.pausedAt !== after?.pausedAt ||
    (hasClock && !deepEqual(before?.periods, after?.periods));
  return (
    sessions.length + unassigned.before.length > 0 ||
    settings.before.window !== settings.after.window ||
    tasks.some(changesClock)
  );
}

/** Removes the members that are equal in both lists, except for those that pass `isKept`. */
function withoutShared<T extends { id: number }>(
  a: readonly T[],
  b: readonly T[],
  isKept: (each: T) => boolean,
): [T[], T[]] {
  const others = new Map(b.map((each) => [each.id, each]));
  const shared = new Set(a.filter((each) => !isKept(each) && deepEqual(each, others.get(each.id))).map(({ id }) => id));
  return [a.filter(({ id }) => !shared.has(id)), b.filter(({ id }) => !shared.has(id))];
}

/**
 * Reduces a task's change to its id, its title and what differs. With `at`, it also keeps what a replay from that
 * instant needs: the clock and the latest time.
 */
function reducedChange({ before, after }: Change<Task | null>, at: number | undefined): Change<Task | null> {
  if (!before || !after)
    return { before: before && withPeriodsLoaded(before), after: after && withPeriodsLoaded(after) };
  const since = at === undefined ? Infinity : Math.min(at, after.clock?.start ?? at);
  const periods = withoutShared(before.periods, after.periods, ({ end }) => end >= since);
  const gaps = withoutShared(before.gaps, after.gaps, ({ end }) => end >= since);
  const items = withoutShared(before.items, after.items, () => false);
  const always = at === undefined ? ['id', 'title'] : ['id', 'title', 'clock', 'pausedAt', 'closedAt'];
  const isKept = (name: string) =>
    always.includes(name) || !deepEqual(Reflect.get(before, name), Reflect.get(after, name));
  const side = (task: Task, index: 0 | 1) =>
    ({
      ...Object.fromEntries(Object.entries(task).filter(([name]) => name !== 'rev' && isKept(name))),
      periods: periods[index],
      gaps: gaps[index],
      items: items[index],
    }) as unknown as Task;
  return { before: side(before, 0), after: side(after, 1) };
}

function changeOf(draft: Draft, id: number): Change<Task | null> {
  const [old, task] = [draft.base.find(id), draft.find(id)];
  const [before = null, after = null] = old && task ? withoutSharedPast(old, task) : [old, task];
  return { before, after };
}

/** What a draft did, or null if it did nothing that a beat would not have done. */
export function stepOf(draft: Draft): Step | null {
  const { base } = draft;
  const sessions = [...draft.changedSessions].flatMap((id): Rebinding[] => {
    const old = base.session(id);
    const before = old?.task ?? null;
    const after = draft.session(id)?.task ?? null;
    return before === after ? [] : [{ id, before, after, previous: old?.previous }];
  });
  const ids = new Set([
    ...[...draft.changedTasks].filter((id) => !draft.lapsed.has(draft.find(id) as Task)),
    ...sessions.flatMap(({ before, after }) => [before ?? [], after ?? []].flat()),
  ]);
  // Time added to any task during an absence shortens that absence, so the silent task is part of the step.
  for (const { id, clock } of lapsedTasks(draft, draft.now))
    if (changedTime(draft).some(({ end }) => end > expiryOf(clock))) ids.add(id);
  const tasks = [...ids].map((id) => changeOf(draft, id));
  const settings = { before: base.settings, after: draft.settings };
  const unassigned = unassignedChange(draft);
  const discarded = draft.beats.length === 0 && unassigned.before.length > 0;
  const moves = [...draft.changedSessions].flatMap((id) => {
    const [before, after] = [base.session(id)?.moves, draft.session(id)?.moves];
    return before === after ? [] : [{ id, removed: difference(before ?? [], after ?? []).before }];
  });
  if (
    sessions.length === 0 &&
    !discarded &&
    deepEqual(settings.before, settings.after) &&
    isExplainedByBeats(draft, [...ids])
  ) {
    return null;
  }
  const imports = draft.head.imports === base.head.imports ? undefined : difference(base.imports(), draft.imports());
  const latest = Math.max(...base.sessions().map(({ seen }) => seen));
  const replayFrom = changesTime({ sessions, unassigned, settings, tasks }) ? draft.now : undefined;
  return {
    label: draft.label ?? 'a change',
    at: draft.now,
    rev: draft.rev,
    ahead: latest > draft.now ? latest : undefined,
    beats: draft.beats,
    moves,
    places: difference(base.notes.places, draft.notes.places),
    imports: imports && { ...imports, after: imports.after.map(({ origin }) => origin) },
    next: draft.head.next,
    tasks: tasks.map((change) => reducedChange(change, replayFrom)),
    sessions,

    settings,
    unassigned,
  };
}
