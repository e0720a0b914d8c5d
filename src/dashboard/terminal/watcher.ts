import fs from 'node:fs';
import type { FSWatcher } from 'chokidar';
import { bestEffort } from '../../base/system/errors.ts';
import type { Store } from '../../store/store.ts';
import { readTransient, TRANSIENT_FILE } from '../../store/transient.ts';

const POLL_MS = 1000;

/** Some file systems keep times to two seconds, so a file is read on this many polls after its stamp has changed. */
const POLLS_AFTER_CHANGE = 4;

/** It opens the file, because a network mount may answer a bare `stat` from its cache. */
function stampOf(file: string): string | undefined {
  if (!fs.existsSync(file)) return undefined;
  const descriptor = fs.openSync(file, 'r');
  try {
    const { ino, size, ctimeMs } = fs.fstatSync(descriptor);
    return `${ino} ${size} ${ctimeMs}`;
  } finally {
    fs.closeSync(descriptor);
  }
}

/**
 * Calls `onChange` when the head or the agents' transient state has changed. File events make that instant, but some
 * mounts send none and the directory can come and go, so it also polls each second. Start it before the first read, so
 * that no write falls between the two.
 */
export function watchStore(store: Store, onChange: () => void): () => void {
  const read = () =>
    Buffer.concat([bestEffort(() => store.headBytes()), readTransient(store)].map((bytes) => bytes ?? Buffer.alloc(1)));
  let seen = read();
  let last = { stamps: '', polls: 0 };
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
    const stamps = [store.headPath, store.path(TRANSIENT_FILE)].map((file) => bestEffort(() => stampOf(file))).join();
    last = { stamps, polls: stamps === last.stamps ? last.polls + 1 : 0 };
    if (last.polls < POLLS_AFTER_CHANGE) check();
  }

  const first = setTimeout(poll, 0);
  const timer = setInterval(poll, POLL_MS);
  return () => {
    clearTimeout(first);
    clearInterval(timer);
    unwatch();
  };
}
