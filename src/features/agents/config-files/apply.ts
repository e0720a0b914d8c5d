import fs from 'node:fs';
import path from 'node:path';
import { bestEffort } from '../../../base/system/errors.ts';
import { replaceFile } from '../../../base/system/files.ts';
import { nearestPresent } from '../../../base/system/paths.ts';
import { explainingErrors } from './file.ts';
import { type Change, textOf } from './plan.ts';

/** Refuses a read-only file, even though a rename could replace it. */
export function checkWritable(changes: readonly Change[]): void {
  for (const { file, before } of changes) {
    const needed = [nearestPresent(path.dirname(file)), ...(textOf(before) === undefined ? [] : [file])];
    for (const each of needed) explainingErrors(each, () => fs.accessSync(each, fs.constants.W_OK));
  }
}

function applyChange({ file, after }: Change): void {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  if (after && 'text' in after) replaceFile(file, after.text, after.mode);
  else fs.rmSync(file, { force: true });
  if (after && 'link' in after) fs.symlinkSync(after.link, file);
}

/** Also removes directories that a deletion leaves empty, but only inside `bounds`. */
export function apply(changes: readonly Change[], bounds: readonly string[]): void {
  const deleted = changes.filter(({ after }) => !after);
  // Delete last, so that a crash cannot lose text that is moving between files.
  for (const change of [...changes.filter(({ after }) => after), ...deleted])
    explainingErrors(
      change.file,
      () => applyChange(change),
      'Some files may have changed; running setup again is safe.',
    );
  const isInside = (directory: string) =>
    !bounds.includes(directory) && bounds.some((bound) => directory.startsWith(`${bound}/`));
  for (const { file } of deleted)
    bestEffort(() => {
      for (let at = path.dirname(file); isInside(at); at = path.dirname(at)) fs.rmdirSync(at);
    });
}
