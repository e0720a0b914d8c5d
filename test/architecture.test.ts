import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { ERROR_CODES } from '../src/base/errors/codes.ts';
import { DIST } from './support/built.ts';

const ROOT = path.resolve(import.meta.dirname, '..');

/** From the bottom up. Each imports only from those before it. */
const LAYERS = ['base', 'model', 'format', 'components', 'store', 'app', 'cli', 'dashboard', 'features', 'bin'];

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
    target: name.startsWith('.') ? path.join(path.dirname(file), name) : undefined,
  })),
);

const named = (found) => found.map(({ file, name }) => `${file} imports ${name}`);

const local = imports.filter(({ target }) => /^(src|components)\//.test(target ?? ''));

test('every source file is in a known layer, and its imports are seen', () => {
  expect(sources.filter(({ layer }) => !LAYERS.includes(layer)).map(({ file }) => file)).toEqual([]);
  expect(named(local)).toContain('src/model/state/draft.ts imports ./state.ts');
});

test('imports point down the layers', () => {
  expect(named(local.filter(({ layer, target }) => LAYERS.indexOf(layerOf(target)) > LAYERS.indexOf(layer)))).toEqual(
    [],
  );
});

/** The circles among the files and folders that stand side by side in any one folder. Imports of types count too. */
function circlesIn(edges: readonly { file: string; target: string }[]): string[] {
  const uses = new Map<string, Set<string>>();
  for (const { file, target } of edges) {
    const [from, to] = [file, target].map((each) => each.replace(/^src\//, '').split('/'));
    const depth = from.findIndex((name, index) => name !== to[index]) + 1;
    const [user, used] = [from, to].map((names) => names.slice(0, depth).join('/'));
    uses.set(user, (uses.get(user) ?? new Set()).add(used));
  }
  const seen = new Set<string>();
  const walk = (name: string, trail: string[]): string[] => {
    if (trail.includes(name)) return [[...trail.slice(trail.indexOf(name)), name].join(' > ')];
    if (seen.has(name)) return [];
    seen.add(name);
    return [...(uses.get(name) ?? [])].flatMap((next) => walk(next, [...trail, name]));
  };
  return [...uses.keys()].flatMap((name) => walk(name, []));
}

test('there is no circle of imports, among files or among folders', () => {
  const between = [
    { file: 'src/a/one.ts', target: 'src/b/two.ts' },
    { file: 'src/b/three.ts', target: 'src/a/four.ts' },
  ];
  expect(circlesIn(between)).toEqual(['a > b > a']);
  expect(circlesIn(local)).toEqual([]);
});

test('every feature plugs in through the one list', () => {
  const listed = local.filter(({ file }) => file === 'src/features/index.ts').map(({ target }) => target.split('/')[2]);
  const folders = fs.readdirSync(path.join(ROOT, 'src/features')).filter((name) => name !== 'index.ts');
  expect(folders.filter((name) => !listed.includes(name))).toEqual([]);
});

test("only the store knows how a task's periods are filed", () => {
  const knowing = sources.filter(
    ({ layer, code }) => layer !== 'store' && /\.older\b|\bolder[:,]|PeriodFile/.test(code),
  );
  expect(
    knowing.map(({ file }) => file).filter((file) => !/^src\/model\/(clock\/periods|records\/task)\.ts$/.test(file)),
  ).toEqual([]);
});

test('no private part of Node is used', () => {
  expect(
    sources.filter(({ code }) => /\bbinding\(|['.]binding\b'|\._handle\b/.test(code)).map(({ file }) => file),
  ).toEqual([]);
});

test('the model names no command and no flag', () => {
  const naming = sources.filter(({ layer, code }) => layer === 'model' && /\btodo[ -]\w|['` ]--[a-z]/.test(code));
  expect(naming.map(({ file }) => file)).toEqual([]);
});

test('the manual lists every error code', () => {
  const page = fs.readFileSync(path.join(ROOT, 'docs/reference/errors.md'), 'utf8');
  expect(page.match(/(?<=^\| [^|]*`)[\w-]+(?=`)/gm).sort()).toEqual([...ERROR_CODES].sort());
});

test('the model, the formats and the components do no I/O and hold no store', () => {
  const pure = imports.filter(({ layer }) => ['model', 'format', 'components'].includes(layer));
  expect(named(pure.filter(({ name }) => /^(node:|zustand|chokidar)|base\/system/.test(name)))).toEqual([]);
});

test('only the entry points touch process', () => {
  const touching = sources.filter(({ code }) => /\bprocess(\.\w|\[)|'(node:)?process'/.test(code));
  // That plugin is a program of its own, which runs in opencode's process.
  expect(touching.filter(({ layer }) => layer !== 'bin').map(({ file }) => file)).toEqual([
    'src/features/agents/clients/opencode/plugin.ts',
  ]);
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
