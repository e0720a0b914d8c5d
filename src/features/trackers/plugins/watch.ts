import fs from 'node:fs';
import path from 'node:path';
import type { Context } from '../../../app/context.ts';
import { bestEffort } from '../../../base/system/errors.ts';
import { Schedule } from '../../machines/exchange/schedule.ts';
import { pluginNames, pluginsDirectory, syncDirectory, wakePlugins } from './directory.ts';
import { cursorOf, runPlugin, TOUCH_MS, tryLock, waitsUntil } from './run.ts';
import { readStatus } from './status.ts';

/** A burst of writes becomes one run. */
const SETTLE_MS = 150;

/**
 * Exchanges with other machines, and runs each plugin whenever the store has changed since that plugin last started. So
 * a write during a run causes one more run. It ends when nothing has been written for one heartbeat window and no
 * plugin is waiting to retry. The next write starts another watcher.
 */
export async function watchPlugins(context: Context): Promise<void> {
  const lock = tryLock(syncDirectory(context), context);
  if (!lock) return;
  const begunAt = new Map<string, string>();
  const running = new Set<string>();
  let [position, changedMs] = ['', Date.now()];
  const positionNow = () => JSON.stringify(cursorOf(context));

  await new Promise<void>((resolve) => {
    let isDue = false;
    const schedule = new Schedule(context, soon);
    function startWhatIsDue(): boolean {
      const [names, next] = [pluginNames(context), positionNow()];
      if (next !== position) [position, changedMs] = [next, Date.now()];
      const isShared = schedule.check(cursorOf(context).rev);
      let isWaiting = false;
      // Start none during an exchange, which may show that another machine leads now.
      for (const name of names.filter((each) => !running.has(each) && !schedule.isRunning)) {
        // Include the file's time, so that a replaced plugin runs again.
        const due = `${position} ${fs.statSync(path.join(pluginsDirectory(context), name), { throwIfNoEntry: false })?.mtimeMs}`;
        const awaitsRetry = readStatus(context, name).retryAt !== undefined;
        isWaiting ||= awaitsRetry;
        if (awaitsRetry ? waitsUntil(context, name) : begunAt.get(name) === due) continue;
        begunAt.set(name, due);
        running.add(name);
        void runPlugin(context, name)
          .catch(() => {})
          .then(() => {
            running.delete(name);
            soon();
          });
      }
      const isInUse = Date.now() - changedMs < 1000 * context.store.read(({ settings }) => settings.window);
      return (isShared || names.length > 0) && (isInUse || isWaiting);
    }
    function check(): void {
      isDue = false;
      let staysOn = false;
      lock?.touch();
      // If the store is gone or damaged, the watcher ends.
      bestEffort(() => {
        staysOn = lock?.isHeld === true && fs.existsSync(context.store.headPath) && startWhatIsDue();
      });
      if (!staysOn && running.size === 0 && !schedule.isRunning) resolve();
    }
    function soon(): void {
      if (!isDue) setTimeout(check, SETTLE_MS);
      isDue = true;
    }
    // File events can be missed, so poll too.
    setInterval(soon, TOUCH_MS);
    bestEffort(() => fs.watch(context.store.directory, soon).on('error', () => {}));
    check();
  });

  lock.release();
  // A write may have seen the lock just before its release, and so started no watcher.
  bestEffort(() => fs.existsSync(context.store.headPath) && positionNow() !== position && wakePlugins(context));
}
