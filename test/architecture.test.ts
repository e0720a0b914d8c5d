import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { ERROR_CODES } from '../src/base/errors/codes.ts';
import { DIST } from './support/built.ts';

const ROOT = path.resolve(import.meta.dirname, '..');

const BELOW = ['app', 'storage', 'format', 'platform', 'core'];
/** What each layer may import besides itself. */
const ALLOWED = {
  bin: ['cli', 'tui', 'agents', 'sync', 'import', 'pdf', ...BELOW],
  cli: ['agents', 'sync', 'import', 'pdf', ...BELOW],
  tui: ['components', 'agents', 'pdf', ...BELOW],
  pdf: BELOW,
  agents: BELOW,
  sync: BELOW,
  import: BELOW,
  components: ['format', 'core'],
  app: ['storage', 'format', 'platform', 'core', 'package.json'],
  storage: ['platform', 'core'],
  platform: [],
  format: ['core'],
  core: [],
};

const layerOf = (file) => file.replace(/^src\//, '').split('/')[0];

const sources = ['src', 'components']
  .filter((top) => fs.existsSync(path.join(ROOT, top)))
  .flatMap((top) => fs.readdirSync(path.join(ROOT, top), { recursive: true }).map((name) => path.join(top, name)))
  .filter((file) => /\.tsx?$/.test(file))
  .map((file) => ({
    file,
    layer: layerOf(file),
    code: fs.readFileSync(path.join(ROOT, file), 'utf8').replace(/^\s*(\/\/|\/\*|\*).*$/gm, ''),
  }));

const imports = sources.flatMap(({ file, layer, code }) =>
  [...code.matchAll(/(?:\bfrom |^import |\b(?:import|require)\()'([^'\s]+)'[;)]/gm)].map(([, name]) => ({
    file,
    layer,
    name,
    target: name.startsWith('.') ? layerOf(path.join(path.dirname(file), name)) : undefined,
  })),
);

const named = (found) => found.map(({ file, name }) => `${file} imports ${name}`);

test('every source file is in a known layer, and its imports are seen', () => {
  expect(sources.filter(({ layer }) => !(layer in ALLOWED)).map(({ file }) => file)).toEqual([]);
  expect(named(imports)).toContain('src/model/state/draft.ts imports ./state.ts');
});

test('imports point one way', () => {
  const upward = imports.filter(({ layer, target }) => target && target !== layer && !ALLOWED[layer].includes(target));
  expect(named(upward)).toEqual([]);
});

/** The rooms of the core that each may use. The files at the core's top are for all of them. */
const ROOMS = {
  state: ['tasks', 'time', 'timeline', 'sessions', 'replay'],
  tasks: ['state', 'time', 'timeline', 'proof'],
  time: ['state', 'tasks'],
  timeline: ['state', 'tasks', 'time', 'sessions'],
  sessions: ['state', 'tasks', 'time', 'replay', 'proof'],
  replay: ['state', 'tasks', 'time', 'timeline', 'sessions'],
  proof: ['state', 'tasks', 'time'],
  reports: ['state', 'tasks', 'time', 'timeline'],
  billing: ['state', 'tasks', 'time', 'timeline', 'reports'],
  planning: ['state', 'tasks', 'time', 'timeline', 'proof'],
  undo: ['state', 'tasks', 'time', 'timeline', 'sessions', 'replay', 'proof'],
};
const CORE_TOP = [
  'agent-model',
  'billing-fields',
  'billing-model',
  'shapes',
  'edits',
  'equal',
  'error-codes',
  'fields',
  'grouped',
  'hash',
  'import-model',
  'uid',
  'limits',
  'model',
  'records',
  'refusal',
  'remedy',
];

const roomOf = (file) => /^src\/core\/(\w+)\//.exec(file)?.[1];
const fileOf = ({ file, name }) => path.join(path.dirname(file), name);

test('the core is in rooms, and each uses only those listed for it', () => {
  expect(fs.readdirSync(path.join(ROOT, 'src/model')).sort()).toEqual(
    [...Object.keys(ROOMS), ...CORE_TOP.map((name) => `${name}.ts`)].sort(),
  );
  const strays = imports.filter((each) => {
    const [from, to] = [roomOf(each.file), each.target && roomOf(fileOf(each))];
    return from && to && from !== to && !ROOMS[from].includes(to);
  });
  expect(named(strays)).toEqual([]);
});

test('the core names no command and no flag', () => {
  const naming = sources.filter(({ layer, code }) => layer === 'core' && /\btodo[ -]\w|['` ]--[a-z]/.test(code));
  expect(naming.map(({ file }) => file)).toEqual([]);
});

test('the manual lists every error code', () => {
  const page = fs.readFileSync(path.join(ROOT, 'docs/reference/errors.md'), 'utf8');
  expect([...page.matchAll(/^\| `([\w-]+)`/gm)].map(([, code]) => code).sort()).toEqual([...ERROR_CODES].sort());
});

test('the model, the formats and the components do no I/O and hold no store', () => {
  const pure = imports.filter(({ layer }) => ['core', 'format', 'components'].includes(layer));
  expect(named(pure.filter(({ name }) => /^(node:|zustand|chokidar)/.test(name)))).toEqual([]);
});

test('only the entry points touch process', () => {
  const touching = sources.filter(({ code }) => /\bprocess(\.\w|\[)|'(node:)?process'/.test(code));
  expect(new Set(touching.map(({ layer }) => layer))).toEqual(new Set(['bin']));
});

test('links are resolved in one way, so that one directory has one name', () => {
  const resolving = sources.filter(({ code }) => /\brealpath(Sync)?[.(]/.test(code));
  expect(resolving.map(({ file }) => file)).toEqual(['src/base/system/paths.ts']);
});

test('the bundles of todo hold neither React nor Ink', () => {
  const bundles = fs.readdirSync(DIST).filter((name) => /^todo(?!-tui).*\.cjs$/.test(name));
  const holdsUi = (name) =>
    /["']react[."']|ink-(box|text)|["']ink["']/.test(fs.readFileSync(path.join(DIST, name), 'utf8'));
  expect(bundles).toContain('todo.cjs');
  expect(bundles.filter(holdsUi)).toEqual([]);
});
