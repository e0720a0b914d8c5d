import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { DIST } from '../support/built.ts';
import { Conversation } from '../support/client.ts';
import { Machine } from '../support/machine.ts';
import { argsOf } from '../support/sandbox.ts';

/** A copy of the built programs, so that its compile cache is this test's alone. */
function install() {
  const box = new Machine();
  const dist = box.file('dist');
  fs.cpSync(DIST, dist, { recursive: true, filter: (file) => file !== path.join(DIST, 'cache') });
  const run = (line, { program = 'todo.cjs', node = [], input = '' } = {}) => {
    const words = [...node, path.join(dist, program), ...argsOf(line)];
    const { status, stdout, stderr } = spawnSync(process.execPath, words, { env: box.env, input, encoding: 'utf8' });
    return { code: status, out: stdout, err: stderr };
  };
  const cache = path.join(dist, 'cache');
  const caches = () => (fs.existsSync(cache) ? fs.readdirSync(cache).map((name) => path.join(cache, name)) : []);
  return { box, run, caches };
}

describe('the compile cache', () => {
  const NO_TASK = { code: 0, out: '○ no task\n', err: '' };

  const DAMAGE = {
    'has 4 kB zeroed near its start': (bytes) => bytes.fill(0, 4096, 8192),
    'has 4 kB zeroed near its end': (bytes) => bytes.fill(0, bytes.length - 8192, bytes.length - 4096),
    'is zeroed after its header': (bytes) => bytes.fill(0, 64),
    'is all zeroes': (bytes) => bytes.fill(0),
    'has one bit flipped': (bytes) => bytes.fill(bytes[20_000] ^ 1, 20_000, 20_001),
    'is cut in half': (bytes) => bytes.subarray(0, bytes.length / 2),
    'is empty': () => Buffer.alloc(0),
  };

  test.each(Object.keys(DAMAGE))('is rebuilt when it %s', (name) => {
    const { run, caches } = install();
    run('statusline');
    const [file] = caches();
    const damaged = DAMAGE[name](fs.readFileSync(file));
    fs.writeFileSync(file, damaged);
    expect(run('statusline')).toEqual(NO_TASK);
    expect(fs.readFileSync(file).equals(damaged)).toBe(false);
    expect(run('statusline')).toEqual(NO_TASK);
  });

  test('is skipped when it can be neither read nor replaced, and nothing piles up beside it', () => {
    const { run, caches } = install();
    run('statusline');
    const [file] = caches();
    fs.rmSync(file);
    fs.mkdirSync(file);
    expect(run('statusline')).toEqual(NO_TASK);
    expect(caches()).toEqual([file]);
  });

  test('is not kept for words that are no command', () => {
    const { run, caches } = install();
    for (const line of [
      'a --help',
      'b -h',
      'c --version',
      'd -V',
      'e -Vx',
      'task f --help',
      'item g -V',
      'h',
      'task i',
    ])
      run(line);
    expect(caches()).toEqual([]);
  });
});

test('a hook takes --session=a as it takes --session a', () => {
  const { box, run } = install();
  const input = new Conversation(box, 'claude').payload('UserPromptSubmit');
  expect(run('hook claude --session=a', { input })).toMatchObject({ code: 0, err: '' });
  expect(Object.keys(box.files())).not.toContain('hook-errors.log');
  run('task add One --bind --session b');
  expect(run('task current --session=b').out).toContain('"One"');
});

describe.each(['todo.cjs', 'todo-run.cjs', 'todo-sync.cjs', 'todo-tui.mjs'])('%s', (program) => {
  /** Runs it in a Node that has been altered to look like another. */
  function runAfter(script) {
    const { box, run } = install();
    box.write({ 'pretend.cjs': script });
    return run('--version', { program, node: ['--require', box.file('pretend.cjs')] });
  }
  const asVersion = (version) => `Object.defineProperty(process.versions, 'node', { value: '${version}' });`;

  test.each(['18.20.4', '20.18.0', '21.7.3', '22.2.0'])('says in one line what it needs of Node %s', (version) => {
    expect(runAfter(`${asVersion(version)} delete process.getBuiltinModule;`)).toEqual({
      code: 1,
      out: '',
      err: `todo-tui needs Node 20.19, or 22.3 or later; ${process.execPath} is ${version}.\n`,
    });
  });

  test.each(['20.19.0', '22.3.0', '24.0.0'])('runs in Node %s', (version) => {
    expect(runAfter(asVersion(version))).toMatchObject({ code: 0, err: '' });
  });

  test('sends Windows to WSL', () => {
    expect(runAfter("Object.defineProperty(process, 'platform', { value: 'win32' });")).toEqual({
      code: 1,
      out: '',
      err: expect.stringMatching(/^.*inside WSL\.\n$/),
    });
  });
});
