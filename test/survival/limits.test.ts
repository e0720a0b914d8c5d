import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { INPUT_LIMITS } from '../../src/base/input-limits.ts';
import { LIMITS } from '../../src/model/records/limits.ts';
import { BuiltSandbox, finished } from '../support/built.ts';
import { Conversation } from '../support/client.ts';
import { Sandbox } from '../support/sandbox.ts';

const x = (length) => 'x'.repeat(length);

/** Every command by which a limited text gets in. The text comes last. */
const WAYS_IN = [
  ['title', 'task add'],
  ['title', 'task edit --title'],
  ['type', 'task add Two --type'],
  ['type', 'task edit --type'],
  ['note', 'task edit --note'],
  ['tag', 'task edit --tag'],
  ['link', 'task edit --link'],
  ['scope', 'task revise --scope'],
  ['item', 'item add'],
  ['item', 'item edit i1'],
  ['reason', 'item block i1 --reason'],
  ['result', 'item done i1 --result'],
  ['result', 'item edit i1 --result'],
  ['command', 'item add Test --expect'],
  ['quote', 'item cite i2 --source notes.md --quote'],
  ['session', 'beat --session'],
];

test.each(WAYS_IN)('the longest %s is taken by "%s", and one more character is refused', async (field, line) => {
  const box = new Sandbox();
  fs.writeFileSync(path.join(box.home, 'notes.md'), x(LIMITS.quote + 1));
  await box.ok('task add One --bind', 'item add Plain', 'item add Find --verify evidence');
  const before = box.files();
  expect(await box.todo(`${line} ${x(LIMITS[field] + 1)}`)).toEqual({
    code: 2,
    out: '',
    err: `The ${field} has ${LIMITS[field] + 1} characters; the limit is ${LIMITS[field]}.\nShorten it.\n`,
  });
  expect(box.files()).toEqual(before);
  await box.ok(`${line} ${x(LIMITS[field])}`);
});

test('no way of adding or moving makes the tree deeper than its limit', async () => {
  const box = new Sandbox();
  const levels = (count) => Array(count).fill('a');
  const sheet = (count) => `task,start,end\n${levels(count).join(' / ')},2026-06-01 09:00,10:00\n`;
  const project = levels(LIMITS.depth).join('.');
  expect((await box.todo('import csv -', {}, sheet(LIMITS.depth))).code).toBe(0);
  await box.ok('task add Loose');
  const before = box.files();
  for (const [line, stdin] of [
    [`task add Deeper --parent ${LIMITS.depth}`],
    [`task mv ${LIMITS.depth + 1} --parent ${LIMITS.depth}`],
    [`task mv 1 --parent ${LIMITS.depth + 1}`],
    ['import csv -', sheet(LIMITS.depth + 1)],
    ['import taskwarrior -', JSON.stringify([{ uuid: 'u', description: 'b', status: 'pending', project }])],
  ])
    expect((await box.todo(line, {}, stdin)).err, line).toContain(`more than ${LIMITS.depth} levels deep`);
  expect(box.files()).toEqual(before);
});

test('the largest hook payload is a beat, and one more byte is logged and lets the prompt go on', async () => {
  const box = new Sandbox();
  const payload = new Conversation(box, 'claude').payload('UserPromptSubmit');
  const send = (bytes) => box.todo('hook claude', {}, payload.padStart(bytes));
  expect(await send(INPUT_LIMITS.payloadBytes + 1)).toEqual({ code: 0, out: '', err: '' });
  expect(box.files()).toEqual({ 'hook-errors.log': expect.stringContaining('larger than 16 MiB') });
  await send(INPUT_LIMITS.payloadBytes);
  expect(box.head().sessions).toMatchObject([{ id: 's1' }]);
});

test.each(['timewarrior', 'taskwarrior', 'csv', 'todo', 'history'])(
  'too large a %s file is refused',
  async (source) => {
    const box = new Sandbox();
    const file = path.join(box.home, 'large');
    fs.writeFileSync(file, '');
    fs.truncateSync(file, INPUT_LIMITS.importBytes + 1);
    for (const ran of [
      await box.todo(`import ${source} large`),
      await box.todo(`import ${source} -`, {}, Buffer.allocUnsafe(INPUT_LIMITS.importBytes + 1)),
    ])
      expect(ran).toMatchObject({ code: 1, err: expect.stringContaining('larger than 128 MiB') });
  },
);

const HEADER = 'task,start,end\n';
const MANY = INPUT_LIMITS.records + 1;
const JSON_SOURCES = ['timewarrior', 'taskwarrior', 'todo', 'history'];

test.each([
  ['commas', JSON_SOURCES, () => ','.repeat(MANY), 'a list of more than 1,000,000 records'],
  ['empty objects in a list', JSON_SOURCES, () => `[${'{},'.repeat(MANY)}{}]`, 'a list of more than 1,000,000 records'],
  ['empty objects in a row', JSON_SOURCES, () => '{}'.repeat(10_000_001), 'more than 10,000,000 values'],
  ['long lists on many lines', ['history'], () => `{"a":[${'0,'.repeat(999_000)}0]}\n`.repeat(11), '10,000,000 values'],
  ['brackets', JSON_SOURCES, () => '['.repeat(1001), 'nested more than 1,000 levels deep'],
  [
    'newlines',
    ['timewarrior', 'taskwarrior', 'history', 'csv', 'markdown', 'org', 'todotxt'],
    () => HEADER + '\n'.repeat(MANY),
    '1,000,000 lines',
  ],
  ['cells', ['csv'], () => HEADER + ','.repeat(10_000_001), 'more than 10,000,000 cells'],
  ['bytes in a row', ['csv'], () => `${HEADER}\n\n${'{}'.repeat(2 ** 20)}`, 'line 4: the row is longer than 1 MiB'],
])('an import with too many %s is refused by its limit', async (_, sources, text, cause) => {
  const box = new Sandbox();
  for (const source of sources)
    expect(await box.todo(`import ${source} -`, {}, text()), source).toMatchObject({
      code: 1,
      err: expect.stringContaining(cause),
    });
  expect(box.files()).toEqual({});
});

test('brackets and commas inside a string count for nothing', async () => {
  const annotation = `\\"${'[,'.repeat(MANY)}\\`;
  const file = JSON.stringify([{ start: '20260601T090000Z', end: '20260601T100000Z', annotation }]);
  expect((await new Sandbox().todo('import timewarrior -', {}, file)).out).toContain('1 period, 1h 00m');
});

test.each([
  ['['.repeat(16_000_000), 'nested more than 1,000 levels deep'],
  [`{"a":[${'[],'.repeat(250_000)}[]]}`, 'more than 500,000 values'],
])('a hook payload that is too much to parse is logged, and lets the prompt go on (%#)', async (payload, cause) => {
  const box = new BuiltSandbox();
  expect(await box.todoWithFile('hook claude', payload)).toEqual({ code: 0, out: '', err: '' });
  expect(box.files()).toEqual({ 'hook-errors.log': expect.stringContaining(cause) });
});

test('an endless password is refused without being read to its end', async () => {
  const child = new BuiltSandbox().start('todo-sync.cjs', 'add caldav --url http://127.0.0.1:1/ --user me');
  child.stdin.on('error', () => {}).write(x(INPUT_LIMITS.passwordBytes + 1));
  expect(await finished(child)).toMatchObject({ code: 2, err: expect.stringContaining('more than 16384 bytes') });
});

test('the manual states every limit as it is', () => {
  const page = fs.readFileSync(path.resolve(import.meta.dirname, '../../docs/reference/promises.md'), 'utf8');
  const mebibytes = { payload: INPUT_LIMITS.payloadBytes / 2 ** 20, import: INPUT_LIMITS.importBytes / 2 ** 20 };
  const inputs = {
    'values in a hook payload': INPUT_LIMITS.payloadValues,
    cells: INPUT_LIMITS.importValues,
    records: INPUT_LIMITS.records,
    row: INPUT_LIMITS.rowBytes / 2 ** 20,
    nesting: INPUT_LIMITS.nesting,
    password: INPUT_LIMITS.passwordBytes,
  };
  for (const [name, most] of Object.entries({ ...LIMITS, ...mebibytes, ...inputs }))
    expect(page).toMatch(new RegExp(`^\\|[^|]*\\b${name}\\b[^|]*\\| ${most.toLocaleString('en')} `, 'im'));
});

test.each(['title', 'type', 'note', 'link'])('an export with too long a %s is not imported', async (field) => {
  const box = new Sandbox();
  await box.ok('task add One');
  const exported = await box.json('export');
  exported.tasks[0][field] = x(LIMITS[field] + 1);
  const { err } = await new Sandbox().todo('import todo -', {}, JSON.stringify(exported));
  expect(err).toContain(`the limit is ${LIMITS[field]}`);
});

test("too long a session id is refused from a client's variable too", async () => {
  const { err } = await new Sandbox().todo('beat', { CODEX_SESSION_ID: x(LIMITS.session + 1) });
  expect(err).toContain(`the limit is ${LIMITS.session}`);
});
