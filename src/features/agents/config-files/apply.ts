import fs from 'node:fs';
import path from 'node:path';
import { bestEffort } from '../../../base/system/errors.ts';
import { replaceFile } from '../../../base/system/files.ts';
import { nearestPresent } from '../../../base/system/paths.ts';
import { usingFile } from './file.ts';
import { type Change, textOf } from './plan.ts';

/** A read-only file is taken at its word, although a rename could replace it. */
export function checkWritable(changes: readonly Change[]): void {
  for (const { file, before } of changes) {
    const needed = [nearestPresent(path.dirname(file)), ...(textOf(before) === undefined ? [] : [file])];
    for (const each of needed) usingFile(each, () => fs.accessSync(each, fs.constants.W_OK));
  }
}

function carryOut({ file, after }: Change): void {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  if (after && 'text' in after) replaceFile(file, after.text, after.mode);
  else fs.rmSync(file, { force: true });
  if (after && 'link' in after) fs.symlinkSync(after.link, file);
}

/** Directories that a deletion leaves empty go too, as far up as one of `bounds`. */
export function apply(changes: readonly Change[], bounds: readonly string[]): void {
  const deleted = changes.filter(({ after }) => !after);
  // Deletions come last, so that text which moves between files is never in neither.
  for (const change of [...changes.filter(({ after }) => after), ...deleted])
    usingFile(change.file, () => carryOut(change), 'Some files may have changed; running setup again is safe.');
  const isInside = (directory: string) =>
    !bounds.includes(directory) && bounds.some((bound) => directory.startsWith(`${bound}/`));
  for (const { file } of deleted)
    bestEffort(() => {
      for (let at = path.dirname(file); isInside(at); at = path.dirname(at)) fs.rmdirSync(at);
    });
}
