import fs from 'node:fs';
import type { FSWatcher } from 'chokidar';
import { bestEffort } from '../../base/system/errors.ts';
import type { Store } from '../../store/store.ts';
import { readPassing } from '../../store/transient.ts';

const POLL_MS = 1000;

/**
 * Calls `onChange` when the head or the agents' passing state differs from what it was. File events make that instant, but they are only hints:
 * some mounts send none, and the directory can come and go. So both, which are small, are also compared each second.
 * Start it before the first read, so that no write falls between the two.
 */
export function watchStore(store: Store, onChange: () => void): () => void {
  const read = () =>
    Buffer.concat([bestEffort(() => store.headBytes()), readPassing(store)].map((bytes) => bytes ?? Buffer.alloc(1)));
  let seen = read();
  let watched: { directory: string; watcher: Promise<FSWatcher> } | undefined;

  function check(): void {
    const head = read();
    if (head.equals(seen)) return;
    seen = head;
    onChange();
  }

  async function watch(): Promise<FSWatcher> {
    const chokidar = await import('chokidar');
    return chokidar
      .watch(store.directory, { depth: 0, ignoreInitial: true, ignored: (path) => path !== store.directory })
      .on('raw', check)
      .on('ready', check)
      .on('error', () => {});
  }

  const unwatch = () => void watched?.watcher.then((watcher) => watcher.close());

  function poll(): void {
    const stats = bestEffort(() => fs.statSync(store.directory));
    const directory = stats && `${stats.ino} ${stats.birthtimeMs}`;
    if (directory !== watched?.directory) {
      unwatch();
      watched = directory ? { directory, watcher: watch() } : undefined;
    }
    check();
  }

  const first = setTimeout(poll, 0);
  const timer = setInterval(poll, POLL_MS);
  return () => {
    clearTimeout(first);
    clearInterval(timer);
    unwatch();
  };
}
