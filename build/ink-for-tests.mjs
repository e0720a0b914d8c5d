import path from 'node:path';
import { build } from 'esbuild';
import { INK_PATCHES } from './ink-patches.mjs';
import { patchDependencies } from './patches.mjs';

const NAMES = ['ink', 'ink-testing-library'];

/** Bundles Ink with the dashboard's patches, and ink-testing-library on that same Ink. Returns the aliases that lead there. */
export async function inkForTests() {
  const outdir = path.resolve('node_modules/.cache/patched-ink');
  await build({
    entryPoints: NAMES.map((name) => ({ in: name, out: name })),
    outdir,
    outExtension: { '.js': '.mjs' },
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    external: ['react', 'chalk'],
    banner: {
      js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
    },
    plugins: [patchDependencies(INK_PATCHES)],
    logLevel: 'warning',
  });
  return NAMES.map((name) => ({ find: new RegExp(`^${name}$`), replacement: `${outdir}/${name}.mjs` }));
}
