import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { DIST } from '../support/built.ts';
import { compactNow } from '../support/compacting.ts';
import { intercept, systemError } from '../support/disk-faults.ts';
import { Sandbox } from '../support/sandbox.ts';

function failDirectoryFlushes(code) {
  intercept(['fsyncSync'], (_, [fd]) => {
    if (fs.fstatSync(fd).isDirectory()) throw systemError(code);
  });
}

test.each(['EINVAL', 'EBADF', 'ENOTSUP'])('where flushing a directory gives %s, writes work', async (code) => {
  const box = new Sandbox();
  failDirectoryFlushes(code);
  await box.ok('task add One');
  compactNow(box);
  expect(await box.ok('task add Two')).toBe('Added 2 "Two".');
  expect(fs.readdirSync(box.path('backups'))).toHaveLength(1);
});

test('a flush that really fails is still reported', async () => {
  failDirectoryFlushes('EIO');
  expect((await new Sandbox().todo('task add One')).err).toContain('the disk did not confirm it');
});

const READ_ONLY = /^Cannot use the store in .*: it is read-only\.\nNothing was changed\. Mount it writable/;

test('a read-only store is named, although Node reports it as a missing directory', async () => {
  const box = new Sandbox();
  intercept(['mkdirSync', 'accessSync'], (name, [file]) => {
    if (name === 'accessSync') throw systemError('EROFS');
    throw Object.assign(systemError('ENOENT'), { syscall: 'mkdir', path: file });
  });
  expect(await box.todo('task add One')).toMatchObject({ code: 1, err: expect.stringMatching(READ_ONLY) });
});

/** Runs a command in a mount namespace of its own, in which a directory is read-only. */
function withReadOnly(directory, words, env = {}) {
  const script = 'mount --bind -o ro "$0" "$0" && exec "$@"';
  return spawnSync('unshare', ['--map-root-user', '--mount', 'sh', '-c', script, directory, ...words], {
    env: { ...env, PATH: process.env.PATH },
    encoding: 'utf8',
  });
}

test('on a real read-only mount, reading works and a write says why it cannot', async ({ skip }) => {
  const box = new Sandbox();
  skip(withReadOnly(box.home, ['true']).status !== 0, 'mounts cannot be made here');
  const built = (program, ...words) =>
    withReadOnly(box.home, [process.execPath, path.join(DIST, program), ...words], box.env);
  expect(built('todo.cjs', 'task', 'add', 'One').stderr).toMatch(READ_ONLY);
  await box.ok('task add One');
  expect(built('todo.cjs', 'task', 'add', 'Two').stderr).toMatch(READ_ONLY);
  expect(built('todo.cjs', 'task', 'ls').stdout).toContain('One');
  expect(built('todo.cjs', 'setup', 'claude').stderr).toContain('read-only file system');
  expect(built('todo-sync.cjs', 'add', '/bin/true').stderr).toContain('read-only file system');
});
