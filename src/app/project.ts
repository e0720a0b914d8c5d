import buffer from 'node:buffer';
import fs from 'node:fs';
import path from 'node:path';
import { Refusal } from '../base/errors/refusal.ts';
import { MIB } from '../base/input-limits.ts';
import { errorCode } from '../base/system/errors.ts';

/** The top of the git work tree that holds a directory. In a linked work tree `.git` is a file. */
export function gitRoot(directory: string): string | undefined {
  for (let at = path.resolve(directory); ; at = path.dirname(at)) {
    if (fs.existsSync(path.join(at, '.git'))) return at;
    if (at === path.dirname(at)) return undefined;
  }
}

export const projectRoot = (directory: string): string => gitRoot(directory) ?? path.resolve(directory);

export const isInside = (root: string, file: string): boolean => !/^\.\.(\/|$)/.test(path.relative(root, file));

export const hasDotPart = (file: string): boolean => file.split(path.sep).some((part) => part.startsWith('.'));

const badFile = (name: string, cause: string, remedy: string) => new Refusal('bad-file', `${name} ${cause}.`, remedy);
export const tooLarge = (name: string, most: number): Refusal =>
  badFile(name, `is larger than ${most / MIB} MiB`, 'Split it.');

/** Decodes UTF-8, and drops any byte order mark. */
function decodeText(name: string, bytes: Buffer): string {
  if (!buffer.isUtf8(bytes) || bytes.includes(0)) throw badFile(name, 'is not UTF-8 text', 'Save it as UTF-8.');
  return new TextDecoder().decode(bytes);
}

/** Undefined if the file is not there. */
export function readProjectText(file: string, most = 16 * MIB): { text: string; bytes: Buffer } | undefined {
  const bytes = readBytes(file, most);
  return bytes && { bytes, text: decodeText(file, bytes) };
}

/** Undefined if the file is not there. */
export function readBytes(file: string, most: number): Buffer | undefined {
  try {
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (!stats.isFile()) throw badFile(file, 'is not a file', 'Name a text file.');
    if (stats.size > most) throw tooLarge(file, most);
    return fs.readFileSync(file);
  } catch (error) {
    throw error instanceof Refusal
      ? error
      : badFile(file, `cannot be read: ${errorCode(error)}`, 'Check its path and permissions.');
  }
}
