import { expect, test } from 'vitest';
import { contents, importFile, importText, outline, sample, taskTitled } from '../support/importing.ts';
import { instant } from '../support/instants.ts';
import { Sandbox } from '../support/sandbox.ts';

const july = () => new Sandbox().at('2026-07-01T09:00Z');
const list = (name) => sample(`lists/${name}`);

async function imported(name) {
  const box = july();
  await box.ok(['import', list(name)]);
  return box;
}

test.each([
  ['TODO.md', 'markdown', ['Admin', 'Admin / Renew domain', 'Shop', 'Shop / Cart page', 'Shop / Receipts x']],
  ['task-list.csv', 'csv', ['Order paper x', 'Renew domain', 'Send offer']],
  ['issues.jsonl', 'beads', ['Checkout', 'Checkout / Cart page', 'Wrong total x']],
  ['jira.csv', 'csv', ['Shop', 'Shop / Checkout', 'Shop / Checkout / Cart page', 'Shop / Wrong total x']],
  ['linear.csv', 'csv', ['Old idea x', 'Shop', 'Shop / Checkout', 'Shop / Checkout / Cart page']],
  ['todoist.csv', 'csv', ['Shop', 'Shop / Read the brief', 'Shop / Read the brief / Take notes', 'Water plants']],
  [
    'todo.txt',
    'todotxt',
    ['Buy cake', 'Family', 'Family / Book a room x', 'Family / Call @mom about the party', 'Water plants'],
  ],
  ['work.org', 'org', ['Shop', 'Shop / Cart page', 'Shop / Receipts x', 'Water plants']],
  ['gh.json', 'github', ['Cart page x', 'Wrong total']],
])('%s is read as %s, repeats as nothing, and is one step to undo', async (name, source, wanted) => {
  const box = july();
  expect(await box.ok(['import', list(name)])).toContain(`Read as ${source}. Imported ${wanted.length} new tasks`);
  expect(outline(box)).toEqual(wanted);
  const before = box.files();
  box.at('2026-07-01T09:05Z');
  expect(await box.ok(['import', source, list(name)])).toMatch(/^Nothing new to import/);
  expect(box.files()).toEqual(before);
  await box.ok('undo');
  expect(outline(box)).toEqual([]);
});

test.each([
  ['TODO.md', 'Cart page', { items: ['[x] Sketch it', '[ ] Build it'] }],
  ['task-list.csv', 'Renew domain', { due: '2026-07-10', priority: 'high', tags: ['admin'], periods: [] }],
  ['issues.jsonl', 'Wrong total', { type: 'bug', priority: 'high', closedAt: instant('2026-06-03T10:00Z') }],
  [
    'jira.csv',
    'Cart page',
    {
      type: 'feature',
      priority: 'high',
      due: '2026-07-10',
      planned: '2026-06-16',
      tags: ['web', 'on-hold'],
      note: 'First line\n\nSecond, with a comma',
      estimateSeconds: 7200,
      needs: ['Wrong total'],
      periods: [],
    },
  ],
  ['jira.csv', 'Wrong total', { closedAt: instant('2026-06-17T14:30Z'), needs: [] }],
  ['linear.csv', 'Checkout', { priority: 'high', due: '2026-07-10', tags: ['feature', 'web'], note: '- cart' }],
  ['linear.csv', 'Cart page', { needs: ['Old idea'] }],
  [
    'todoist.csv',
    'Read the brief',
    { priority: 'high', due: '2026-07-10', link: 'https://example.com/brief', note: 'Twice\nAsk Bo', periods: [] },
  ],
  ['todoist.csv', 'Water plants', { every: 'fri', planned: '2026-07-03', tags: ['home'] }],
  [
    'todo.txt',
    'Call @mom about the party',
    { priority: 'high', due: '2026-07-10', tags: ['mom', 'phone'], needs: ['Buy cake'] },
  ],
  ['todo.txt', 'Book a room', { priority: 'low', tags: ['travel'], closedAt: instant('2026-06-03T12:00Z') }],
  ['todo.txt', 'Water plants', { every: 'week', due: '2026-07-03' }],
  [
    'work.org',
    'Cart page',
    {
      type: 'bug',
      priority: 'high',
      due: '2026-07-10',
      planned: '2026-06-29',
      link: 'https://example.com/7',
      note: 'Ask Bo first.',
      estimateSeconds: 7200,
      items: ['[x] Sketch it', '[ ] Build it'],
      needs: ['Receipts'],
      periods: [{ start: instant('2026-06-15T09:00Z'), end: instant('2026-06-15T10:30Z') }],
    },
  ],
  ['work.org', 'Water plants', { every: '2 weeks', planned: '2026-07-03' }],
  [
    'gh.json',
    'Wrong total',
    { type: 'bug', priority: 'high', due: '2026-07-10', note: 'Steps', link: 'https://github.com/acme/shop/issues/2' },
  ],
])('%s gives "%s" its fields', async (name, title, fields) => {
  expect(taskTitled(await imported(name), title)).toMatchObject(fields);
});

test.each([
  ['# A\n- [ ] a\n# B\n1. [X] b', ['A', 'A / a', 'B', 'B / b x']],
  ['- Web:\n  - [ ] a\n- plain', ['Web', 'Web / a']],
  ['- [ ] a\n```\n- [ ] code\n```\n<!--\n- [ ] hidden\n- [ ] too\n-->\n- [ ] b', ['a', 'b']],
  ['---\ntitle: x\n---\n[ ] a\n[x] b\n-[ ] c', ['a', 'b x', 'c']],
  ['- [ ] **Fix** `a<b>` in __init__.py\n  and [docs](https://example.com)', ['Fix a<b> in __init__.py and docs']],
  ['- [ ] Call\n- [x] Call\n- [x](https://example.com)', ['Call', 'Call x']],
])('the Markdown %j', async (text, wanted) => {
  const box = july();
  await importText(box, 'markdown', text);
  expect(outline(box)).toEqual(wanted);
});

test("a Markdown task has its marks, Obsidian's signs, its link and its note", async () => {
  const box = july();
  await importText(
    box,
    'markdown',
    '- [ ] Fix #12 [now](https://example.com/12) ⏫ 📅 2026-07-10 🔁 every 2 weeks #web\n  - ask Bo',
  );
  expect(taskTitled(box, 'Fix #12 now')).toMatchObject({
    priority: 'high',
    due: '2026-07-10',
    every: '2 weeks',
    tags: ['web'],
    link: 'https://example.com/12',
    note: '- ask Bo',
  });
});

test('the clocks of an Org heading that holds others go to a child, also when it gains them later', async () => {
  const box = july();
  const clock = 'CLOCK: [2026-06-15 Mon 09:00]--[2026-06-15 Mon 10:00] =>  1:00';
  await importFile(box, 'a.org', `* TODO A\n${clock}\n`);
  await importFile(box, 'a.org', `* TODO A\n${clock}\n** TODO B\n** Thoughts\nSome`);
  expect(await contents(box)).toEqual(['A', 'A / A 2026-06-15T09:00-2026-06-15T10:00', 'A / B']);
  expect(taskTitled(box, 'A').note).toBe('Thoughts\nSome');
  await importFile(box, 'a.org', `* DONE A\n${clock.replaceAll('06-15', '06-16')}\n** DONE B`);
  expect(await contents(box)).toEqual(['A', 'A / A 2026-06-16T09:00-2026-06-16T10:00', 'A / B']);
  expect(outline(box)).toEqual(['A / A x', 'A / B x', 'A x']);
});

test.each([
  ['Task\nA\nB', '', ['A', 'B']],
  ['Task,Start date,End date,Status\nA,2026-06-01,2026-06-05,Done', '', ['A x']],
  ['```\nTask,Status\nA,done\n```', '', ['A x']],
  ['Name,Done\nA,x\nB,', '', ['A x', 'B']],
  ['Aufgabe;Fällig am;Status\nA;15.7.2026;erledigt\nB;;offen', '', ['A x', 'B']],
  ['ID,Title,Parent\n1,A,\n2,B,1', '', ['A', 'A / B']],
  ['Chore,Where\nA,here', '--map task=Chore', ['A']],
  ['A,done\nB,open', '--map task=1,status=2', ['A x', 'B']],
  ['Task,Owner,Status\nA,ada,open\nB,bo,open', '--person bo', ['B']],
])('the table of tasks %j', async (text, flags, wanted) => {
  const box = july();
  expect(await importText(box, 'csv', text, flags)).toMatchObject({ periods: 0, remarks: [] });
  expect(outline(box)).toEqual(wanted);
});

test('a status and a due date that are not known are named', async () => {
  const said = await july().todo('import -', {}, 'Task,Status,Due\nA,Parked,soon');
  expect(said.out).toMatch(/"soon" on line 2.*tasks are open: "Parked"/s);
});

test.each([
  ['csv', 'Task,Due\nA,03/06/2026', /line 2: "03\/06\/2026" could be/],
  ['csv', 'Task,Date,Effort spent\nA,2026-06-15,2', /none is known as an end or a duration/],
  ['markdown', '# Notes\nNothing here', /no checkboxes/],
  ['todotxt', 'A\nB due:2026-13-01', /line 2: "2026-13-01" is not a date/],
  ['org', '* A\nCLOCK: [2026-06-15 Mon 10:00]--[2026-06-15 Mon 09:00]', /line 2: it ends before it starts/],
  ['org', Array.from({ length: 9000 }, (_, at) => `${'*'.repeat((at % 40) + 1)} TODO a`).join('\n'), /32 levels deep/],
  ['github', '[{"number":1}]', /has no "title"/],
])('a bad %s list is refused with its cause (%#)', async (source, text, cause) => {
  const box = july();
  expect((await importText(box, source, text)).error.message).toMatch(cause);
  expect(box.files()).toEqual({});
});

test('boxes that were ticked before the first import are not news for the stand-up, and one ticked later is', async () => {
  const box = july();
  await importFile(box, 'a.md', '- [x] Old\n- [ ] New\n');
  expect((await box.json('standup')).finished).toEqual([]);
  await importFile(box.at('2026-07-01T23:00Z'), 'a.md', '- [x] Old\n- [x] New\n');
  expect((await box.json('standup')).finished).toMatchObject([{ title: 'New' }]);
});

test.each([
  '20260610T090000Z,20260610T100000Z',
  '2026-06-10 9.00,2026-06-10 10.00',
  '2026-06-10 9h00,2026-06-10 10h00',
])('a table whose rows run %s is a timesheet, and no list of tasks', async (times) => {
  const box = july();
  await importText(box, 'csv', `task,start,end\nA,${times}`);
  expect(await contents(box)).toEqual(['A 09:00-10:00']);
});
