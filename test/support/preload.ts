import fs from 'node:fs';
import path from 'node:path';
import type { Env } from '../../src/app/context.ts';
import type { Sandbox } from './sandbox.ts';

/** The environment in which Node runs this CommonJS source before a built program. */
export function preloading(box: Sandbox, source: string): Env {
  const file = path.join(fs.mkdtempSync(path.join(box.home, 'preload-')), 'preload.cjs');
  fs.writeFileSync(file, source);
  return { NODE_OPTIONS: `--require "${file}"` };
}
