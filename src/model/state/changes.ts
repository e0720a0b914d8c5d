import { Refusal } from '../../base/errors/refusal.ts';
import type { Tombstone } from '../records/head.ts';
import type { Task } from '../records/task.ts';
import type { State } from './state.ts';

export interface Changes {
  readonly tasks: readonly Task[];
  readonly deleted: readonly Tombstone[];
}

function requireCursor({ head }: State, since: number, storeId: string | undefined): void {
  const cause =
    (storeId && storeId !== head.storeId && 'is from another store, or from before a restore') ||
    (since > head.rev && `is ahead of the store, which is at revision ${head.rev}`) ||
    (since > 0 && since < (head.firstRev ?? 0) && 'is from before a restore');
  if (cause) throw new Refusal('resync', `The cursor ${since} ${cause}.`, { step: 'export-all' });
}

/** The tasks changed since a revision, as they are now, and those removed since. No id is in both lists. */
export function changesSince(state: State, since: number, storeId?: string): Changes {
  requireCursor(state, since, storeId);
  const { head, archive } = state;
  const isRecent = since >= archive.rev;
  const inHead = new Set([...head.tasks, ...head.deleted].map(({ id }) => id));
  const deleted = [...(isRecent ? [] : archive.deleted().filter(({ id }) => !inHead.has(id))), ...head.deleted];
  const changed = <T extends Tombstone>(list: readonly T[]) =>
    list.filter(({ rev }) => rev > since).sort((a, b) => a.id - b.id);
  return {
    tasks: changed(
      isRecent
        ? head.tasks
        : state.select(
            () => true,
            ({ rev }) => rev > since,
          ),
    ),
    deleted: changed(deleted),
  };
}
