// Builds dist/. `npm run build` and `prepare` both run it.
import './src/bin/check-platform.mjs';
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { INK_PATCHES } from './build/ink-patches.mjs';
import { patchDependencies } from './build/patches.mjs';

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

/** esbuild's usual way to a default import copies every export, which for node:fs alone takes over a millisecond. */
const directBuiltins = {
  name: 'direct-builtins',
  setup(bundler) {
    bundler.onResolve({ filter: /^node:(buffer|fs|path|vm)$/ }, (args) =>
      args.importer.includes('node_modules')
        ? undefined
        : { path: args.path, namespace: 'builtin', sideEffects: false },
    );
    bundler.onLoad({ filter: /./, namespace: 'builtin' }, ({ path }) => ({
      contents: `export default process.getBuiltinModule('${path}');`,
    }));
  },
};

/** Only todo-import runs `import`. The other bundles declare it, and leave out what it loads when it runs. */
const withoutReaders = {
  name: 'without-readers',
  setup(bundler) {
    bundler.onResolve(
      { filter: /^\.\/run\.ts$|^\.\.\/(sheet|stores|apply|history)|^markdown-it$/ },
      ({ kind, importer }) =>
        kind === 'dynamic-import' && importer.includes('/features/import/') ? { external: true } : undefined,
    );
  },
};

/** Commander can run other programs as subcommands. Ours never do, and loading the means takes 6 ms. */
const noSubprocesses = {
  file: 'commander/lib/command.js',
  find: "const childProcess = require('node:child_process');",
  replace: '',
};

/** Under Node it reads its table from a file beside it. Its form for browsers has the table inside. */
const unicodeTableInside = {
  file: 'unicode-properties/index.js',
  find: "'#binary-trie'",
  replace: "'./binaryTrie.browser.js'",
};

/** pdfkit reads the colour profile for PDF/A from a file beside it. */
const colourProfileInside = {
  file: 'pdfkit/js/pdfkit.node.mjs',
  find: 'fs.readFileSync(getIccProfilePath())',
  replace: "Buffer.from(require('./data/sRGB_IEC61966_2_1.icc'))",
};

/** Loro reads its WebAssembly from a file beside it. */
const LORO_WASM = 'todo-sync.wasm';
const loroBeside = { file: 'loro-crdt/nodejs/loro_wasm.js', find: "'loro_wasm_bg.wasm'", replace: `'${LORO_WASM}'` };

/** It names its other scripts in a way that esbuild does not follow. */
const loroSnippets = fs
  .readdirSync('node_modules/loro-crdt/nodejs/snippets', { recursive: true })
  .filter((name) => name.endsWith('.js'))
  .map((name) => ({
    file: loroBeside.file,
    find: `String.raw\`./snippets/${name}\``,
    replace: `'./snippets/${name}'`,
  }));

const common = {
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  minify: true,
  metafile: true,
  outdir: 'dist',
  logLevel: 'warning',
  mainFields: ['module', 'main'],
  // React's development build is slower to start and leaks in a long-lived process.
  define: { 'process.env.NODE_ENV': '"production"', 'process.env.DEV': '"false"' },
};

// CommonJS, because even an empty ES module takes a fifth longer to start than an empty script.
const commonJs = {
  ...common,
  format: 'cjs',
  define: { ...common.define, 'import.meta.dirname': '__dirname' },
  outExtension: { '.js': '.cjs' },
  plugins: [directBuiltins],
};

const entries = (...names) => names.map((name) => `src/bin/${name}.ts`);
const mainOf = (name) => ({ in: `src/bin/${name}.ts`, out: `${name}-main` });
/** A script that is copied among people's own files, and so stays readable. */
const copiedOut = (name, file, ...banner) =>
  build({
    entryPoints: entries(name),
    bundle: true,
    platform: 'node',
    format: 'esm',
    outfile: `dist/${file}`,
    banner: { js: banner.join('\n') },
  });
const TODO_BUNDLES = ['todo-quick', 'todo-daily', 'todo-full'];

fs.rmSync('dist', { recursive: true, force: true });
const built = await Promise.all([
  build({
    ...commonJs,
    entryPoints: [...entries(...TODO_BUNDLES, 'todo-agent', 'todo-prices'), mainOf('todo-run'), mainOf('todo-sync')],
    // The list of features leads to the dashboard's code too. None of that is bundled, so these need not be read.
    external: ['ink', 'react'],
    plugins: [directBuiltins, withoutReaders, patchDependencies([noSubprocesses, loroBeside, ...loroSnippets])],
  }),
  build({
    ...commonJs,
    entryPoints: entries('todo-import'),
    external: ['ink', 'react'],
    plugins: [directBuiltins, patchDependencies([noSubprocesses])],
  }),
  build({
    ...commonJs,
    entryPoints: entries('todo-pdf'),
    mainFields: ['main'],
    loader: { '.ttf': 'binary', '.icc': 'binary' },
    plugins: [patchDependencies([unicodeTableInside, colourProfileInside])],
    // pdfkit asks for its own address as it loads, which a script has no word for.
    define: { ...commonJs.define, 'import.meta.url': 'BUNDLE_URL' },
    banner: { js: "'use strict'; const BUNDLE_URL = require('node:url').pathToFileURL(__filename).href;" },
  }),
  build({
    ...commonJs,
    entryPoints: [{ in: 'src/bin/todo-tui.ts', out: 'todo-tui-screen' }],
    plugins: [patchDependencies(INK_PATCHES)],
  }),
]);

fs.copyFileSync('node_modules/loro-crdt/nodejs/loro_wasm_bg.wasm', `dist/${LORO_WASM}`);

const hash = createHash('sha256');
for (const name of [...TODO_BUNDLES, 'todo-import', 'todo-tui-screen'])
  hash.update(fs.readFileSync(`dist/${name}.cjs`));

// What is on PATH checks the platform and only then loads a bundle, which an old Node could not even parse.
const launcher = { target: 'node12', inject: ['src/bin/check-platform.mjs'] };
const launch = (file, format, code) =>
  build({
    ...launcher,
    stdin: { contents: `#!/usr/bin/env node\n${code}` },
    bundle: true,
    external: ['./todo-*'],
    supported: { 'import-meta': true },
    platform: 'node',
    format,
    outfile: `dist/${file}`,
  });
await Promise.all([
  build({
    ...commonJs,
    ...launcher,
    entryPoints: entries('todo', 'todo-tui-main'),
    define: { BUILD: `"${hash.digest('hex').slice(0, 12)}"` },
  }),
  copiedOut('opencode-plugin', 'todo-opencode.mjs'),
  copiedOut(
    'hub-script',
    'todo-hub.mjs',
    '#!/usr/bin/env node',
    '// Written by todo hub init --standalone (todo-tui, MIT licence). It needs only Node.',
    '// node docs/hub.mjs check: exits 1 if docs/status.md is over its cap.',
    '// node docs/hub.mjs brief: prints where the work stands.',
  ),
  launch('todo-run.cjs', 'cjs', "require('./todo-run-main.cjs');"),
  launch('todo-sync.cjs', 'cjs', "require('./todo-sync-main.cjs');"),
  launch(
    'todo-tui.mjs',
    'esm',
    "import { createRequire } from 'module'; createRequire(import.meta.url)('./todo-tui-main.cjs');",
  ),
]);

/** A few packages name a licence and ship no text of it. Theirs is kept in docs/licenses. */
function noticeOf(directory) {
  const { name, version, license } = JSON.parse(fs.readFileSync(`${directory}/package.json`, 'utf8'));
  const own = fs.readdirSync(directory).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
  const files = own.length > 0 ? own.map((file) => `${directory}/${file}`) : [`docs/licenses/${name}.txt`];
  const texts = files.map((file) => fs.readFileSync(file, 'utf8').trim());
  return [`== ${name} ${version} (${license}) ==`, ...texts].join('\n\n');
}

const bundled = built
  .flatMap(({ metafile }) => Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs)))
  .flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []);
const notices = [...new Set([...new Set(bundled)].map(noticeOf))].sort();
fs.writeFileSync(
  'dist/THIRD-PARTY.txt',
  `${['The programs in this directory contain code from these packages.', ...notices].join('\n\n\n')}\n`,
);
