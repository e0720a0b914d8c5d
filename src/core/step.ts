import { beatClock } from './clock.ts';
import type { Draft } from './draft.ts';
import { nameOf } from './folder.ts';
import type { NextIds, Settings, Task, Unassigned } from './model.ts';

export interface Change<T> {
  readonly before: T;
  readonly after: T;
}

export interface Rebinding extends Change<number | null> {
  readonly id: string;
  readonly previous?: number;
}

/** One deliberate change, kept as values before and after, so that no operation needs an inverse. */
export interface Step {
  readonly label: string;
  readonly at: number;
  /** Whatever has one of these ids, or a higher one, came later. */
  readonly next: NextIds;
  readonly tasks: readonly Change<Task | null>[];
  readonly sessions: readonly Rebinding[];
  /** Every session that was then on a task that one of `sessions` went to. */
  readonly bound: readonly string[];
  readonly settings: Change<Settings>;
  /** Only the stretches that differ. */
  readonly unassigned: Change<readonly Unassigned[]>;
}

/** Equal as JSON would have it, revisions aside. */
export function same(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return false;
  const keys = new Set([...Object.keys(a), ...Object.keys(b)]);
  return [...keys].every((key) => key === 'rev' || same(Reflect.get(a, key), Reflect.get(b, key)));
}

function isOnlyABeat(draft: Draft, { before, after }: Change<Task | null>): boolean {
  if (!before || same(before, after)) return before !== null;
  const next = { ...draft.base.head.next };
  return same(after, beatClock(before, draft.now, draft.settings.window, { nextId: (kind) => next[kind]++ }));
}

type Phrase = (before: Task, after: Task) => string | false;

/** The first phrase that fits any task names the step. */
const PHRASES: Phrase[] = [
  (before, after) => before.parent !== after.parent && 'moving',
  (before, after) => before.pausedAt !== after.pausedAt && (after.pausedAt === undefined ? 'resuming' : 'pausing'),
  (before, after) => !same(before.scopes, after.scopes) && 'revising',
  (before, after) => !same(before.allocation, after.allocation) && 'an allocation for',
  (before, after) => after.items.length > before.items.length && 'adding items to',
  (before, after) => after.items.length < before.items.length && 'removing an item from',
  (before, after) => !same(before.items, after.items) && 'a change to an item of',
  (before, after) =>
    (after.gaps.length < before.gaps.length || !same(before.clock, after.clock)) && 'settling a gap of',
  (before, after) => !same(before.periods, after.periods) && 'a change to the time of',
  (before, after) => !same(before, after) && 'editing',
];

/** Closing spreads down the tree and reopening up it. The label names the task that it began at. */
function closingLabel(tasks: Step['tasks']): string | undefined {
  const turned = tasks.flatMap(({ before, after }) =>
    before && after && before.closedAt !== after.closedAt ? after : [],
  );
  const ids = new Set<number | null>(turned.map(({ id }) => id));
  const parents = new Set(turned.map(({ parent }) => parent));
  const task = turned.find((each) => (each.closedAt === undefined ? !parents.has(each.id) : !ids.has(each.parent)));
  return task && `${task.closedAt === undefined ? 'reopening' : 'closing'} ${nameOf(task)}`;
}

function labelOf(draft: Draft, tasks: Step['tasks'], sessions: Step['sessions']): string {
  const added = tasks.flatMap(({ before, after }) => (!before && after ? [after] : []));
  const removed = tasks.find(({ after }) => !after)?.before;
  const moved = tasks.some(({ before, after }) => before && after && before.parent !== after.parent);
  const closing = closingLabel(tasks);
  const [rebinding] = sessions;
  if (added.length > 2) return `adding ${added.length} tasks`;
  if (added[0] && !moved) return `adding ${nameOf(added[0])}`;
  if (removed) return `removing ${nameOf(removed)}`;
  if (closing) return closing;
  if (rebinding?.after && !moved) return `the switch to ${nameOf(draft.task(rebinding.after))}`;
  if (rebinding?.before && !moved) return `leaving ${nameOf(draft.task(rebinding.before))}`;
  for (const phrase of PHRASES) {
    const fitting = tasks.flatMap(({ before, after }) => {
      const words = before && after && phrase(before, after);
      return words ? `${words} ${nameOf(after)}` : [];
    });
    if (fitting[0]) return fitting.length > 1 ? `${fitting[0]} and ${fitting.length - 1} more` : fitting[0];
  }
  return same(draft.base.settings, draft.settings) ? 'discarding unassigned time' : 'a change of settings';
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
    ...draft.changedTasks,
    ...sessions.flatMap(({ before, after }) => [before ?? [], after ?? []].flat()),
  ]);
  const tasks = [...ids].map((id) => ({ before: base.find(id) ?? null, after: draft.find(id) ?? null }));
  const settings = { before: base.settings, after: draft.settings };
  const unassigned = {
    before: base.unassigned.filter((each) => !draft.unassigned.includes(each)),
    after: draft.unassigned.filter((each) => !base.unassigned.includes(each)),
  };
  const discarded = unassigned.before.length > unassigned.after.length;
  if (
    sessions.length === 0 &&
    !discarded &&
    same(settings.before, settings.after) &&
    tasks.every((each) => isOnlyABeat(draft, each))
  ) {
    return null;
  }
  return {
    label: labelOf(draft, tasks, sessions),
    at: draft.now,
    next: draft.head.next,
    tasks,
    sessions,
    bound: sessions.flatMap(({ after }) => (after === null ? [] : draft.sessionsOn(after).map(({ id }) => id))),
    settings,
    unassigned,
  };
}
