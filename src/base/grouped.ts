/** Appends a member to the list under a key, and creates the list if needed. */
export function addTo<K, T>(groups: Map<K, T[]>, key: K, member: T): void {
  if (!groups.get(key)?.push(member)) groups.set(key, [member]);
}

/** `Map.groupBy`, which Node 20 lacks. */
export function grouped<T, K>(list: Iterable<T>, keyOf: (each: T) => K): Map<K, [T, ...T[]]> {
  const groups = new Map<K, [T, ...T[]]>();
  for (const each of list) addTo(groups, keyOf(each), each);
  return groups;
}
