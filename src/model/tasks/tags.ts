import { BadInput } from '../../base/errors/refusal.ts';
import { LIMITS, requiredText } from '../records/limits.ts';
import type { Task } from '../records/task.ts';

/** Normalises a tag to one word in lower case, without a leading + or #. */
export function tagOf(text: string): string {
  const tag = requiredText('tag', text.trim().replace(/^[+#]/, '')).normalize().toLowerCase();
  if (/[\s,"]/.test(tag))
    throw new BadInput('bad-tag', `A tag is one word, not "${tag}".`, 'For example: auth, or on-hold');
  return tag;
}

/** Every tag that these tasks have, in alphabetical order. */
export const tagsOf = (tasks: readonly Task[]): string[] => [...new Set(tasks.flatMap(({ tags = [] }) => tags))].sort();

/** Tags are removed before any are added. */
export interface TagEdit {
  readonly untag?: readonly string[] | 'all';
  readonly tag?: readonly string[];
}

export function tagsAfter({ tags = [] }: Task, { tag = [], untag = [] }: TagEdit): string[] | undefined {
  const removed = untag === 'all' ? tags : untag.map(tagOf);
  const all = [...new Set([...tags.filter((each) => !removed.includes(each)), ...tag.map(tagOf)])];
  if (all.length > LIMITS.tags)
    throw new BadInput('too-long', `That makes ${all.length} tags; the limit is ${LIMITS.tags}.`, 'Remove some.');
  return all.length > 0 ? all : undefined;
}
