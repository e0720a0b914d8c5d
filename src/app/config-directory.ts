import fs from 'node:fs';
import path from 'node:path';
import * as v from 'valibot';
import { bestEffort } from '../base/system/errors.ts';
import { replaceFile } from '../base/system/files.ts';
import { resolveLinks } from '../base/system/paths.ts';
import { Store } from '../store/store.ts';
import { type Context, type Host, xdgDirectory } from './context.ts';

// Programs to run, and settings that name them, live here. They must not be in the store, which sandboxed agents can
// write.
export const configDirectory = (host: Host): string =>
  path.join(xdgDirectory(host, 'XDG_CONFIG_HOME', '.config'), 'todo');

export function saveJson(file: string, json: object): void {
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  replaceFile(file, `${JSON.stringify(json)}\n`, 0o600);
}

// Anything that sends time elsewhere is tied to one store. Otherwise, run on a scratch store, it would delete all it
// has sent.

export const servedEntries = { store: v.string(), storeId: v.optional(v.string()) };

export interface Served {
  /** The store's directory. */
  readonly store: string;
  readonly storeId?: string;
}

export function servedStoreOf({ store }: Context): Served {
  fs.mkdirSync(store.directory, { recursive: true, mode: 0o700 });
  return { store: resolveLinks(store.directory), storeId: store.read(({ head }) => head.storeId) || undefined };
}

export const hasStoreId = ({ store }: Context, { storeId }: Served): boolean =>
  storeId !== undefined && store.read(({ head }) => head.storeId) === storeId;

/** Whether the context has the served store, even if that has been moved since, with or without a link left behind. */
export function isServed(context: Context, served: Served): boolean {
  const { directory, headPath } = new Store(served.store);
  const isAt = (place: string) => place === context.store.directory;
  if (isAt(directory) || isAt(bestEffort(() => resolveLinks(directory)) ?? '')) return true;
  return !fs.existsSync(headPath) && hasStoreId(context, served);
}
