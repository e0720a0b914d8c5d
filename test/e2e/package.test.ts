import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { DIST } from '../support/built.ts';

const ROOT = path.dirname(DIST);
const manifest = JSON.parse(fs.readFileSync(path.join(ROOT, 'package.json'), 'utf8'));

const home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'todo-package-')));
const prefix = path.join(home, 'a prefix');
const installed = path.join(prefix, 'lib/node_modules/todo-tui');
const cache = path.join(installed, 'dist/cache');

const run = (program, args, { env = {}, ...options } = {}) =>
  execFileSync(program, args, {
    cwd: home,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'pipe'],
    env: { HOME: home, PATH: `${prefix}/bin:${process.env.PATH}`, TODO_NOW: '2026-06-10T09:00:00Z', TZ: 'UTC', ...env },
    ...options,
  });
const npm = (...args) => run('npm', [...args, '--offline', '--ignore-scripts', '--no-update-notifier', '--no-audit']);

let packed: string[];

beforeAll(() => {
  // From a copy without scripts: npm 10 runs `prepare` despite --ignore-scripts, which would rebuild dist/ under
  // the other tests. They also write to its cache, so the copy gets one that holds still.
  const copy = path.join(home, 'copy');
  const leftOut = ['node_modules', '.git', 'dist/cache'].map((name) => path.join(ROOT, name));
  fs.cpSync(ROOT, copy, { recursive: true, filter: (file) => !leftOut.includes(file) });
  fs.mkdirSync(path.join(copy, 'dist/cache'));
  fs.writeFileSync(path.join(copy, 'dist/cache/todo-quick-0-v20.19.0-x64'), '');
  fs.writeFileSync(path.join(copy, 'package.json'), JSON.stringify({ ...manifest, scripts: {} }));
  npm('pack', copy);
  npm('install', '--global', '--prefix', prefix, `./todo-tui-${manifest.version}.tgz`);
  packed = fs.readdirSync(installed, { recursive: true, encoding: 'utf8' }).sort();
});

afterAll(() => fs.rmSync(home, { recursive: true, force: true }));

test('the package holds the bundles, the notices and the manual, and no source, cache or dependency', () => {
  expect(packed.filter((name) => !name.includes('/'))).toEqual([
    'CHANGELOG.md',
    'LICENSE',
    'README.md',
    'dist',
    'docs',
    'package.json',
  ]);
  expect(packed.filter((name) => name.startsWith('dist/') && !/^dist\/todo[\w-]*\.[cm]js$/.test(name))).toEqual([
    'dist/THIRD-PARTY.txt',
    'dist/todo-sync.wasm',
  ]);
});

test('every bundled package has its copyright notice there, and no development tool has', () => {
  const [, ...notices] = fs.readFileSync(path.join(installed, 'dist/THIRD-PARTY.txt'), 'utf8').split(/^== /m);
  const names = notices.map((notice) => notice.split(' ')[0]);
  expect(names).toEqual(expect.arrayContaining(['commander', 'date-fns', 'ink', 'react', 'valibot', 'yoga-layout']));
  expect(names).not.toContain('vitest');
  expect(notices.filter((notice) => !/copyright/i.test(notice))).toEqual([]);
});

/** Goes through each bundle of `todo`, and the dashboard. */
function useBothPrograms(user = {}) {
  const own = fs.mkdtempSync(path.join(home, 'user-'));
  fs.chmodSync(own, 0o777);
  const options = { ...user, env: { HOME: own, TODO_HOME: path.join(own, 'store') } };
  const installedProgram = (name, ...args) => run(path.join(prefix, 'bin', name), args, options);
  expect(installedProgram('todo', 'task', 'add', 'Fix login', '--bind')).toBe(
    'Added 1 "Fix login"; bound, clock running.\n',
  );
  expect(installedProgram('todo', 'task', 'current')).toBe('1 "Fix login": running, 0m\n');
  expect(installedProgram('todo', 'report', 'today')).toBe('Jun 10: no time.\n');
  expect(installedProgram('todo-tui', '--once')).toContain('● Fix login');
}

test('both programs work where they are installed, and keep a compile cache there', () => {
  useBothPrograms();
  expect(fs.readdirSync(cache)).toHaveLength(4);
});

test('todo-sync finds Loro where it is installed', () => {
  const env = { TODO_HOME: path.join(home, 'store') };
  expect(run(path.join(prefix, 'bin/todo-sync'), ['join', 'place', '--dry-run'], { env })).toContain('Would join');
});

test('both programs work for a user who cannot write to the installation', () => {
  fs.rmSync(cache, { recursive: true, force: true });
  run('chmod', ['-R', 'a+rX,a-w', prefix]);
  onTestFinished(() => void run('chmod', ['-R', 'u+w', prefix]));
  // Root writes anywhere, so it hands over to nobody, with a Node that is not hidden in root's home.
  const isRoot = process.getuid() === 0;
  if (isRoot) {
    fs.chmodSync(home, 0o755);
    // A copy only where it must be: one that is linked to libraries beside it would not start elsewhere.
    if (spawnSync(process.execPath, ['-v'], { uid: 65534, gid: 65534, cwd: '/' }).status !== 0)
      fs.copyFileSync(process.execPath, path.join(prefix, 'bin/node'));
  }
  useBothPrograms(isRoot ? { uid: 65534, gid: 65534 } : {});
  expect(fs.existsSync(cache)).toBe(false);
});
