import path from 'node:path';
import { expect, test } from 'vitest';
import { linesIn, twoClients } from '../support/billing.ts';
import { Sandbox } from '../support/sandbox.ts';

const numbersIn = async (box) => (await box.json('invoice ls')).map(({ number, title }) => `${number} ${title}`);
const exportOf = async (box) => (await box.todo('export')).out;

/** It has one invoice of its own, 2026-001, and ids that clash with those of `twoClients`. */
async function otherStore() {
  const box = new Sandbox();
  box.env.TODO_NOW = '2026-07-02T09:00:00Z';
  await box.ok(
    'task add initech',
    'config set sender Studio',
    'terms set 1 --rate 10 --currency EUR --tax 0 --address Initech',
    'time add 1 --from "2026-06-01 09:00" --to 10:00',
    'invoice issue --task 1',
  );
  return box;
}

test('an import leaves out an invoice whose number is taken, and those that adjust it', async () => {
  const [theirs, ours] = [await twoClients(), await otherStore()];
  await theirs.ok('invoice issue --task 1', 'time rm p3 --force', 'invoice issue --task 1', 'invoice issue --task 4');
  const { out } = await ours.todo('import todo -', {}, await exportOf(theirs));
  expect(out).toContain('with 1 invoice');
  expect(out).toContain('invoice 2026-002, since it follows on from 2026-001');
  expect(await numbersIn(ours)).toEqual(['2026-001 initech', '2026-003 globex']);
  expect(linesIn(await ours.json('invoice preview --task 1'))).toEqual([]);
});

test('an import gives no credit note a number that is taken', async () => {
  const [theirs, ours] = [await twoClients(), await otherStore()];
  await theirs.ok('config set invoice-number T{1}', 'invoice issue --task 1', 'invoice void T1');
  await ours.ok('invoice void 2026-001');
  expect((await ours.todo('import todo -', {}, await exportOf(theirs))).out).toContain('another credit note is CN-1');
  expect(await numbersIn(ours)).toEqual(['2026-001 initech']);
});

test('an import that is undone and made again is not billed twice', async () => {
  const [theirs, ours] = [await twoClients(), await otherStore()];
  await theirs.ok('config set invoice-number T{1}', 'invoice issue --task 1');
  const file = await exportOf(theirs);
  await ours.todo('import todo -', {}, file);
  await ours.ok('undo --force');
  expect((await ours.todo('import todo -', {}, file)).code).toBe(0);
  const [{ id }] = (await ours.json('task find acme')).filter(({ title }) => title === 'acme');
  expect(linesIn(await ours.json(`invoice preview --task ${id}`))).toEqual([]);
});

test('going back to a backup file keeps later invoices, and says whose hours now differ', async () => {
  const box = await twoClients();
  const file = path.join(box.env.HOME, 'backup.json');
  await box.ok(`backup ${file}`, 'time edit p1 --to 10:00', 'invoice issue --task 1');
  for (const _ of [1, 2]) {
    expect((await box.todo(`restore ${file}`)).err).toContain('differ from what was billed on 2026-001');
    expect(await numbersIn(box)).toEqual(['2026-001 acme']);
  }
  const other = await otherStore();
  expect((await other.todo(`restore ${file}`)).out).toContain('lacks invoices that were issued here: 2026-001');
  expect(await numbersIn(other)).toEqual([]);
});
