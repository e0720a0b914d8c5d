import { deepEqual } from '../equal.ts';
import type { Beat, Move, NextIds, Project, Settings, Task, Unassigned } from '../model.ts';
import { countBeat } from '../sessions/beat.ts';
import { Draft } from '../state/draft.ts';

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
  /** The revision that it made. A step of format 1 has none, and none of the other optional fields. */
  readonly rev?: number;
  /** The latest instant that the store had seen, if the system's time had been set back to before it. */
  readonly ahead?: number;
  /** The beats that it made. */
  readonly beats?: readonly Beat[];
  /** The sessions whose moves it changed, each with those that it took away. The ones that it added bear `rev`. */
  readonly moves?: readonly { readonly id: string; readonly removed: readonly Move[] }[];
  /** Only the projects that differ. */
  readonly places?: Change<readonly Project[]>;
  /** Whatever has one of these ids, or a higher one, came later. */
  readonly next: NextIds;
  readonly tasks: readonly Change<Task | null>[];
  readonly sessions: readonly Rebinding[];

  readonly settings: Change<Settings>;
  /** Only the stretches that differ. */
  readonly unassigned: Change<readonly Unassigned[]>;
}

/** The draft has done nothing to these tasks that its beats alone would not have done. */
function isOnlyBeats(draft: Draft, tasks: Step['tasks']): boolean {
  const beaten = new Draft(draft.base, draft.now, draft.actor);
  for (const beat of draft.beats) countBeat(beaten, beat);
  return tasks.every(({ before, after }) => before && deepEqual(after, beaten.find(before.id)));
}

/** The members of each list that the other lacks. */
const difference = <T>(before: readonly T[], after: readonly T[]): Change<T[]> => ({
  before: before.filter((each) => !after.includes(each)),
  after: after.filter((each) => !before.includes(each)),
});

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
  const unassigned = difference(base.unassigned, draft.unassigned);
  const discarded = draft.beats.length === 0 && unassigned.before.length > 0;
  const moves = [...draft.changedSessions].flatMap((id) => {
    const [before, after] = [base.session(id)?.moves, draft.session(id)?.moves];
    return before === after ? [] : [{ id, removed: difference(before ?? [], after ?? []).before }];
  });
  if (sessions.length === 0 && !discarded && deepEqual(settings.before, settings.after) && isOnlyBeats(draft, tasks)) {
    return null;
  }
  const latest = Math.max(...base.sessions().map(({ seen }) => seen));
  return {
    label: draft.label ?? 'a change',
    at: draft.now,
    rev: draft.rev,
    ahead: latest > draft.now ? latest : undefined,
    beats: draft.beats,
    moves,
    places: difference(base.notes.places, draft.notes.places),
    next: draft.head.next,
    tasks,
    sessions,

    settings,
    unassigned,
  };
}
