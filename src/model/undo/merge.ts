import { deepEqual } from '../../base/equal.ts';
import type { Change } from './step.ts';

/** Thrown when undoing a change would overwrite a later one. */
export class Conflict extends Error {}

/** Reverts a change in `current`, field by field. Fields that the change did not touch stay as they are. */
export function revertFields<T extends object>(
  { before, after }: Change<T>,
  current: T,
  what: string,
  skip: readonly string[] = [],
): T {
  const reverted = { ...current };
  for (const key of Object.keys({ ...before, ...after }) as (keyof T & string)[]) {
    if (key === 'rev' || skip.includes(key) || deepEqual(before[key], after[key])) continue;
    if (!deepEqual(current[key], after[key]) && !deepEqual(current[key], before[key]))
      throw new Conflict(`${what} has changed since`);
    reverted[key] = before[key];
  }
  return reverted;
}

/** Like `revertFields`, for a list whose members have ids. The result is in no particular order. */
export function revertList<T extends { id: number }>(
  change: Change<readonly T[]>,
  current: readonly T[],
  what: string,
): T[] {
  const index = (list: readonly T[]) => new Map(list.map((each) => [each.id, each]));
  const [olds, news, result] = [index(change.before), index(change.after), index(current)];
  for (const id of new Set([...olds.keys(), ...news.keys()])) {
    const [before, after, now] = [olds.get(id), news.get(id), result.get(id)];
    if (deepEqual(before, after)) continue;
    if (before && after && now) result.set(id, revertFields({ before, after }, now, what));
    else if (!deepEqual(now, after)) throw new Conflict(`${what} has changed since`);
    else if (before) result.set(id, before);
    else result.delete(id);
  }
  return [...result.values()];
}
