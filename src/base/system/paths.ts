import fs from 'node:fs';
import path from 'node:path';
import { bestEffort } from './errors.ts';

/** Expands a leading ~, which no shell has done for a path from a settings file, a prompt or a quoted variable. */
export const expandHome = (file: string, home: string): string =>
  file === '~' || file.startsWith('~/') ? path.join(home, file.slice(1)) : file;

/** Replaces the home directory with ~. */
export const abbreviateHome = (file: string, home: string): string =>
  `${file}/`.startsWith(`${home}/`) ? `~${file.slice(home.length)}` : file;

/**
 * Uses the native realpath. Node's own keeps the given letter case, so on macOS the two can spell one directory
 * differently.
 */
export const resolveLinks = (file: string): string => fs.realpathSync.native(file);

/** The path itself, or else the closest directory above it that exists. */
export const nearestPresent = (file: string): string =>
  fs.existsSync(file) || file === path.dirname(file) ? file : nearestPresent(path.dirname(file));

/**
 * A path that survives upgrades. Homebrew deletes Cellar/NAME/VERSION, but keeps opt/NAME pointing at the current one.
 */
export function lastingPath(file: string): string {
  const linked = file.replace(/\/Cellar\/([^/]+)\/[^/]+\//, '/opt/$1/');
  return bestEffort(() => resolveLinks(linked) === resolveLinks(file)) ? linked : file;
}
