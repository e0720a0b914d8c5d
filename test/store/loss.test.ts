import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Conversation } from '../support/client.ts';
import { intercept, systemError } from '../support/disk-faults.ts';
import { Sandbox } from '../support/sandbox.ts';

test('a backup overwrites only an older one of the same store', async () => {
  const [box, other] = [new Sandbox(), new Sandbox()];
  const backup = ['backup', path.join(box.home, 'backup.json')];
  await box.ok('task add A', backup, 'task add B', backup);
  const kept = fs.readFileSync(backup[1], 'utf8');
  expect((await other.todo(backup)).err).toContain('another store');
  await other.ok('task add C');
  expect((await other.todo(backup)).err).toContain('another store');
  expect(fs.readFileSync(backup[1], 'utf8')).toBe(kept);
});

test.each([
  ['at once', [], 'restore'],
  ['after a write', ['beat'], 'restore before-edit-1'],
])('a head in which a digit has changed is brought back %s', async (_, writes, restore) => {
  const box = new Sandbox();
  await box.ok('task add A1 --bind');
  const file = box.path('store.json');
  fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replaceAll('A1', 'A2'));
  await box.ok('09:01', ...writes);
  expect((await box.todo('doctor')).out).toContain(`If that was not you: todo ${restore}\n`);
  await box.ok(restore);
  expect((await box.json('task show 1')).title).toBe('A1');
});

test('a full disk is named by the hook and by doctor', async () => {
  const box = new Sandbox();
  await box.ok('task add A --bind');
  const stop = intercept(['writeFileSync'], () => {
    throw systemError('ENOSPC');
  });
  expect(await new Conversation(box, 'claude').prompt()).toMatch(/not counted.*the disk is full/);
  stop();
  const full = vi.spyOn(fs, 'statfsSync').mockReturnValue({ blocks: 100, bavail: 0, bsize: 4096 });
  onTestFinished(() => full.mockRestore());
  expect(await box.todo('doctor')).toMatchObject({ code: 1, out: expect.stringContaining('disk is full') });
});
