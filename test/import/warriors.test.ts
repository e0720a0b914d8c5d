import fs from 'node:fs';
import { expect, test } from 'vitest';
import { contents, importText, sample } from '../support/importing.ts';
import { inZone } from '../support/instants.ts';
import { Sandbox } from '../support/sandbox.ts';

const TIMEW = sample('timew-export.json');
const later = () => new Sandbox().at('2026-12-26T12:00:00Z');

test("Timewarrior's export gives the totals that timew summary printed, and its open interval is reported", async () => {
  inZone('Europe/Berlin');
  const box = later();
  const said = await box.ok(['import', 'timewarrior', TIMEW]);
  expect(said).toContain('Imported 10 new tasks and 12 periods, 14h 22m.');
  expect(said).toContain('"acme, still running" is still open, since 2026-12-25 10:00');
  const total = async (range) => (await box.json(`report ${range}`)).totalSeconds;
  expect(await total('all')).toBe(51_734);
  expect(await total('--from 2026-10-25 --to 2026-10-25')).toBe(3 * 3600);
  expect(await total('--from 2026-12-01 --to 2026-12-01')).toBe(75 * 60);
  expect(await total('--from 2026-12-21 --to 2026-12-24')).toBe(9 * 3600 + 7 * 60 + 14);
  expect((await box.json('export')).tasks[2]).toMatchObject({
    title: 'Fix OAuth refresh, acme, acme.api',
    note: 'Call with Zoë: "scope creep", bill extra',
    periods: [{ kind: 'imported' }, { kind: 'imported' }],
  });
});

test('a set of tags is one task, whatever their order and the spaces around them', async () => {
  const box = new Sandbox();
  const intervals = [
    { start: '20260610T010000Z', end: '20260610T020000Z', tags: ['b', 'a'] },
    { start: '20260610T030000Z', end: '20260610T040000Z', tags: ['a ', ' b'] },
  ];
  await importText(box, 'timewarrior', JSON.stringify(intervals));
  expect(await contents(box)).toEqual(['a, b 01:00-02:00 03:00-04:00']);
});

test.each(['task-export.json', 'task-export-lines.jsonl'])('%s gives folders, notes and closed tasks', async (name) => {
  const box = later();
  const said = await box.ok(['import', 'taskwarrior', sample(name)]);
  expect(said).toMatch(/running starts.*templates of recurring.*deleted tasks/s);
  const paths = await contents(box);
  expect(paths).toContain('acme / api / tests / Test "refresh" flow, it\'s flaky [ci]');
  expect(paths).toContain('Müller & Söhne / web shop / 日本語のレビュー');
  expect(paths.filter((each) => /timesheet|Deleted/.test(each))).toEqual(Array(3).fill('admin / Send timesheet'));
  const { tasks } = await box.json('export');
  expect(tasks.find(({ title }) => title === 'Fix OAuth refresh')).toMatchObject({
    type: 'bug',
    clock: null,
    note: 'Call with Zoë: "scope creep"\nhttps://example.com/pr/42?a=1&b=2',
  });
  expect(tasks.filter(({ closedAt }) => closedAt).map(({ title }) => title)).toEqual([
    'Checkout: 3-D Secure',
    'Logged after the fact',
  ]);
});

const HOURS = 'task,start,end\nacme,2026-06-10 7:00,8:00\nacme / api,2026-06-10 9:00,10:00';
const LOG = '{"display":"hi","timestamp":1781082000000,"project":"/no/such/api"}';

test.each([
  ['timewarrior', fs.readFileSync(TIMEW)],
  ['timewarrior', fs.readFileSync(sample('timew-export-via-task-hook.json'))],
  ['taskwarrior', fs.readFileSync(sample('task-export.json'))],
  ['taskwarrior', fs.readFileSync(sample('task-export-via-task-hook.json'))],
  ['csv', HOURS],
  ['history', LOG],
])('a %s import is foretold by --dry-run, is one undoable write, and repeats as nothing (%#)', async (source, text) => {
  const box = later();
  await box.ok('task add Mine');
  const before = box.files();
  const foretold = await importText(box, source, text, '--dry-run');
  expect(box.files()).toEqual(before);
  expect(await importText(box, source, text)).toEqual({ ...foretold, dryRun: false });
  expect([box.head().rev, foretold.tasks > 0]).toEqual([2, true]);
  await box.ok(`task edit ${foretold.tasks + 1} --title Renamed`);
  const after = box.files();
  expect((await box.todo(`import ${source} -`, {}, text)).out).toContain('Nothing new to import.');
  expect(box.files()).toEqual(after);
  await box.ok('undo', 'undo');
  expect(await contents(box)).toEqual(['Mine']);
});

test.each([
  ['timewarrior', '', 'it is empty'],
  ['timewarrior', '[{"start":"yesterday"}]', 'line 1 has a bad "start"'],
  ['timewarrior', '[{"start":"20260610T020000Z","end":"20260610T010000Z"}]', 'ends before it starts'],
  ['taskwarrior', fs.readFileSync(TIMEW, 'utf8'), 'line 2 has no "uuid"'],
  ['taskwarrior', '\nSECRET=1', 'line 2 is not JSON'],
  ['timewarrior', '[SECRET]', 'is not JSON'],
  ['todo', 'SECRET=1', 'is not JSON'],
  ['history', 'SECRET=1', "not a client's log"],
])('a bad %s file is refused with its cause and none of its text (%#)', async (source, text, cause) => {
  const box = later();
  const { error } = await importText(box, source, text);
  expect(error.message).toContain(cause);
  expect(error.message).not.toContain('SECRET');
  expect(box.files()).toEqual({});
});

test('a long import tells of its progress on stderr', async () => {
  const iso = (minute) => new Date(Date.UTC(2026, 0, 1, 0, minute)).toISOString();
  const intervals = Array.from({ length: 20_000 }, (_, at) => ({ start: iso(2 * at), end: iso(2 * at + 1) }));
  const { out, err } = await later().todo('import timewarrior - --json', {}, JSON.stringify(intervals));
  expect(err).toBe('Read 20000 records...\nWriting 20000 periods...\n');
  expect(JSON.parse(out)).toMatchObject({ periods: 20_000, totalSeconds: 1_200_000 });
});
