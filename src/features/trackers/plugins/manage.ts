import fs from 'node:fs';
import path from 'node:path';
import { saveJson, servedStoreOf } from '../../../app/config-directory.ts';
import type { Context } from '../../../app/context.ts';
import { BadInput, Refusal } from '../../../base/errors/refusal.ts';
import { MIB } from '../../../base/input-limits.ts';
import { errorCode } from '../../../base/system/errors.ts';
import { listDirectory, readStart, replaceFile } from '../../../base/system/files.ts';
import { readOptionalJson } from '../../../base/system/optional-json.ts';
import { pluginNames, pluginsDirectory, syncDirectory } from './directory.ts';
import { cursorOf, waitsUntil, withPluginLock } from './run.ts';
import { settingsFile } from './settings.ts';
import {
  type Cursor,
  cursorSchema,
  LEFT_OUT_FILE,
  pluginHome,
  readStatus,
  stateDirectory,
  writeStatus,
} from './status.ts';

export function requirePlugin(context: Context, name: string): string {
  const names = pluginNames(context);
  if (names.includes(name)) return name;
  throw new Refusal(
    'not-found',
    `There is no plugin "${name}".`,
    names.length > 0 ? `There are: ${names.join(', ')}` : 'Add one with: todo-sync add',
  );
}

export function requireFreeName(context: Context, name: string): string {
  if (!/^\w[\w.-]{0,63}$/.test(name))
    throw new BadInput(
      'bad-name',
      `"${name}" cannot name a plugin.`,
      'Use letters, digits, dots and dashes: --name NAME',
    );
  if (!fs.lstatSync(path.join(pluginsDirectory(context), name), { throwIfNoEntry: false })) return name;
  throw new Refusal(
    'taken',
    `There is already a plugin "${name}".`,
    `Remove it with todo-sync rm ${name}, or pick another --name.`,
  );
}

export function installPlugin(context: Context, name: string, program: string | Buffer, settings: object): void {
  const hidden = path.join(pluginsDirectory(context), `.${name}`);
  saveJson(settingsFile(context, name), settings);
  fs.mkdirSync(pluginsDirectory(context), { recursive: true, mode: 0o700 });
  // An earlier plugin of this name may have left a cursor, in any store. The new one must not inherit it.
  const stores = path.dirname(syncDirectory(context));
  for (const store of listDirectory(stores))
    fs.rmSync(path.join(stores, store, path.relative(syncDirectory(context), pluginHome(context, name))), {
      recursive: true,
      force: true,
    });
  // Write under a hidden name first, because a visible file may be run at once.
  replaceFile(hidden, program, 0o700);
  fs.renameSync(hidden, path.join(pluginsDirectory(context), name));
}

/** Installs a copy and not a link, because an agent may be able to change the original. */
export function addFile(
  context: Context,
  file: string,
  bundled: readonly string[],
  name = path.basename(file),
): string {
  let program: Buffer;
  try {
    program = fs.readFileSync(path.resolve(context.cwd, file));
  } catch (error) {
    throw new Refusal(
      'no-file',
      `Cannot read ${file}: ${errorCode(error)}.`,
      `Name an executable file, or a bundled plugin: ${bundled.join(', ')}`,
    );
  }
  const firstLine = program.subarray(0, 200).toString('latin1').split('\n')[0] ?? '';
  if (!program.includes(0) && !/^#![^\r]+$/.test(firstLine)) {
    throw new Refusal(
      'not-executable',
      `${file} does not begin with a #! line that the system can run.`,
      'Begin it like #!/usr/bin/env node, and save it with Unix line ends and no byte order mark.',
    );
  }
  installPlugin(context, requireFreeName(context, name), program, servedStoreOf(context));
  return name;
}

export const resetPlugin = (context: Context, name: string): Promise<void> =>
  withPluginLock(context, requirePlugin(context, name), () => {
    fs.rmSync(stateDirectory(context, name), { recursive: true, force: true });
    writeStatus(context, name, {});
  });

export async function removePlugin(context: Context, name: string): Promise<void> {
  fs.rmSync(path.join(pluginsDirectory(context), requirePlugin(context, name)));
  await withPluginLock(context, name, () => fs.rmSync(settingsFile(context, name), { force: true }));
  fs.rmSync(pluginHome(context, name), { recursive: true, force: true });
}

export interface PluginState {
  readonly name: string;
  readonly cursor: number | null;
  /** In revisions. */
  readonly lag: number;
  readonly running: boolean;
  readonly endedAt?: number;
  readonly error?: string;
  readonly retryAt?: number;
  /** The lines of its left-out.txt. */
  readonly leftOut: readonly string[];
}

export function pluginStates(context: Context): PluginState[] {
  const store = cursorOf(context);
  return pluginNames(context).map((name) => {
    const { synced, endedAt, error, running } = readStatus(context, name);
    // A plugin need not use cursor.json. Then fall back on the cursor of its last good run.
    const own: Cursor | undefined =
      readOptionalJson(path.join(stateDirectory(context, name), 'cursor.json'), cursorSchema) ?? synced;
    const cursor = own?.storeId === store.storeId ? own.rev : null;
    return {
      name,
      cursor,
      lag: Math.max(0, store.rev - (cursor ?? 0)),
      running: running !== undefined && context.isAlive(running.pid),
      endedAt,
      error,
      retryAt: waitsUntil(context, name),
      leftOut: readStart(path.join(stateDirectory(context, name), LEFT_OUT_FILE), MIB)
        .split('\n')
        .filter(Boolean),
    };
  });
}
