import { expect, test } from 'vitest';
import { Conversation } from '../support/client.ts';
import { inZone } from '../support/instants.ts';
import { shipping } from '../support/project.ts';

/** i1 to i3 are an action, evidence and an analysis, and i4 is plain. All are done. */
async function proven() {
  const box = await shipping(
    'item add Deploy --expect true',
    'item add Cause --verify evidence',
    'item add Conclude --verify analysis',
    'item add Tidy',
  );
  await box.write('abc.txt', 'abc').run('i1', 'true');
  await box.ok('item cite i2 --source abc.txt --quote abc', 'item done i1', 'item done i2', 'item done i4');
  await box.ok('item done i3 --result Fine --from i2');
  return box;
}

const stale = (id) => [
  `${id} is not proven: its proof is from before the scope was revised.`,
  `Inspect it with todo task ledger. If it still holds: todo item done ${id} --reuse`,
];

test('a revision keeps every item, sends proven ones back to pending, and leaves their proof in sight', async () => {
  const box = await proven();
  expect(await box.at('09:05').ok('task revise --scope "Europe too"')).toBe(
    'Revised 1 "Ship". Pending again: i1, i2, i3. Inspect their earlier proof before repeating a write: todo task ledger',
  );
  await box.ok('item add Key', 'item block i5 --reason "Ops must issue it"', 'item add Tell --after i5');
  expect((await box.ok('task allow --turns 3 --for 30m', 'task ledger')).split('\n')).toEqual([
    '1 "Ship"',
    'Scope (revision 1, 2026-06-10T09:05Z): Europe too',
    'i1 [ ] Deploy (needs a run of: true)',
    `  before revision 1: run ok: true in ${box.root} at 2026-06-10T09:00Z`,
    'i2 [ ] Cause (needs evidence)',
    '  before revision 1: quote "abc" in abc.txt (sha256 ba7816bf8f01)',
    'i3 [ ] Conclude (needs analysis)',
    '  before revision 1: result: Fine (from i2)',
    'i4 [x] Tidy',
    'i5 [!] Key (blocked: Ops must issue it)',
    'i6 [ ] Tell (after i5)',
    'Runnable: i1, i2, i3',
    'Allocation: 0 of 3 turns, 0m of 30m used',
  ]);
});

test.each(['i1', 'i2', 'i3'])('the earlier proof of %s counts only with --reuse, at each revision', async (id) => {
  const box = await proven();
  for (const scope of ['More', 'Yet more']) {
    await box.ok(`task revise --scope "${scope}"`);
    expect(await box.refused(`item done ${id}`)).toEqual(stale(id));
    if (id === 'i3') await box.ok('item done i2 --reuse');
    expect(await box.ok(`item done ${id} --reuse`, 'task ledger')).toContain('earlier proof reused');
  }
});

test('new proof needs no --reuse and is not marked as reused', async () => {
  const box = await proven();
  await box.ok('task revise --scope More');
  await box.run('i1', 'true');
  expect(await box.ok('item done i1 --reuse', 'task ledger')).toContain('i1 [x] Deploy (action, proven)');
});

test('--reuse makes no proof out of none', async () => {
  const box = await shipping('item add Deploy --expect true', 'task revise --scope More');
  expect((await box.refused('item done i1 --reuse'))[0]).toBe('i1 is not proven: its command has not been run.');
});

test.each([
  ['item reopen i3', 'pending'],
  ['item block i3 --reason "Kim must check it"', 'blocked'],
])("an analysis's old result needs --reuse too if %s came before the revision", async (line, status) => {
  const box = await proven();
  await box.ok(line, 'task revise --scope More');
  expect((await box.item('i3')).status).toBe(status);
  expect(await box.refused('item done i3')).toEqual(stale('i3'));
});

test('a run made under a revision that was undone does not prove the next revision', async () => {
  const box = await shipping('item add Deploy --expect true', 'task revise --scope Europe');
  await box.run('i1', 'true');
  await box.ok('undo', 'task revise --scope Asia');
  expect(await box.refused('item done i1')).toEqual(stale('i1'));
});

test('a bound agent is told of a revision once', async () => {
  const box = await shipping('--session s1 task bind 1');
  const agent = new Conversation(box, 'claude');
  await agent.start();
  await box.ok('task revise --scope More');
  expect([await agent.turn(), await agent.turn()]).toEqual([
    'todo: changed in task 1:\nIts scope was revised; read it, and earlier proof, before you go on: todo task ledger',
    '',
  ]);
});

test('the ledger is the same at any time, in any zone and for any session', async () => {
  const box = await proven();
  await box.ok('task revise --scope More', 'task allow --for 30m');
  const both = async (session) => [
    await box.ok(`--session ${session} task ledger 1`),
    await box.ok(`--session ${session} task ledger 1 --json`),
  ];
  const before = await both('local');
  inZone('Pacific/Kiritimati');
  box.at('2028-01-01T23:30:00Z');
  expect(await both('other')).toEqual(before);
});

test('closing with unproven items needs --force, and the ledger says so until the task is reopened', async () => {
  const box = await shipping('item add Plain', 'item add Cause --verify evidence');
  expect(await box.refused('task close')).toEqual([
    'Not proven yet: i2.',
    'See what is missing with todo task ledger 1, or close it as unproven: --force',
  ]);
  expect(await box.ok('task close --force', 'task ledger 1')).toMatch(
    /^1 "Ship": closed by --force, with i2 unproven\n/,
  );
  expect(await box.json('task ledger 1')).toMatchObject({ closed: true, forced: true, unproven: ['i2'], runnable: [] });
  await box.ok('task reopen 1');
  expect((await box.json('task ledger 1')).forced).toBe(false);
});

test('a needless --force leaves no mark', async () => {
  expect(await (await proven()).ok('item add Plain', 'task close --force', 'task ledger 1')).toMatch(
    /^1 "Ship": closed\n/,
  );
});

test.each(['task revise 1 --scope More', 'task allow 1 --turns 1'])('%s is refused once it is closed', async (line) => {
  expect((await (await shipping('task close')).refused(line))[0]).toBe('1 "Ship" is closed.');
});
