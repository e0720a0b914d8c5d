/** The last result of each function, so it never grows. Every dashboard has its own. */
export class SelectorCache {
  private readonly last = new Map<unknown, { args: readonly unknown[]; result: unknown }>();

  /** Calls `compute`, unless its last call had the same arguments, compared by identity. */
  get<A extends readonly unknown[], R>(compute: (...args: A) => R, ...args: A): R {
    const last = this.last.get(compute);
    if (last && args.every((arg, index) => arg === last.args[index])) return last.result as R;
    const result = compute(...args);
    this.last.set(compute, { args, result });
    return result;
  }
}
