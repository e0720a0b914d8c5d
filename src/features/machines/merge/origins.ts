import { holding, type Range, subtract, union } from '../../../base/range.ts';
import { allPeriods } from '../../../model/clock/periods.ts';
import type { NextIds } from '../../../model/records/shapes.ts';
import type { Task } from '../../../model/records/task.ts';
import type { MergeState } from '../document/merge-state.ts';

// What a store removed before it was first shared is not in the document, so an older copy of the store would bring it
// back. Ids are never reused, so a store that joins records the ids that it has used and no longer has.

const ORIGINS = 'origins';

type Kind = Exclude<keyof NextIds, 'gap'>;

interface Origin {
  readonly machine: string;
  /** A copy is recognised by the same store id, or by the same first task. */
  readonly storeId: string;
  readonly first?: Pick<Task, 'id' | 'uid'>;
  readonly gone: Readonly<Record<Kind, readonly Range[]>>;
}

const idsIn = (tasks: readonly Task[], kind: Kind): number[] =>
  kind === 'task'
    ? tasks.map(({ id }) => id)
    : tasks.flatMap((task) => (kind === 'item' ? task.items : allPeriods(task)).map(({ id }) => id));

export function noteOrigin({ document, draft, machine, machineId }: MergeState, tasks: readonly Task[]): void {
  const { next, storeId } = draft.base.head;
  const goneOf = (kind: Kind) =>
    subtract({ start: 1, end: next[kind] }, union(idsIn(tasks, kind).map((id) => ({ start: id, end: id + 1 }))));
  const gone = { task: goneOf('task'), item: goneOf('item'), period: goneOf('period') };
  const first = tasks[0] && { id: tasks[0].id, uid: tasks[0].uid };
  if (Object.values(gone).some((ranges) => ranges.length > 0))
    document.set(ORIGINS, machineId, { machine, storeId, first, gone } satisfies Origin);
}

export interface Removed {
  readonly machine: string;
  has(kind: Kind, id: number): boolean;
}

/**
 * What the original of this store has removed. `lastCommon` has the highest ids that the two still share. Higher ids
 * were given out after the copy was made, so they mean different things in each.
 */
export function removedByOrigin(
  { document, draft }: MergeState,
  lastCommon: Record<Kind, number>,
): Removed | undefined {
  const isSameStore = ({ storeId, first }: Origin) =>
    storeId === draft.base.head.storeId || (first !== undefined && draft.find(first.id)?.uid === first.uid);
  const origin = ([...document.entries(ORIGINS).values()] as Origin[]).find(isSameStore);
  return (
    origin && {
      machine: origin.machine,
      has: (kind, id) => (holding(origin.gone[kind], id)?.start ?? Infinity) <= lastCommon[kind] + 1,
    }
  );
}
