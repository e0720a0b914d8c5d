// Finds and reads a client's files for the audit. Whatever cannot be read counts as absent, as it does for the client.

import fs from 'node:fs';
import path from 'node:path';
import { parse as parseJsonc } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import type { Host } from '../../../app/context.ts';
import { projectRoot } from '../../../app/project.ts';
import { bestEffort } from '../../../base/system/errors.ts';
import { withoutBom } from '../config-files/file.ts';

export function readIfPossible(file: string): string | undefined {
  try {
    return fs.statSync(file).isFile() ? withoutBom(fs.readFileSync(file, 'utf8')) : undefined;
  } catch {
    return undefined;
  }
}

export function namesIn(directory: string, recursive = false): string[] {
  try {
    return fs.readdirSync(directory, { recursive, encoding: 'utf8' }).sort();
  } catch {
    return [];
  }
}

/** Every directory from `top` down to `directory`. */
export const directoriesDownTo = (directory: string, top: string): string[] =>
  directory === top || directory === path.dirname(directory)
    ? [directory]
    : [...directoriesDownTo(path.dirname(directory), top), directory];

export const projectDirectories = ({ cwd }: Host): string[] => directoriesDownTo(cwd, projectRoot(cwd));

/** The files of these names that exist in these directories. */
export const existingFiles = (directories: readonly string[], names: readonly string[]): string[] =>
  joinAll(directories, ...names).filter((file) => readIfPossible(file) !== undefined);

export function parseIfPossible(file: string): unknown {
  const text = readIfPossible(file) ?? '';
  return bestEffort(() => (file.endsWith('.toml') ? parseToml(text) : parseJsonc(text)));
}

export const pathsIn = (directory: string): string[] => namesIn(directory).map((name) => path.join(directory, name));

/** Each name joined to each directory. */
export const joinAll = (directories: readonly string[], ...names: string[]): string[] =>
  directories.flatMap((directory) => names.map((name) => path.join(directory, name)));
