import { allPeriods } from '../clock/periods.ts';
import type { Task } from '../records/task.ts';
import { defaultUidOf } from '../records/uid.ts';

// Matches the tasks of two stores. Uids are not always enough: a derived uid can be equal by chance, and two stores
// that imported the same file have each made their own.

const creationKeyOf = ({ id, created }: Task) => `todo ${id} ${created}`;
const hasDerivedUid = (task: Task) => task.uid === defaultUidOf(task);

/** The key, besides its uid, by which another store can recognise a task. */
export const originOf = (task: Task): string | undefined =>
  task.origin ?? (hasDerivedUid(task) ? creationKeyOf(task) : undefined);

function looksAlike(own: Task, theirs: Task): boolean {
  const [a, b] = [allPeriods(own)[0], theirs.periods[0]];
  return own.title === theirs.title || (a !== undefined && a.start === b?.start && a.end === b.end);
}

/**
 * Maps each of their tasks, which still have their own store's ids, to the same task of ours. A script can create tasks
 * with equal ids and creation times in unrelated stores, so such a match counts only with other evidence of a common
 * past.
 */
export function sameTasks(ours: readonly Task[], theirs: readonly Task[], isOneStore = false): Map<Task, Task> {
  const pairs = (keyOf: (task: Task) => string | undefined, ...theirKeys: (typeof keyOf)[]) => {
    const here = new Map(ours.map((own) => [keyOf(own), own]));
    here.delete(undefined);
    return [keyOf, ...theirKeys].flatMap((key) =>
      theirs.flatMap((other) => {
        const own = here.get(key(other));
        return own ? [{ own, other }] : [];
      }),
    );
  };
  const byUid = pairs(({ uid }) => uid).filter(({ own, other }) => !hasDerivedUid(own) || !hasDerivedUid(other));
  const byCreation = pairs(
    (task) => (hasDerivedUid(task) ? creationKeyOf(task) : undefined),
    ({ origin }) => origin,
  );
  const hasCommonPast = isOneStore || byCreation.some(({ own, other }) => looksAlike(own, other));
  const same = new Map<Task, Task>();
  const claimed = new Set<Task>();
  for (const { own, other } of [
    ...byUid,
    ...(hasCommonPast ? byCreation : []),
    ...pairs(({ origin }) => origin, creationKeyOf),
  ]) {
    if (same.has(other) || claimed.has(own)) continue;
    same.set(other, own);
    claimed.add(own);
  }
  return same;
}
