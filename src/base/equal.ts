/** Compares values as JSON would, but ignores any field named `rev`. */
export function deepEqual(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return false;
  const keys = new Set([...Object.keys(a), ...Object.keys(b)]);
  return [...keys].every((key) => key === 'rev' || deepEqual(Reflect.get(a, key), Reflect.get(b, key)));
}
