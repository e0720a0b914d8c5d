// Builds dist/. `npm run build` and `prepare` both run it.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';

process.chdir(import.meta.dirname);

// A global install from a git URL runs `prepare` without the development dependencies, and hands down
// settings that would make a plain `npm ci` global too.
if (!fs.existsSync('node_modules/esbuild')) {
  const flags = [
    '--include=dev',
    '--ignore-scripts',
    '--global=false',
    '--location=project',
    '--prefix',
    '.',
    '--dry-run=false',
  ];
  execFileSync('npm', ['ci', ...flags], { stdio: ['ignore', 2, 2] });
}
const { build } = await import('esbuild');

/** Replaces a module that one dependency imports and never needs here. */
const without = (module, importer, contents) => ({
  name: `without-${importer}`,
  setup(bundler) {
    bundler.onResolve({ filter: module }, (args) =>
      args.importer.includes(`node_modules/${importer}/`) ? { path: args.path, namespace: importer } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: importer }, () => ({ contents }));
  },
});

const common = {
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  minify: true,
  outdir: 'dist',
  logLevel: 'warning',
  // React's development build is slower to start and leaks in a long-lived process.
  define: { 'process.env.NODE_ENV': '"production"', 'process.env.DEV': '"false"' },
};

const entries = (...names) => names.map((name) => `src/bin/${name}.ts`);

fs.rmSync('dist', { recursive: true, force: true });
await Promise.all([
  // CommonJS, because even an empty ES module takes a fifth longer to start than an empty script.
  build({
    ...common,
    entryPoints: entries('todo', 'todo-full'),
    format: 'cjs',
    outExtension: { '.js': '.cjs' },
    external: ['./todo-full.cjs'],
    mainFields: ['module', 'main'],
    // Commander can run other programs as subcommands. `todo` never does, and loading the means takes 6 ms.
    plugins: [without(/child_process$/, 'commander', '')],
  }),
  // An ES module, because Ink's layout engine awaits at the top level.
  build({
    ...common,
    entryPoints: entries('todo-tui'),
    format: 'esm',
    outExtension: { '.js': '.mjs' },
    banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
    plugins: [without(/devtools\.js$/, 'ink', '')],
  }),
]);
