import { hashOf } from '../../base/hash.ts';
import type { Item } from './item.ts';
import type { Task } from './task.ts';

// A uid names a task or an item on every machine. Its letter keeps it apart from the ids that a store counts out.

const HALF = 7;

export const isUid = (text: string): boolean => /^u[0-9a-z]{14}$/.test(text);

const randomHalf = () =>
  Math.random()
    .toString(36)
    .slice(2, 2 + HALF)
    .padEnd(HALF, '0');

export const randomUid = (): string => `u${randomHalf()}${randomHalf()}`;

const halfOf = (text: string) => hashOf(text).toString(36).padStart(HALF, '0');

/** For a record that two machines may each make, and must both name alike. */
export const derivedUid = (seed: string): string => `u${halfOf(`${seed} 1`)}${halfOf(`2 ${seed}`)}`;

/** Format 1 stored no uids, and every copy of such a store must give a task the same one. */
export const birthUidOf = ({ id, created }: Pick<Task, 'id' | 'created'>): string => derivedUid(`${id} ${created}`);

export const itemUidOf = (task: Pick<Task, 'created'>, item: Item): string =>
  item.uid ?? derivedUid(`item ${item.id} ${task.created}`);
