import fs from 'node:fs';
import path from 'node:path';
import { bestEffort } from './errors.ts';

/** Settings files, prompts and quoted exports hand over a tilde that no shell has expanded. */
export const expandHome = (file: string, home: string): string =>
  file === '~' || file.startsWith('~/') ? path.join(home, file.slice(1)) : file;

/** A path as people write it. */
export const abbreviateHome = (file: string, home: string): string =>
  `${file}/`.startsWith(`${home}/`) ? `~${file.slice(home.length)}` : file;

/**
 * The system's own realpath. Node's other one keeps the letter case that it was given, so on macOS the two can name
 * one directory differently.
 */
export const resolveLinks = (file: string): string => fs.realpathSync.native(file);

/** The path itself, or else the closest directory above it that exists. */
export const nearestPresent = (file: string): string =>
  fs.existsSync(file) || file === path.dirname(file) ? file : nearestPresent(path.dirname(file));

/** Homebrew deletes Cellar/NAME/VERSION after an upgrade, and keeps opt/NAME pointing at the current one. */
export function lastingPath(file: string): string {
  const linked = file.replace(/\/Cellar\/([^/]+)\/[^/]+\//, '/opt/$1/');
  return bestEffort(() => resolveLinks(linked) === resolveLinks(file)) ? linked : file;
}
