import fs from 'node:fs';
import path from 'node:path';
import type { Host } from '../../../app/context.ts';
import { bestEffort } from '../../../base/system/errors.ts';
import { isFile } from '../../../base/system/files.ts';

/** The first file of this name on PATH that has the `access` asked for. */
export const programOf = ({ env, cwd }: Host, name: string, access = fs.constants.X_OK): string | undefined =>
  (env.PATH ?? '')
    .split(path.delimiter)
    .filter(Boolean)
    .map((directory) => path.resolve(cwd, directory, name))
    .find((file) => bestEffort(() => isFile(file) && (fs.accessSync(file, access) ?? true)));
