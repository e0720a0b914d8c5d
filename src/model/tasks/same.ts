import { allPeriods } from '../clock/periods.ts';
import type { Task } from '../records/task.ts';
import { birthUidOf } from '../records/uid.ts';

// Which tasks of two stores are the same ones. A uid says so, but format 1 had none, and two stores that imported one
// file have each made their own.

const birthOf = ({ id, created }: Task) => `todo ${id} ${created}`;
const hasBirthUid = (task: Task) => task.uid === birthUidOf(task);

/** What another store can know a task by, besides its uid. */
export const originOf = (task: Task): string | undefined =>
  task.origin ?? (hasBirthUid(task) ? birthOf(task) : undefined);

function looksAlike(own: Task, theirs: Task): boolean {
  const [a, b] = [allPeriods(own)[0], theirs.periods[0]];
  return own.title === theirs.title || (a !== undefined && a.start === b?.start && a.end === b.end);
}

/**
 * The task of ours that each of theirs is. Each of theirs has the id that it has in its own store. A script can make the
 * id and creation of a task alike in any two stores, so those count only if something more shows a common past.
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
  const byUid = pairs(({ uid }) => uid).filter(({ own, other }) => !hasBirthUid(own) || !hasBirthUid(other));
  const byBirth = pairs(
    (task) => (hasBirthUid(task) ? birthOf(task) : undefined),
    ({ origin }) => origin,
  );
  const isKin = isOneStore || byBirth.some(({ own, other }) => looksAlike(own, other));
  const same = new Map<Task, Task>();
  const claimed = new Set<Task>();
  for (const { own, other } of [...byUid, ...(isKin ? byBirth : []), ...pairs(({ origin }) => origin, birthOf)]) {
    if (same.has(other) || claimed.has(own)) continue;
    same.set(other, own);
    claimed.add(own);
  }
  return same;
}
