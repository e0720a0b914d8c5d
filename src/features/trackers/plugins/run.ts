import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import * as v from 'valibot';
import { configDirectory } from '../../../app/config-directory.ts';
import type { Context } from '../../../app/context.ts';
import { readInstant } from '../../../base/dates/when.ts';
import { Refusal } from '../../../base/errors/refusal.ts';
import { bestEffort, errorCode, ifPresent } from '../../../base/system/errors.ts';
import { randomName, readStart } from '../../../base/system/files.ts';
import { readOptionalJson } from '../../../base/system/optional-json.ts';
import { safeText } from '../../../base/text/text.ts';
import { Lock } from '../../../store/lock.ts';
import { otherLead } from '../../machines/membership.ts';
import { PLUGIN_VARIABLE, pluginsDirectory, syncDirectory } from './directory.ts';
import { claimPlugin, otherStoreOf } from './settings.ts';
import {
  type Cursor,
  LEFT_OUT_FILE,
  pluginHome,
  RETRY_FILE,
  readStatus,
  stateDirectory,
  writeStatus,
} from './status.ts';

/** EX_TEMPFAIL: the plugin has made progress, and has more to do than fits in one run. */
export const MORE_TO_DO = 75;
const MOST_RERUNS = 200;
const TIMEOUT_SECONDS = 60;
const GRACE_MS = 2000;
export const TOUCH_MS = 1000;

export const cursorOf = ({ store }: Context): Cursor =>
  store.read(({ head }) => ({ storeId: head.storeId, rev: head.rev }));

function timeoutMs(context: Context): number {
  const schema = v.object({ timeoutSeconds: v.pipe(v.number(), v.minValue(1), v.maxValue(86_400)) });
  return (
    1000 *
    (readOptionalJson(path.join(configDirectory(context), 'sync.json'), schema)?.timeoutSeconds ?? TIMEOUT_SECONDS)
  );
}

/** A directory with only our programs and this Node. It goes first in a plugin's PATH. */
function toolsDirectory(context: Context): string {
  const directory = path.join(syncDirectory(context), 'bin');
  const tools = {
    node: context.node,
    todo: path.join(context.programs, 'todo.cjs'),
    'todo-sync': path.join(context.programs, 'todo-sync.cjs'),
  };
  fs.mkdirSync(directory, { recursive: true, mode: 0o700 });
  for (const [name, target] of Object.entries(tools)) {
    const link = path.join(directory, name);
    if (ifPresent(() => fs.readlinkSync(link)) === target) continue;
    const temporary = `${link}.${randomName()}`;
    fs.symlinkSync(target, temporary);
    fs.renameSync(temporary, link);
  }
  return directory;
}

/** Takes a lock without blocking; undefined if another process has it. */
export function tryLock(directory: string, context: Context): Lock | undefined {
  const lock = new Lock(directory, context);
  try {
    // Long enough to clear a lock whose holder has died.
    lock.acquire(Date.now() + 20);
    return lock;
  } catch (error) {
    lock.release();
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** Runs `action` while no copy of the plugin is running. */
export async function withPluginLock<T>(context: Context, name: string, action: () => T | Promise<T>): Promise<T> {
  let lock = tryLock(pluginHome(context, name), context);
  for (; !lock; lock = tryLock(pluginHome(context, name), context)) await delay(200);
  const timer = setInterval(lock.touch, TOUCH_MS);
  try {
    const { running } = readStatus(context, name);
    // After the deadline the pid may belong to another process, so kill only one that was seen alive before it.
    if (running && Date.now() < running.deadlineMs) {
      while (context.isAlive(running.pid) && Date.now() < running.deadlineMs) await delay(200);
      if (context.isAlive(running.pid)) bestEffort(() => context.signal(-running.pid, 'SIGKILL'));
    }
    return await action();
  } finally {
    clearInterval(timer);
    lock.release();
  }
}

/** The first is Homebrew's on Apple silicon. */
const SYSTEM_PATH = '/opt/homebrew/bin:/usr/local/bin:/usr/bin:/bin';

interface RunResult {
  readonly status: number | null;
  readonly error?: string;
}

async function launch(context: Context, name: string): Promise<RunResult> {
  const cwd = stateDirectory(context, name);
  fs.mkdirSync(cwd, { recursive: true, mode: 0o700 });
  const PATH = `${toolsDirectory(context)}:${SYSTEM_PATH}`;
  const env = { HOME: context.userHome, TODO_HOME: context.store.home, PATH, [PLUGIN_VARIABLE]: name };
  const limit = timeoutMs(context);
  return new Promise((resolve) => {
    // Give it its own process group, so that ending it also ends its children.
    const child = context.childProcess().spawn(path.join(pluginsDirectory(context), name), [], {
      cwd,
      env,
      detached: true,
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    const { pid } = child;
    const signal = (which: NodeJS.Signals) => bestEffort(() => pid && context.signal(-pid, which));
    let [stderrTail, isHung] = ['', false];
    const timers = [
      setTimeout(() => {
        isHung = true;
        signal('SIGTERM');
      }, limit),
      setTimeout(() => signal('SIGKILL'), limit + GRACE_MS),
    ];
    const finish = (result: RunResult) => {
      timers.forEach(clearTimeout);
      child.stderr.destroy();
      resolve(result);
    };
    if (pid)
      writeStatus(context, name, { ...readStatus(context, name), running: { pid, deadlineMs: Date.now() + limit } });
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      stderrTail = (stderrTail + text).slice(-4000);
    });
    child.on('error', (error) =>
      finish({ status: null, error: `cannot be started (${errorCode(error)}); check its first line` }),
    );
    child.on('exit', async (status, killedBy) => {
      if (isHung) signal('SIGKILL');
      // Wait briefly for the rest of stderr. A child that it left behind may hold the pipe open forever.
      await Promise.race([new Promise((closed) => child.on('close', closed)), delay(200)]);
      const lines = stderrTail.trim().split('\n');
      const reason = safeText(lines.find((line) => /^\w*Error\b/.test(line)) ?? lines.slice(-2).join(' ')).slice(
        0,
        300,
      );
      const cause = isHung ? `ended after ${limit / 1000} s` : killedBy ? `killed by ${killedBy}` : `exit ${status}`;
      finish({ status, error: status === 0 && !isHung ? undefined : reason ? `${cause}: ${reason}` : cause });
    });
  });
}

/** When a plugin that has asked to wait may run again. This uses the system's clock, as the server does. */
export const waitsUntil = (context: Context, name: string): number | undefined =>
  [readStatus(context, name).retryAt].find((at = 0) => 1000 * at > Date.now());

/** Runs a plugin to its end, and saves the outcome. `isAsked` means that the person started this run. */
export function runPlugin(context: Context, name: string, isAsked = false): Promise<void> {
  const file = (base: string) => path.join(stateDirectory(context, name), base);
  return withPluginLock(context, name, async () => {
    if (otherLead(context)) {
      // Its state goes stale while another machine sends. Drop it, so that it starts afresh if this machine leads
      // again.
      fs.rmSync(stateDirectory(context, name), { recursive: true, force: true });
      return writeStatus(context, name, {});
    }
    if (waitsUntil(context, name)) return;
    const cursor = cursorOf(context);
    claimPlugin(context, name);
    const other = otherStoreOf(context, name);
    if (other !== undefined) {
      fs.mkdirSync(stateDirectory(context, name), { recursive: true, mode: 0o700 });
      fs.writeFileSync(file(LEFT_OUT_FILE), `all of this store, since it was added for the one in ${other}\n`);
      return writeStatus(context, name, { synced: cursor, endedAt: context.now() });
    }
    for (const base of isAsked ? [RETRY_FILE, LEFT_OUT_FILE] : [RETRY_FILE]) fs.rmSync(file(base), { force: true });
    let result: RunResult = { status: MORE_TO_DO };
    let retryAt: number | undefined;
    for (let run = 0; result.status === MORE_TO_DO && retryAt === undefined && run < MOST_RERUNS; run++) {
      result = await launch(context, name).catch((error) => ({
        status: null,
        error: `cannot be started (${errorCode(error)})`,
      }));
      const asked = result.status === MORE_TO_DO ? readInstant(readStart(file(RETRY_FILE), 100)) : undefined;
      retryAt = asked && Math.max(asked, Math.ceil(Date.now() / 1000) + 1);
    }
    const error = retryAt ? undefined : result.error;
    writeStatus(context, name, {
      synced: result.error ? readStatus(context, name).synced : cursor,
      endedAt: context.now(),
      error,
      retryAt,
    });
  });
}
