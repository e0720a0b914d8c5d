import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { SCRATCH } from './stores.mjs';

/** Runs a TypeScript file of this directory, which may import the source, and returns the JSON that it prints. */
export function runSource(name, env) {
  const outfile = path.join(SCRATCH, `${name}.mjs`);
  buildSync({
    entryPoints: [path.join(import.meta.dirname, `${name}.ts`)],
    outfile,
    bundle: true,
    platform: 'node',
    format: 'esm',
    banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
    define: { 'process.env.NODE_ENV': '"production"', 'process.env.DEV': '"false"' },
    alias: { 'react-devtools-core': 'react' },
    logLevel: 'error',
  });
  return JSON.parse(execFileSync(process.execPath, ['--expose-gc', outfile], { env }));
}
