import { deepEqual } from '../../../base/equal.ts';
import { isUid } from '../../../model/records/uid.ts';
import type { SharedDocument } from './document.ts';

// Each task has one map in the document, named by its uid. The first word of a key says what it holds:
//   field NAME           one of the task's fields, or with a further word one member of a list
//   item UID NAME        the same for an item
//   time …, gap …        see time/stretches.ts
//   link UID             the two tasks' maps may hold each other's items and time
//   removed, left, born  see merge/sending.ts
//   children, stop …     see records/order.ts and time/stops.ts
//   into, apart          see merge/folders.ts
// An item or a stretch stays in the map in which it began, even if it moves to another task. So a correction on one
// machine still applies after a move on another.

/** A record, split into values that merge separately. A name with a space in it is a member of a list. */
export type Values = ReadonlyMap<string, unknown>;

export const FIELD = 'field ';

const isMember = (name: string) => name.includes(' ');

/** A list's member is stored with its position. */
type Member = readonly [place: number, value: unknown];

export const decodeValue = (name: string, stored: unknown): unknown =>
  isMember(name) ? (stored as Member | undefined)?.[1] : stored;

/** The members of each list come in order. */
export function decodeValues(stored: Iterable<readonly [string, unknown]>): Values {
  const placeOf = ([name, value]: readonly [string, unknown]) => (isMember(name) ? (value as Member)[0] : 0);
  const sorted = [...stored].sort((a, b) => placeOf(a) - placeOf(b) || (a[0] < b[0] ? -1 : 1));
  return new Map(sorted.map(([name, value]) => [name, decodeValue(name, value)]));
}

export function entriesUnder(document: SharedDocument, map: string, prefix: string): [string, unknown][] {
  const found: [string, unknown][] = [];
  for (const [key, value] of document.entries(map))
    if (key.startsWith(prefix)) found.push([key.slice(prefix.length), value]);
  return found;
}

export const readValues = (document: SharedDocument, map: string, prefix: string): Values =>
  decodeValues(entriesUnder(document, map, prefix));

export const isSameValues = (a: Values, b: Values): boolean =>
  a.size === b.size && [...a].every(([name, value]) => deepEqual(value, b.get(name)));

/** Writes only the values that have changed, so that it does not override another machine's edits of the others. */
export function writeValues(
  document: SharedDocument,
  map: string,
  prefix: string,
  before: Values,
  wanted: Values,
): void {
  const placeOf = (name: string) => (document.entries(map).get(prefix + name) as Member | undefined)?.[0];
  let last = [...before.keys()].filter(isMember).reduce((most, name) => Math.max(most, placeOf(name) ?? 0), 0);
  for (const name of before.keys()) if (!wanted.has(name)) document.edit(map, prefix + name, undefined);
  for (const [name, value] of wanted)
    document.edit(map, prefix + name, isMember(name) ? [placeOf(name) ?? ++last, value] : value);
}

/** The members of one list. Undefined if it has none. */
export function membersOf<T>(values: Values, list: string): T[] | undefined {
  const members = [...values].filter(([name]) => name.startsWith(`${list} `)).map(([, value]) => value as T);
  return members.length > 0 ? members : undefined;
}

export const plainValues = (values: Values): Record<string, unknown> =>
  Object.fromEntries([...values].filter(([name]) => !isMember(name)));

/** Leaves out unset values. */
export const valuesOf = (entries: readonly (readonly [string, unknown])[]): Values =>
  new Map(entries.filter(([, value]) => value !== undefined && value !== null));

export function link(document: SharedDocument, a: string, b: string): void {
  if (a === b) return;
  document.set(a, `link ${b}`, true);
  document.set(b, `link ${a}`, true);
}

/** A task's uid, and those of the tasks with which it has exchanged items or time. */
export const withLinked = (document: SharedDocument, uid: string): string[] => [
  uid,
  ...entriesUnder(document, uid, 'link ')
    .map(([other]) => other)
    .filter(isUid),
];
