import fs from 'node:fs';
import path from 'node:path';
import { Sandbox } from './sandbox.ts';

export const FORMAT_1 = path.resolve(import.meta.dirname, '../fixtures/format-1');

/** Puts a copy of the store that format 1 wrote into a sandbox. */
export function openFormat1(box = new Sandbox()) {
  fs.cpSync(path.join(FORMAT_1, 'store'), box.store, { recursive: true });
  return box;
}
