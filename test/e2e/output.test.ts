import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { BuiltSandbox, DIST, finished } from '../support/built.ts';
import { argsOf, Sandbox } from '../support/sandbox.ts';

describe.skipIf(!fs.existsSync('/dev/full'))('output that cannot be written', () => {
  function runInto(box, line, { isStderrFull = false, program = 'todo.cjs' } = {}) {
    const full = fs.openSync('/dev/full', 'w');
    onTestFinished(() => fs.closeSync(full));
    const { status, stderr } = spawnSync(process.execPath, [path.join(DIST, program), ...argsOf(line)], {
      env: box.env,
      stdio: ['ignore', full, isStderrFull ? full : 'pipe'],
      encoding: 'utf8',
    });
    return { code: status, err: stderr };
  }
  const LOST = {
    code: 1,
    err: expect.stringMatching(/^.*change was made.*: no space left on device\.\nDo not repeat a change\..*\n$/),
  };

  test.each(['task add One', 'task add One --json'])('"%s" says that the change was made', async (line) => {
    const box = new Sandbox();
    expect(runInto(box, line)).toEqual(LOST);
    expect(await box.json('task ls')).toMatchObject([{ title: 'One' }]);
  });

  test.each([
    ['todo.cjs', 'statusline'],
    ['todo.cjs', '--help'],
    ['todo-run.cjs', '--help'],
    ['todo-sync.cjs', '--help'],
    ['todo-tui.mjs', '--once'],
  ])('%s %s does not call it a bug', (program, line) => {
    expect(runInto(new Sandbox(), line, { program })).toEqual(LOST);
  });

  test('a failure keeps its exit code when it cannot be told', () => {
    expect(runInto(new Sandbox(), 'task show x --json', { isStderrFull: true }).code).toBe(2);
  });
});

describe('the locale', () => {
  test.each([
    [{ LANG: 'C' }, '* Büro . 0m'],
    [{ LANG: 'de_DE.ISO-8859-1' }, '* Büro . 0m'],
    [{ LANG: 'en_US.UTF-8', LC_ALL: 'POSIX' }, '* Büro . 0m'],
    [{ LANG: 'C.UTF-8', TODO_ASCII: '1' }, '* Büro . 0m'],
    [{ LANG: 'C', LC_CTYPE: 'UTF-8' }, '● Büro · 0m'],
    [{ LANG: 'de_DE.utf8' }, '● Büro · 0m'],
    [{ LANG: 'C', TODO_ASCII: '0' }, '● Büro · 0m'],
    [{}, '● Büro · 0m'],
  ])('%j gives "%s"', async (env, line) => {
    const box = new Sandbox();
    await box.ok('task add Büro --bind');
    expect((await box.todo('statusline', env)).out).toBe(`${line}\n`);
  });

  test('LANG=C leaves no mark of ours outside ASCII, in the commands or the dashboard', async () => {
    const box = new BuiltSandbox();
    await box.ok('task add acme', 'task add Old --parent 1', 'task close 2', `task add ${'x'.repeat(90)} --parent 1`);
    await box.ok('task bind 3', 'item add a b', 'item done i1', '11:00', 'beat', '13:00');
    const lines = ['task ls --all', 'task show', 'task pause', 'item ls', 'time ls', 'gap ls', 'report week', 'brief'];
    const ran = await Promise.all([
      ...[...lines, 'statusline', 'statusline --tmux'].map((line) => box.todo(line, { LANG: 'C' })),
      finished(box.start('todo-tui.mjs', '--once', { LANG: 'C' })),
    ]);
    for (const { out, err } of ran) expect(out + err).toMatch(/^[ -~\n]+$/);
  });

  test('JSON holds a title as it is in any locale', async () => {
    const { out } = await new Sandbox().todo('task add 9–5 --json', { LANG: 'C' });
    expect(JSON.parse(out).title).toBe('9–5');
  });
});
