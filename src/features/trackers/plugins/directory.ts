import fs from 'node:fs';
import path from 'node:path';
import { configDirectory } from '../../../app/config-directory.ts';
import type { Context, Guard, Host } from '../../../app/context.ts';
import { Refusal } from '../../../base/errors/refusal.ts';
import { hashOf } from '../../../base/hash.ts';
import { bestEffort } from '../../../base/system/errors.ts';
import { listDirectory } from '../../../base/system/files.ts';
import { isLocked } from '../../../store/lock.ts';
import { machinesDirectory } from '../../machines/membership.ts';

/** Holds the plugin's name, in a plugin and in all processes that it starts. */
export const PLUGIN_VARIABLE = 'TODO_PLUGIN';

export const pluginsDirectory = (host: Host): string => path.join(configDirectory(host), 'plugins');

/** Locks, cursors and the outcome of runs. Each store has its own. */
export const syncDirectory = (context: Context): string =>
  path.join(configDirectory(context), 'sync', hashOf(context.store.directory).toString(36));

function isExecutable(file: string): boolean {
  try {
    const stats = fs.statSync(file);
    return stats.isFile() && (stats.mode & 0o111) !== 0;
  } catch {
    return false;
  }
}

/** The executables in the plugins directory, except hidden files and editors' backups. */
export function pluginNames(host: Host): string[] {
  const directory = pluginsDirectory(host);
  if (!fs.existsSync(directory)) return [];
  return listDirectory(directory)
    .filter((name) => !/^\.|~$/.test(name) && isExecutable(path.join(directory, name)))
    .sort();
}

/**
 * Starts the watcher, which runs plugins and exchanges, unless it is running. Starting a process would make a beat a
 * quarter slower, so the watcher stays for a while and most writes only check its lock. This never fails a write.
 */
export function wakePlugins(context: Context): void {
  bestEffort(() => {
    const isWanted = pluginNames(context).length > 0 || fs.existsSync(machinesDirectory(context));
    if (!isWanted || isLocked(syncDirectory(context), context)) return;
    const env = {
      HOME: context.userHome,
      TODO_HOME: context.store.home,
      // Git needs it, and it changes at each login.
      SSH_AUTH_SOCK: context.env.SSH_AUTH_SOCK,
      XDG_CONFIG_HOME: path.dirname(configDirectory(context)),
    };
    const child = context.childProcess().spawn(context.node, [path.join(context.programs, 'todo-sync.cjs'), 'watch'], {
      cwd: '/',
      env,
      detached: true,
      stdio: 'ignore',
    });
    child.on('error', () => {}).unref();
  });
}

export const pluginsGuard: Guard = {
  before({ env }) {
    if (env[PLUGIN_VARIABLE])
      throw new Refusal(
        'read-only',
        'The store cannot be changed from here.',
        'Only reading is allowed, as with: todo export',
      );
  },
  after: wakePlugins,
};
