import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { BuiltSandbox, finished } from '../support/built.ts';
import { Sandbox } from '../support/sandbox.ts';

async function action(expected = 'true') {
  const box = new BuiltSandbox();
  // Only todo-run needs a process of its own.
  box.todo = Sandbox.prototype.todo;
  await box.ok('task add Ship --bind', ['item', 'add', 'Deploy', '--expect', expected]);
  const start = (...args) => box.start('todo-run.cjs', args, { PATH: '/usr/bin:/bin' });
  return {
    box,
    start,
    run: (...command) => start('--item', 'i1', '--', ...command),
    receipts: async () => (await box.json('item ls'))[0].receipts,
  };
}

test("input, output and status are the command's own, and no output is stored", async () => {
  const { box, run, receipts } = await action();
  const script = 'read line; echo "out $line"; echo "err $line" >&2; exit 7';
  const child = run('sh', '-c', script);
  child.stdin.end('hunter2\n');
  expect(await finished(child)).toEqual({ code: 7, out: 'out hunter2\n', err: 'err hunter2\n' });
  const at = '2026-06-10T09:00:00.000Z';
  expect(await receipts()).toEqual([
    { command: ['sh', '-c', script], directory: box.home, scope: 0, start: at, end: at, status: 7, signal: null },
  ]);
  expect(Object.values(box.files()).join()).not.toContain('hunter2');
});

test('no shell reads the words, and options after -- belong to the command', async () => {
  const { run } = await action();
  expect(await finished(run('echo', '$HOME', '*', ';', '--json', '--', '--item'))).toEqual({
    code: 0,
    out: '$HOME * ; --json -- --item\n',
    err: '',
  });
});

test.each([
  ['no-such-program', 127, 'no such command'],
  ['/', 126, 'EACCES'],
])('%s cannot be started, which is a failed run with status %i', async (program, code, cause) => {
  const { run, receipts } = await action();
  expect(await finished(run(program))).toEqual({ code, out: '', err: `todo-run: cannot run ${program}: ${cause}\n` });
  expect((await receipts())[0].status).toBe(code);
});

test.each(['SIGTERM', 'SIGINT', 'SIGHUP'] as const)('%s reaches the command, and ends todo-run too', async (signal) => {
  const { run, receipts } = await action();
  const child = run('sh', '-c', 'echo ready; exec cat');
  await once(child.stdout, 'data');
  child.kill(signal);
  expect(await once(child, 'exit')).toEqual([null, signal]);
  expect((await receipts())[0]).toMatchObject({ status: null, signal });
});

test('a command that handles a signal chooses its own status', async () => {
  const { run } = await action();
  const script = `process.on('SIGTERM', () => process.exit(5)).stdin.resume(); console.log('ready')`;
  const child = run(process.execPath, '-e', script);
  await once(child.stdout, 'data');
  child.kill('SIGTERM');
  expect(await once(child, 'exit')).toEqual([5, null]);
});

test('a run whose recorder is killed is uncertain, proves nothing, and the next run is warned of it', async () => {
  const script = 'echo ready; exec cat';
  const { box, run } = await action(`sh -c '${script}'`);
  const child = run('sh', '-c', script);
  onTestFinished(() => void child.stdin.destroy());
  await once(child.stdout, 'data');
  child.kill('SIGKILL');
  await once(child, 'exit');
  expect(await box.todo('item done i1')).toMatchObject({
    code: 1,
    err:
      'i1 is not proven: its latest run is uncertain: it began and never ended.\n' +
      'Inspect what it did, and do not replay it blindly. If you cannot tell, block the item.\n',
  });
  const again = run('sh', '-c', script);
  again.stdin.end();
  expect((await finished(again)).err).toBe(
    'todo-run: the last run for i1 never ended, so its work may be done twice.\n',
  );
  expect(await box.ok('item done i1', 'task ledger')).toContain('run uncertain (never ended; inspect, do not replay)');
});

test.each([
  [['--', 'touch', 'ran'], 2, 'The item is missing.'],
  [['--item', 'i1'], 2, 'The command is missing; it goes after --.'],
  [['--item', 'i1', 'touch', 'ran'], 2, "Unexpected argument 'touch'."],
  [['--item', 'i9', '--', 'touch', 'ran'], 1, 'There is no item i9.'],
  [['--item', 'i1', '--', 'touch', 'ran', 'x'.repeat(4000)], 2, 'The command has 4010 characters; the limit is 4000.'],
])('what cannot be recorded is not run (%#)', async (args, code, cause) => {
  const { box, start } = await action();
  const ran = await finished(start(...args));
  expect([ran.code, ran.err.split('\n')[0]]).toEqual([code, cause]);
  expect(fs.existsSync(path.join(box.home, 'ran'))).toBe(false);
});

test('a success whose end cannot be recorded is not reported as one', async () => {
  const { box, run } = await action();
  const child = run('sh', '-c', 'echo ready; exec cat');
  const ended = finished(child);
  await once(child.stdout, 'data');
  await box.ok('item rm i1');
  child.stdin.end();
  expect(await ended).toMatchObject({ code: 1, err: expect.stringContaining('There is no item i1.') });
});

test('a run that takes the proof from a done item says so', async () => {
  const { box, run } = await action();
  await finished(run('true'));
  await box.ok('item done i1');
  expect((await finished(run('echo'))).err).toBe('todo-run: this run does not prove i1, which is pending again.\n');
});
