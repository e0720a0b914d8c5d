import path from 'node:path';
import * as v from 'valibot';
import type { Context } from '../../../app/context.ts';
import { bestEffort } from '../../../base/system/errors.ts';
import { replaceFile } from '../../../base/system/files.ts';
import { readOptionalJson } from '../../../base/system/optional-json.ts';
import { pluginNames, syncDirectory } from './directory.ts';

export const cursorSchema = v.object({ storeId: v.string(), rev: v.number() });
export type Cursor = v.InferOutput<typeof cursorSchema>;

const statusSchema = v.object({
  /** The store's cursor when the last good run began. */
  synced: v.optional(cursorSchema),
  endedAt: v.optional(v.number()),
  /** Why the last run failed. */
  error: v.optional(v.string()),
  /** The plugin has asked not to be run before this instant. */
  retryAt: v.optional(v.number()),
  /** The run in progress, so that others wait for it even if the process that started it has died. */
  running: v.optional(v.object({ pid: v.number(), deadlineMs: v.number() })),
});
export type PluginStatus = v.InferOutput<typeof statusSchema>;

export const pluginHome = (context: Context, name: string): string =>
  path.join(syncDirectory(context), 'plugins', name);
/** The plugin's working directory, where it keeps its cursor. */
export const stateDirectory = (context: Context, name: string): string => path.join(pluginHome(context, name), 'state');

/** Two files in that directory through which a plugin reports back. */
export const RETRY_FILE = 'retry-at';
export const LEFT_OUT_FILE = 'left-out.txt';

const statusFile = (context: Context, name: string) => path.join(pluginHome(context, name), 'status.json');

export const readStatus = (context: Context, name: string): PluginStatus =>
  readOptionalJson(statusFile(context, name), statusSchema) ?? {};

export const writeStatus = (context: Context, name: string, status: PluginStatus): void =>
  bestEffort(() => replaceFile(statusFile(context, name), JSON.stringify(status), 0o600));

export const failingPlugins = (context: Context): string[] =>
  bestEffort(() => pluginNames(context).filter((name) => readStatus(context, name).error !== undefined)) ?? [];
