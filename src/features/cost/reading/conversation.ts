import type { Range } from '../../../base/range.ts';
import { union } from '../../../base/range.ts';
import type { TrailEntry, TrailMove, TrailPlace } from '../../../store/trail.ts';
import type { Dollars, Request } from '../../agents/profile/usage.ts';

export interface GitCommit {
  readonly hash: string;
  readonly subject: string;
  readonly at: number;
  readonly branch?: string;
  /** The commit that it amends. */
  readonly replaces?: string;
}

/** The branch that a work tree was on from `at` on. With no `branch`, its head was detached. */
export interface Checkout {
  readonly at: number;
  readonly branch?: string;
}

/** All that has been read about one conversation, from its transcripts, the store's trail and git. */
export interface Conversation {
  readonly id: string;
  client?: string;
  /** Where its first request was made. */
  directory?: string;
  /** By key, and without copies of other conversations' requests. */
  readonly requests: Map<string, Request>;
  /** The time of the last request that was a copy. */
  copiedUntilMs?: number;
  dollars?: Dollars;
  moves: readonly TrailMove[];
  places: readonly TrailPlace[];
  worked: readonly Range[];
  commits: readonly GitCommit[];
  checkouts: readonly Checkout[];
  /** When git was last read for it. */
  gitReadAt?: number;
}

export const newConversation = (id: string): Conversation => ({
  id,
  requests: new Map(),
  moves: [],
  places: [],
  worked: [],
  commits: [],
  checkouts: [],
});

/** A move at 0 only stands in for a history that is not known, so it never replaces one. */
export function rebind(conversation: Conversation, since: number, moves: readonly TrailMove[]): void {
  const known = conversation.moves;
  const added = moves.filter(({ at }) => at >= since || known.length === 0).map(({ at, task }) => ({ at, task }));
  conversation.moves = [...known.filter(({ at }) => at < since), ...added];
}

/** Applying entries a second time, in the same order, changes nothing. */
export function applyEntry(conversation: Conversation, { bound, place, worked }: TrailEntry): void {
  if (bound) rebind(conversation, bound.since, bound.moves);
  if (place) conversation.places = [...conversation.places.filter(({ at }) => at < place.at), place];
  if (worked) conversation.worked = union([...conversation.worked, worked]);
}

/** Every instant at which the conversation is known to have been there. */
export const signsOf = ({ requests, moves, places, worked }: Conversation): number[] => [
  ...[...requests.values()].map(({ ms }) => Math.floor(ms / 1000)),
  ...[...moves, ...places].flatMap(({ at }) => at || []),
  ...worked.flatMap(({ start, end }) => [start, end]),
];

export const rangeOf = (instants: readonly number[]): Range => ({
  start: instants.reduce((least, at) => Math.min(least, at), instants[0] ?? 0),
  end: instants.reduce((most, at) => Math.max(most, at), 0) + 1,
});
