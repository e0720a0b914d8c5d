import { expect, test } from 'vitest';
import { importFile, importText, outline, taskTitled } from '../support/importing.ts';
import { Sandbox } from '../support/sandbox.ts';

const july = () => new Sandbox().at('2026-07-01T09:00Z');
const markdown = (box, text, flags = '') => importFile(box, 'TODO.md', text, flags);
const issue = (id, fields = {}) => ({ id, title: id.toUpperCase(), issue_type: 'task', status: 'open', ...fields });
const linked = (type, ...ids) => ({ dependencies: ids.map((id) => ({ depends_on_id: id, type })) });
const beads = (box, ...issues) => importText(box, 'beads', issues.map((each) => JSON.stringify(each)).join('\n'));
const github = (box, ...issues) => importText(box, 'github', JSON.stringify(issues));

test('ticks, new boxes and dropped items arrive, and what was changed here stays', async () => {
  const box = july();
  await markdown(box, '- [ ] A\n  - [ ] one\n  - [ ] two\n  - [ ] three\n  - [ ] four\n- [ ] B\n- [ ] C\n- [ ] D');
  await box.ok(
    'item done i2',
    'item rm i3',
    'item add Mine --task 1',
    'task edit 2 --title Bee',
    'task close 3',
    'task rm 4',
  );
  await markdown(
    box,
    '- [ ] A\n  - [x] one\n  - [ ] two\n  - [ ] three\n  - [ ] five\n- [x] B\n- [ ] C\n- [ ] D\n- [ ] E',
  );
  expect(outline(box)).toEqual(['A', 'Bee x', 'C x', 'E']);
  expect(taskTitled(box, 'A').items).toEqual(['[x] one', '[x] two', '[ ] Mine', '[ ] five']);
});

test.each([markdown, (box, text) => importText(box, 'markdown', text)])(
  'a box that moves keeps its task, and a heading that is gone goes (%#)',
  async (bring) => {
    const box = july();
    await bring(box, '## Todo\n- [ ] A\n  - [ ] one');
    await box.ok('time add 2 --from 7:00 --to 8:00');
    await bring(box, '## Done\n- [x] A\n  - [x] one');
    expect(outline(box)).toEqual(['Done', 'Done / A x']);
    expect(taskTitled(box, 'A')).toMatchObject({ id: 2, items: ['[x] one'], periods: [{}] });
  },
);

test('a task that the file no longer has stays and is named, and another file takes none of its tasks', async () => {
  const box = july();
  await markdown(box, '## Shop\n- [ ] Test\n- [ ] Gone');
  expect((await markdown(box, '## Shop\n- [ ] Test')).remarks).toEqual([
    'Not in this file, and still open here: 3 "Gone".',
  ]);
  expect((await importFile(box, 'other.md', '## Blog\n- [ ] Test')).remarks).toEqual([]);
  expect(outline(box)).toEqual(['Blog', 'Blog / Test', 'Shop', 'Shop / Gone', 'Shop / Test']);
});

test('a box joins the open task that has its path, with its items, but not a closed one', async () => {
  const box = july();
  await box.ok('task add A', 'item add one --task 1', 'task add B', 'task close 2');
  await markdown(box, '- [ ] a\n  - [x] one\n- [ ] B');
  expect(outline(box)).toEqual(['A', 'B', 'B x']);
  expect(taskTitled(box, 'A').items).toEqual(['[x] one']);
});

test('an epic closes with its tasks, reopens with them, and takes in one that moves', async () => {
  const box = july();
  const child = (status) => issue('b', { status, ...linked('parent-child', 'a') });
  await beads(box, child('open'), issue('a'), issue('c'));
  await beads(box, issue('a', { status: 'closed' }), child('closed'), issue('c'));
  expect(outline(box)).toEqual(['A / B x', 'A x', 'C']);
  await beads(box, issue('a', { title: 'Epic' }), child('open'), issue('c', linked('parent-child', 'a')));
  expect(outline(box)).toEqual(['Epic', 'Epic / B', 'Epic / C']);
  await beads(box, child('open'));
  expect(outline(box)).toEqual(['Epic', 'Epic / B', 'Epic / C']);
});

test('a circle of dependencies or of parents is named and left out', async () => {
  const box = july();
  const { leftOut } = await beads(
    box,
    issue('a', linked('blocks', 'b')),
    issue('b', linked('blocks', 'a', 'c', 'z')),
    issue('c', linked('parent-child', 'd')),
    issue('d', linked('parent-child', 'c')),
  );
  expect(leftOut.map(({ reason }) => reason)).toEqual([
    'the parent of "D", which makes a circle',
    'dependencies on tasks that are not here',
    'that "B" waits for "A", which makes a circle',
  ]);
  expect(['A', 'B'].map((title) => taskTitled(box, title).needs)).toEqual([['B'], ['C']]);
});

test('a dependency that is turned around is followed, and one made here stays', async () => {
  const box = july();
  await beads(box, issue('a', linked('blocks', 'b')), issue('b'), issue('c'));
  await box.ok('task edit 2 --needs 3');
  expect((await beads(box, issue('b', linked('blocks', 'a')), issue('a'), issue('c'))).leftOut).toEqual([]);
  expect(['A', 'B'].map((title) => taskTitled(box, title).needs)).toEqual([[], ['C', 'A']]);
});

test.each([[['b', 'c']], ['b,c']])("Taskwarrior's depends %j is what a task needs", async (depends) => {
  const box = july();
  const task = (uuid, fields = {}) => ({ uuid, description: uuid, status: 'pending', ...fields });
  await importText(box, 'taskwarrior', JSON.stringify([task('a', { depends }), task('b'), task('c')]));
  expect(taskTitled(box, 'a').needs).toEqual(['b', 'c']);
});

test.each([false, true])(
  "another store's dependencies and their changes come in (store in use: %s)",
  async (isUsed) => {
    const [there, here] = [july(), july()];
    if (isUsed) await here.ok('task add Mine');
    await there.ok('task add A', 'task add B', 'task add C --needs 1');
    await importText(here, 'todo', await there.ok('export'));
    const earlier = await there.ok('export');
    expect(taskTitled(here, 'C').needs).toEqual(['A']);
    await there.ok('task edit 3 --needs none', 'task edit 3 --needs 2');
    await importText(here, 'todo', await there.ok('export'));
    await importText(here, 'todo', earlier);
    expect(taskTitled(here, 'C').needs).toEqual(['B']);
  },
);

test('issues stay current, and fields that were not asked for stay as they are', async () => {
  const box = july();
  const one = { number: 1, url: 'https://github.com/a/b/issues/1', title: 'Old' };
  await github(box, { ...one, state: 'OPEN', labels: [{ name: 'web' }], body: '```\na\n```\n\n```\nb\n```' });
  await github(box, { ...one, title: 'New', state: 'CLOSED' });
  await github(box, { ...one, title: 'New' }, { ...one, url: 'https://github.com/a/c/issues/1' });
  expect(outline(box)).toEqual(['New x', 'Old']);
  expect(taskTitled(box, 'New')).toMatchObject({ tags: ['web'], note: '```\na\n```\n\n```\nb\n```' });
});

test('another list with the same ids is refused until it has a folder of its own', async () => {
  const box = july();
  await github(box, { number: 1, title: 'A' }, { number: 2, title: 'B' });
  const other = JSON.stringify([
    { number: 1, title: 'C' },
    { number: 2, title: 'D' },
  ]);
  expect((await importText(box, 'github', other)).error.hint).toContain('--task ID');
  await box.ok('task add Blog');
  await importText(box, 'github', other, '--task 3');
  expect(outline(box)).toEqual(['A', 'B', 'Blog', 'Blog / C', 'Blog / D']);
});

test('a row number is no identity: a new first row retitles nothing', async () => {
  const box = july();
  await importFile(box, 'a.csv', 'ID,Task,Status\n1,A,open\n2,B,open');
  await importFile(box, 'a.csv', 'ID,Task,Status\n1,New,open\n2,A,done\n3,B,open');
  expect([outline(box), taskTitled(box, 'A').id]).toEqual([['A x', 'B', 'New'], 1]);
});

test('a repeating line of todo.txt has one open task, wherever it was done', async () => {
  const box = july();
  await importFile(box, 'todo.txt', 'Water due:2026-07-01 rec:1w');
  await importFile(box, 'todo.txt', 'x 2026-07-01 Water due:2026-07-01 rec:1w\nWater due:2026-07-08 rec:1w');
  await importFile(box, 'done.txt', 'x 2026-07-01 Water due:2026-07-01 rec:1w');
  expect(outline(box)).toEqual(['Water', 'Water x']);
  expect(taskTitled(box, 'Water')).toMatchObject({ id: 1, due: '2026-07-08', every: 'week' });
  await box.ok('task close 1');
  await importFile(box, 'todo.txt', 'Water due:2026-07-08 rec:1w');
  expect((await box.json('task ls')).map(({ due }) => due)).toEqual(['2026-07-15']);
});

test("an Org task that is archived keeps its time once, and another file's heading of the same name adds to it", async () => {
  const box = july();
  const clock = (day) => `CLOCK: [2026-06-${day} Mon 09:00]--[2026-06-${day} Mon 10:00] =>  1:00`;
  const calls = `* Calls\n${clock(15)}`;
  await importFile(box, 'a.org', `${calls}\n* Shop\n** DONE Cart\n${clock(16)}`);
  await importFile(box, 'a.org', calls);
  expect(await box.minutes()).toMatchObject({ Calls: 60, Cart: 60 });
  await importFile(box, 'a.org_archive', `* DONE Cart\n${clock(16)}`);
  await importFile(box, 'b.org', `* Calls\n${clock(17)}`);
  await importFile(box, 'a.org', calls);
  expect(await box.minutes()).toMatchObject({ Calls: 120, Cart: 60 });
  expect((await box.json('report all')).totalSeconds).toBe(3 * 3600);
});

test('a task cannot wait for itself, for its folder, or for what waits for its folder', async () => {
  const box = july();
  const inEpic = (id, needed) => issue(id, { parent: 'a', ...linked('blocks', needed) });
  const { leftOut } = await beads(
    box,
    issue('a'),
    issue('d', linked('blocks', 'a', 'd')),
    inEpic('b', 'a'),
    inEpic('c', 'd'),
    inEpic('e', 'c'),
  );
  expect(leftOut).toHaveLength(3);
  expect(['B', 'C', 'D', 'E'].map((title) => taskTitled(box, title).needs)).toEqual([[], [], ['A'], ['C']]);
});
