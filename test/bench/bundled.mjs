import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { build } from 'esbuild';
import { patchDependencies } from '../../build/patches.mjs';
import { SCRATCH } from './stores.mjs';

/** Bundles a TypeScript file, which may import the source, with these patches of dependencies. */
export async function bundle(entry, name, patches = []) {
  const outfile = path.join(SCRATCH, `${name}.mjs`);
  await build({
    entryPoints: [path.resolve(import.meta.dirname, entry)],
    absWorkingDir: path.resolve(import.meta.dirname, '../..'),
    plugins: [patchDependencies(patches)],
    outfile,
    bundle: true,
    minify: true,
    platform: 'node',
    mainFields: ['module', 'main'],
    format: 'esm',
    banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
    define: { 'process.env.NODE_ENV': '"production"', 'process.env.DEV': '"false"' },
    alias: { 'react-devtools-core': 'react' },
    logLevel: 'error',
  });
  return outfile;
}

/** Runs a TypeScript file of this directory, and returns the JSON that it prints. */
export async function runSource(name, env, patches) {
  const outfile = await bundle(`${name}.ts`, name, patches);
  return JSON.parse(execFileSync(process.execPath, ['--expose-gc', outfile], { env }));
}
