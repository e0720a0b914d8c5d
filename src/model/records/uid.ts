import { hashOf } from '../../base/hash.ts';
import type { Item } from './item.ts';
import type { Task } from './task.ts';

// A uid identifies a task or an item on every machine. It starts with a letter, so it cannot be taken for a numeric id.

const HALF = 7;

export const isUid = (text: string): boolean => /^u[0-9a-z]{14}$/.test(text);

const randomHalf = () =>
  Math.random()
    .toString(36)
    .slice(2, 2 + HALF)
    .padEnd(HALF, '0');

export const randomUid = (): string => `u${randomHalf()}${randomHalf()}`;

const halfOf = (text: string) => hashOf(text).toString(36).padStart(HALF, '0');

/** A uid for a record that two machines may each create, and that must get the same uid on both. */
export const derivedUid = (seed: string): string => `u${halfOf(`${seed} 1`)}${halfOf(`2 ${seed}`)}`;

/** The uid of a task that was stored without one. Every copy of the store derives the same. */
export const defaultUidOf = ({ id, created }: Pick<Task, 'id' | 'created'>): string => derivedUid(`${id} ${created}`);

export const itemUidOf = (task: Pick<Task, 'created'>, item: Item): string =>
  item.uid ?? derivedUid(`item ${item.id} ${task.created}`);
