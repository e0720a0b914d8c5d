import { BadInput } from '../../base/errors/refusal.ts';

/** These are far above real use. They keep the head small and every walk of the tree short. */
export const LIMITS = {
  title: 500,
  type: 40,
  tag: 40,
  item: 2000,
  reason: 2000,
  result: 4000,
  quote: 2000,
  scope: 4000,
  command: 4000,
  link: 2000,
  note: 20_000,
  session: 200,
  filter: 500,
  address: 1000,
  sender: 1000,
  terms: 2000,
  charge: 500,
  reference: 200,
  description: 2000,
  pattern: 40,
  depth: 32,
  tags: 50,
};

export type LimitName = Exclude<keyof typeof LIMITS, 'depth' | 'tags'>;

/** Trims text and checks its length. Empty text becomes undefined. */
export function optionalText(field: LimitName, text: string): string | undefined {
  const trimmed = text.trim();
  if (trimmed.length > LIMITS[field]) {
    throw new BadInput(
      'too-long',
      `The ${field} has ${trimmed.length} characters; the limit is ${LIMITS[field]}.`,
      'Shorten it.',
    );
  }
  return trimmed || undefined;
}

// Spelled out, because a Unicode property class takes a hook half a millisecond to compile.
const VISIBLE = /[!-~]|[^\0-\xa0\xad\s\u200b-\u200f\u202a-\u202e\u2060-\u2069]/;

export function requiredText(field: LimitName, text: string): string {
  const trimmed = optionalText(field, text);
  if (!trimmed || !VISIBLE.test(trimmed)) {
    throw new BadInput('empty', `The ${field} is empty.`, 'Give it at least one word.');
  }
  return trimmed;
}
