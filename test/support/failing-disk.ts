import fs from 'node:fs';

/** EIO strikes once. A full disk stays full, and a denied permission stays denied. After KILL, no operation happens. */
export type Fault = 'EIO' | 'ENOSPC' | 'EACCES' | 'KILL';

type Call = (...args: unknown[]) => unknown;

const NEEDS_SPACE = /^(write|mkdir|fsync|rename)/;

/**
 * Runs `action` while the `step`th file operation under `directory` fails. `struck` names that operation, and is
 * undefined if the action had fewer.
 */
export async function withFailingDisk<T>(directory: string, fault: Fault, step: number, action: () => Promise<T>) {
  const opened = new Map<unknown, string | undefined>();
  let [count, isInsideCall] = [0, false];
  let struck: string | undefined;

  function fails(name: string, file: string | undefined, flags: unknown): boolean {
    if (!file?.startsWith(directory)) return false;
    if (fault === 'KILL' && struck) return true;
    const needsSpace = NEEDS_SPACE.test(name) || (name === 'openSync' && flags !== 'r');
    if ((fault === 'ENOSPC' || fault === 'KILL') && !needsSpace) return false;
    if (++count === step) struck = `${name} ${file.slice(directory.length)}`;
    return fault === 'EIO' ? count === step : count >= step;
  }

  const failing =
    (name: string, real: Call): Call =>
    (...args) => {
      // Node builds some of these calls from the others.
      if (isInsideCall) return real(...args);
      const [target, data, options] = args;
      const file = typeof target === 'number' ? opened.get(target) : String(target);
      const isDead = fault === 'KILL' && struck !== undefined;
      isInsideCall = true;
      try {
        if (!fails(name, file, data)) {
          const result = real(...args);
          if (name === 'openSync') opened.set(result, file);
          return result;
        }
        if (name === 'existsSync') return false;
        // A close that fails still frees the descriptor.
        if (name === 'closeSync') real(...args);
        if (name === 'writeFileSync' && fault !== 'EACCES' && !isDead)
          real(target, (data as string).slice(0, (data as string).length / 2), options);
        throw Object.assign(new Error(`${fault}: injected, ${name}`), { code: fault, syscall: name });
      } finally {
        isInsideCall = false;
      }
    };

  const originals = Object.entries(fs).filter(([name]) => name.endsWith('Sync')) as [string, Call][];
  const native = failing('realpathSync', fs.realpathSync.native as Call);
  Object.assign(fs, Object.fromEntries(originals.map(([name, real]) => [name, failing(name, real)])));
  Object.assign(fs.realpathSync, { native });
  try {
    return { ...(await action()), struck };
  } finally {
    Object.assign(fs, Object.fromEntries(originals));
  }
}
