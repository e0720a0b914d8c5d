import { expect, test } from 'vitest';
import { ALLOWED_COMMANDS } from '../../src/features/agents/permissions.generated.ts';
import { compactNow } from '../support/compacting.ts';
import { Sandbox } from '../support/sandbox.ts';

// Today is Wednesday, 2026-06-10.

const titles = async (box, line) => (await box.json(line)).map(({ title }) => title);
const codeOf = async (box, line) => JSON.parse((await box.todo(`${line} --json`)).out).error.code;

test('a task takes a plan, keeps its title as typed, and none clears each part', async () => {
  const box = new Sandbox();
  const plan = '--due fri --plan tomorrow --priority high --estimate 1h30m --tag Auth --tag web,api';
  expect(await box.json(`task add "Fix +login !high" ${plan}`)).toMatchObject({
    title: 'Fix +login !high',
    due: '2026-06-12',
    planned: '2026-06-11',
    priority: 'high',
    estimateSeconds: 5400,
    tags: ['auth', 'web', 'api'],
  });
  expect((await box.json('task edit 1 --untag web --tag auth')).tags).toEqual(['auth', 'api']);
  expect(await box.json('task edit 1 --due none --plan none --priority none --estimate none --tag none')).toMatchObject(
    {
      due: null,
      planned: null,
      priority: 'normal',
      estimateSeconds: null,
      tags: [],
    },
  );
  await box.ok('undo');
  expect((await box.json('task show 1')).due).toBe('2026-06-12');
});

test.each([
  ['today', '2026-06-10'],
  ['wed', '2026-06-10'],
  ['Tuesday', '2026-06-16'],
  ['in 3 days', '2026-06-13'],
  ['in 1 week', '2026-06-17'],
  ['jun 9', '2027-06-09'],
  ['29 feb', '2028-02-29'],
  ['2026-01-31', '2026-01-31'],
])('the due date "%s" is %s', async (text, date) => {
  expect((await new Sandbox().json(['task', 'add', 'A', '--due', text])).due).toBe(date);
});

test.each([
  ['--due 2026-02-30', 'bad-date'],
  ['--plan someday', 'bad-date'],
  ['--priority urgent', 'usage'],
  ['--estimate soon', 'bad-duration'],
  ['--tag "two words"', 'bad-tag'],
])('%s is refused, and no task is added', async (option, code) => {
  const box = new Sandbox();
  expect(await codeOf(box, `task add A ${option}`)).toBe(code);
  expect(box.files()).toEqual({});
});

test('next lists overdue tasks, then those for today, then the rest, each by priority, due date and order', async () => {
  const box = new Sandbox();
  await box.ok(
    'task add Plain',
    'task add Soon --due fri',
    'task add Low --priority low --due thu',
    'task add Planned --plan 2026-06-08',
    'task add Due --due today',
    'task add Late --due 2026-06-08 --priority low',
    'task add High --priority high',
    'task add Folder',
    'task add Stuck --parent 8 --due today',
    'item add Ask --task 9',
    'item block i1 --reason "Ops must send a key"',
    'task add Done --due today',
    'task close 10',
  );
  expect((await box.ok('task next')).split('\n')).toEqual([
    '6 Late: 2 days overdue, low priority',
    '5 Due: due today',
    '4 Planned: planned for Jun 8',
    '7 High: high priority',
    '2 Soon: due Fri',
    '1 Plain: next in order',
    '3 Low: due tomorrow, low priority',
  ]);
  await box.ok('item add Other --task 9');
  expect(await titles(box, 'task next --filter due:today')).toEqual(['Late', 'Due', 'Stuck']);
  expect(ALLOWED_COMMANDS).toContain('todo task next');
});

test('tasks are ordered by hand, in the tree and among the next ones', async () => {
  const box = new Sandbox();
  await box.ok('task add A', 'task add B', 'task add C', 'task mv 3 --before 1', 'task add D', 'task mv 1 --after 4');
  compactNow(box);
  expect(await titles(box, 'task ls')).toEqual(['C', 'B', 'D', 'A']);
  expect(await titles(box, 'task next')).toEqual(['C', 'B', 'D', 'A']);
  await box.ok('undo');
  expect(await titles(box, 'task ls')).toEqual(['C', 'A', 'B', 'D']);
});

async function filed() {
  const box = new Sandbox().at('15:00');
  await box.ok(
    'task add acme --tag paid',
    'task add "Fix login" --parent 1 --type bug --tag auth --due fri --priority high',
    'task add Search --parent 1 --due 2026-06-20',
    'task add "Read mail" --due 2026-06-01',
    'time add 2 --from 09:00 --to 10:00',
    'time add 4 --from 09:30 --to 10:30',
  );
  return box;
}

test.each([
  ['LOGIN', ['Fix login']],
  ['acme -login', ['Search']],
  ['"read mail"', ['Read mail']],
  ['tag:auth', ['Fix login']],
  ['tag:paid', ['Fix login', 'Search']],
  ['-tag:paid', ['Read mail']],
  ['type:bug priority:high', ['Fix login']],
  ['priority:normal', ['Read mail', 'Search']],
  ['due:week', ['Read mail', 'Fix login']],
  ['due:overdue', ['Read mail']],
  ['due:none', []],
])('the filter %s finds %j', async (filter, found) => {
  expect(await titles(await filed(), ['task', 'next', '--filter', filter])).toEqual(found);
});

test('a filtered tree keeps the folders of its tasks, and a filtered report changes no figure', async () => {
  const box = await filed();
  expect(await titles(box, 'task ls --filter tag:auth')).toEqual(['acme', 'Fix login']);
  expect(await titles(box, 'task ls --filter -tag:paid')).toEqual(['Read mail']);
  expect(await box.minutes('focus', '--filter tag:auth')).toEqual({ 'Fix login': 45 });
  expect(await box.minutes()).toEqual({ 'Fix login': 45, 'Read mail': 45 });
  expect(await codeOf(box, 'report --filter due:whenever')).toBe('bad-filter');
});

test('an estimate stands beside your time, rolls up through folders, and shows an overrun', async () => {
  const box = await filed();
  await box.ok('task edit 2 --estimate 30m', 'task edit 3 --estimate 2h');
  const tree = await box.ok('task ls');
  expect(tree).toContain('45m of 30m, 15m over');
  expect(tree).toMatch(/acme\/ \(estimate 2h 30m for 2 tasks/);
  await box.ok('task edit 1 --estimate 10h');
  expect(await box.json('task show 1')).toMatchObject({ estimateSeconds: 36_000, spentSeconds: 2700 });
});

test('the stand-up covers the last day worked and today', async () => {
  const box = new Sandbox();
  box.env.TODO_NOW = '2026-06-04T12:00:00Z';
  await box.ok('task add Old', 'time add 1 --from 09:00 --to 10:00', 'task close 1');
  box.env.TODO_NOW = '2026-06-05T12:00:00Z';
  await box.ok(
    'task add acme',
    'task add "Fix *login*" --parent 2',
    'time add 3 --from 09:00 --to 10:00',
    'task close 3',
  );
  await box.ok(
    'task add Search --parent 2',
    'time add 4 --from 10:00 --to 10:30',
    'item add Index Rank --task 4',
    'item done i1',
  );
  await box.ok('09:00', 'item block i2 --reason "Ops must send data"', 'task add Mail --due today');
  compactNow(box);
  expect((await box.ok('standup')).split('\n')).toEqual([
    '# Stand-up since Fri Jun 5',
    '',
    '## Finished',
    '- Fix \\*login\\* (acme): 1h',
    '- Index, in Search (acme)',
    '',
    '## Worked on',
    '- Search (acme): 30m',
    '',
    '## Blocked',
    '- Rank, in Search (acme): Ops must send data',
    '',
    '## Next',
    '- Mail: due today',
  ]);
  const { finished, worked, blocked, next } = await box.json('standup --since 2026-06-04');
  expect([finished, worked, blocked, next].map((list) => list.map(({ title }) => title))).toEqual([
    ['Old', 'Fix *login*', 'Index'],
    ['Search'],
    ['Rank'],
    ['Mail'],
  ]);
});

test('an item keeps when it was done, until it is pending again', async () => {
  const box = new Sandbox();
  await box.ok('task add A --bind', 'item add Step', '09:30', 'item done i1', '10:00');
  expect((await box.json('item edit i1 Renamed')).doneAt).toBe('2026-06-10T09:30:00.000Z');
  expect((await box.json('item reopen i1')).doneAt).toBeUndefined();
});

test('a plan goes through export and import', async () => {
  const [from, to] = [await filed(), new Sandbox().at('15:00')];
  await from.ok('task edit 2 --estimate 2h --plan today');
  await to.ok('task add Here');
  expect((await to.todo('import todo -', {}, await from.ok('export'))).code).toBe(0);
  const { due, planned, priority, estimateSeconds, tags } = await from.json('task show 2');
  expect(await to.json('task show 3')).toMatchObject({ due, planned, priority, estimateSeconds, tags });
});
