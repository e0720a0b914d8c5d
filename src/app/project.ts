import fs from 'node:fs';
import path from 'node:path';

/** The top of the git work tree that holds a directory. In a linked work tree `.git` is a file. */
export function gitRoot(directory: string): string | undefined {
  for (let at = path.resolve(directory); ; at = path.dirname(at)) {
    if (fs.existsSync(path.join(at, '.git'))) return at;
    if (at === path.dirname(at)) return undefined;
  }
}

export const projectRoot = (directory: string): string => gitRoot(directory) ?? path.resolve(directory);
