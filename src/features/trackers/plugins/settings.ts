import fs from 'node:fs';
import path from 'node:path';
import * as v from 'valibot';
import { configDirectory, isServed, saveJson, servedEntries, servedStoreOf } from '../../../app/config-directory.ts';
import type { Context } from '../../../app/context.ts';
import { readOptionalJson } from '../../../base/system/optional-json.ts';

/** The file that names the store that a plugin serves, and holds its settings and credentials. */
export const settingsFile = (context: Context, name: string): string =>
  path.join(configDirectory(context), 'plugin-settings', `${name}.json`);

/** A plugin that was put in the directory by hand serves the first store that runs it. */
export function claimPlugin(context: Context, name: string): void {
  if (!fs.existsSync(settingsFile(context, name))) saveJson(settingsFile(context, name), servedStoreOf(context));
}

/** The directory of the store that a plugin serves, if that is not this one. */
export function otherStoreOf(context: Context, name: string): string | undefined {
  const served = readOptionalJson(settingsFile(context, name), v.object(servedEntries));
  return served && !isServed(context, served) ? served.store : undefined;
}
