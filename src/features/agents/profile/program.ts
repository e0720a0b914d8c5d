import fs from 'node:fs';
import path from 'node:path';
import type { Host } from '../../../app/context.ts';
import { bestEffort } from '../../../base/system/errors.ts';
import { isFile } from '../../../base/system/files.ts';

const isExecutable = (file: string) =>
  bestEffort(() => isFile(file) && (fs.accessSync(file, fs.constants.X_OK) ?? true));

/** The client's program on PATH. */
export const programOf = ({ env, cwd }: Host, client: string): string | undefined =>
  (env.PATH ?? '')
    .split(path.delimiter)
    .filter(Boolean)
    .map((directory) => path.resolve(cwd, directory, client))
    .find(isExecutable);
