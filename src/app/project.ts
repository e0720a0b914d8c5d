import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import path from 'node:path';
import { Refusal } from '../core/refusal.ts';
import { errorCode } from '../storage/disk.ts';

/** The top of the git work tree that holds a directory. In a linked work tree `.git` is a file. */
export function gitRoot(directory: string): string | undefined {
  for (let at = path.resolve(directory); ; at = path.dirname(at)) {
    if (fs.existsSync(path.join(at, '.git'))) return at;
    if (at === path.dirname(at)) return undefined;
  }
}

export const projectRoot = (directory: string): string => gitRoot(directory) ?? path.resolve(directory);

export const isInside = (root: string, file: string): boolean => !/^\.\.(\/|$)/.test(path.relative(root, file));

const MOST_BYTES = 16 * 1024 * 1024;

/** A text file, without any byte order mark; undefined if it is not there. */
export function readProjectText(file: string): { text: string; bytes: Buffer } | undefined {
  const refuse = (cause: string, remedy: string) => new Refusal('bad-file', `${file} ${cause}.`, remedy);
  let bytes: Buffer;
  try {
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (!stats.isFile() || stats.size > MOST_BYTES)
      throw refuse('is not a file of at most 16 MiB', 'Name a text file.');
    bytes = fs.readFileSync(file);
  } catch (error) {
    throw error instanceof Refusal
      ? error
      : refuse(`cannot be read: ${errorCode(error)}`, 'Check its path and permissions.');
  }
  if (!isUtf8(bytes) || bytes.includes(0)) throw refuse('is not UTF-8 text', 'Save it as UTF-8.');
  return { bytes, text: new TextDecoder().decode(bytes) };
}
