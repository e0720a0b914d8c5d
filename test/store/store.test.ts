import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { archivesOf, compactNow, copiesOf } from '../support/compacting.ts';
import { intercept, systemError, WRITING_CALLS } from '../support/disk-faults.ts';
import { Sandbox } from '../support/sandbox.ts';

/** Task 1 has a period, a gap, an item and a clock; task 2 is idle. */
async function used() {
  const box = new Sandbox();
  await box.ok('task add One --bind', 'task add Two', 'item add Step');
  await box.at('10:00').ok('beat');
  return box;
}

function editHead(box, edit) {
  const head = box.head();
  edit(head);
  fs.writeFileSync(box.path('store.json'), JSON.stringify(head));
}

const edited = (edit) => (text) => JSON.stringify(edit(JSON.parse(text)));
const READS = ['task ls', 'task current', 'task find one', 'item ls', 'gap ls', 'config ls', 'restore --list'];

test('reading a store that does not exist yet creates nothing', async () => {
  const box = new Sandbox();
  await box.ok(...READS);
  expect(fs.readdirSync(box.home)).toEqual([]);
});

test('readers make no call that writes, so they work in a read-only directory', async () => {
  const box = await used();
  compactNow(box);
  const before = box.files();
  const attempts = [];
  // Permissions do not bind root, so the file system itself says that it is read-only.
  intercept([...WRITING_CALLS, 'utimesSync', 'rmSync', 'unlinkSync'], (name, [, flags]) => {
    if (name === 'openSync' && flags === 'r') return;
    attempts.push(name);
    throw systemError('EROFS');
  });
  await box.at('13:00').ok(...READS, 'task show 2');
  expect(attempts).toEqual([]);
  expect(await box.todo('beat')).toMatchObject({ code: 1, err: expect.stringContaining('it is read-only') });
  expect(box.files()).toEqual(before);
});

test('every write is one revision, stamped on the tasks that it changed', async () => {
  const box = await used();
  await box.ok('task add Three', 'task rm 3');
  expect(box.head()).toMatchObject({
    format: 3,
    rev: 6,
    tasks: [{ rev: 4 }, { rev: 2 }],
    deleted: [{ id: 3, rev: 6 }],
  });
});

describe('a head that cannot be read is never taken for an empty one', () => {
  test.each([
    ['empty', () => '', 'damaged-store'],
    ['cut in half', (text) => text.slice(0, text.length / 2), 'damaged-store'],
    ['not UTF-8', (text) => Buffer.from(text.replace('One', 'Öne'), 'latin1'), 'damaged-store'],
    ['null', () => 'null', 'damaged-store'],
    ['without its tasks', edited((head) => ({ ...head, tasks: undefined })), 'damaged-store'],
    ['holding a task twice', edited((head) => ({ ...head, tasks: [...head.tasks, head.tasks[0]] })), 'damaged-store'],
    ['of a newer format', edited((head) => ({ ...head, format: 99 })), 'newer-format'],
  ])('%s', async (_, spoil, code) => {
    const box = await used();
    fs.writeFileSync(box.path('store.json'), spoil(fs.readFileSync(box.path('store.json'), 'utf8')));
    const before = box.files();
    for (const line of [...Array(10).fill('beat'), 'task add New', 'undo', 'task ls']) {
      const ran = await box.at('15:00').todo(`${line} --json`);
      expect([ran.code, JSON.parse(ran.out).error.code]).toEqual([1, code]);
      expect(ran.err).toContain(box.path('store.json'));
      expect(ran.err).toContain('todo restore');
    }
    expect(box.files()).toEqual(before);
  });

  test('missing, while its backups are there', async () => {
    const box = await used();
    fs.rmSync(box.path('store.json'));
    expect(await box.todo('task add New')).toMatchObject({ code: 1, err: expect.stringContaining('is missing') });
  });
});

describe('a head edited by hand', () => {
  test('is read as before with a BOM, CRLF and another order of keys, also after a compaction', async () => {
    const box = await used();
    await box.ok('task add Child --parent 2', 'task unbind');
    const reads = async () => [await box.json('task show 2'), await box.json('task ls')];
    const before = await reads();
    const reversed = (_, value) =>
      value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
    fs.writeFileSync(
      box.path('store.json'),
      `\ufeff${JSON.stringify(box.head(), reversed, 2).replaceAll('\n', '\r\n')}`,
    );
    expect(await reads()).toEqual(before);
    compactNow(box);
    expect(await reads()).toEqual(before);
  });

  test('keeps unknown fields at every level through writes and compactions', async () => {
    const box = await used();
    editHead(box, (head) => {
      const [task] = head.tasks;
      const places = [head, head.settings, head.next, head.sessions[0], task, task.items[0], task.gaps[0]];
      for (const place of places) place.extra = 'kept';
      task.periods[0][5] = { extra: 'kept' };
    });
    await box.ok('item done i1', 'config set window 30m', 'task bind 2');
    compactNow(box);
    await box.ok('task bind 1');
    expect(JSON.stringify(box.head()).match(/"extra":"kept"/g)).toHaveLength(8);
  });

  test('never makes an id be used twice', async () => {
    const box = await used();
    editHead(box, (head) => head.tasks.push({ ...head.tasks[1], id: 40 }));
    expect((await box.json('task add New')).id).toBe(41);
  });

  test.each([
    ['a loop', [2, 1], 'Task 1 is inside itself.'],
    ['a missing parent', [9, null], 'Task 1 is in a folder, 9, that is missing.'],
  ])('with %s shows and counts each task once, with a warning that mends it', async (_, parents, warning) => {
    const box = await used();
    editHead(box, (head) => {
      for (const task of head.tasks) task.parent = parents[task.id - 1];
    });
    const { out, err } = await box.todo('task ls --json');
    expect(JSON.parse(out).map(({ id, totalSeconds }) => `${id}: ${totalSeconds}`)).toEqual(['1: 1200', '2: 0']);
    expect(err).toBe(`${warning} Mend it with: todo task mv 1 --parent none\n`);
    await box.ok('task mv 1 --parent none');
    expect((await box.todo('task ls')).err).toBe('');
  });
});

describe('links and modes', () => {
  const modeOf = (file) => (fs.statSync(file).mode & 0o777).toString(8);

  test('a new store is private', async () => {
    const box = await used();
    compactNow(box);
    expect(new Set(Object.keys(box.files()).map((name) => modeOf(box.path(name))))).toEqual(new Set(['600']));
    expect(modeOf(box.store)).toBe('700');
  });

  test.each([
    ['directory', '', 0o600],
    ['head', 'store.json', 0o600],
    ['head', 'store.json', 0o660],
  ])('a %s behind two links keeps them, its mode and its one lock', async (_, name, mode) => {
    const box = await used();
    fs.chmodSync(box.path('store.json'), mode);
    const home = path.join(box.home, 'linked');
    const links = [path.join(box.home, 'middle'), path.join(home, name)];
    if (name) fs.mkdirSync(home);
    fs.symlinkSync(box.path(name), links[0]);
    fs.symlinkSync(links[0], links[1]);
    const locked = [];
    intercept(['fchmodSync'], () => locked.push(fs.existsSync(box.path('lock'))));
    await box.todo('task add Three', { TODO_HOME: home });
    expect(locked).toEqual([true]);
    expect(links.map((link) => fs.lstatSync(link).isSymbolicLink())).toEqual([true, true]);
    expect([box.head().tasks.length, modeOf(box.path('store.json'))]).toEqual([3, mode.toString(8)]);
  });

  test('a file in place of the directory is named as the cause', async () => {
    const box = new Sandbox();
    fs.writeFileSync(box.store, '');
    expect((await box.todo('task add One')).err).toBe(
      `Cannot use the store in ${box.store}: a file stands where a directory should.\nNothing was changed. Point TODO_HOME at a directory.\n`,
    );
  });
});

describe('a file of the archive with both copies damaged is never taken for one with fewer tasks', () => {
  test.each([
    ['missing', (file) => fs.rmSync(file)],
    ['cut short', (file) => fs.truncateSync(file, 60)],
    ['zeroed', (file) => fs.writeFileSync(file, Buffer.alloc(fs.statSync(file).size))],
    ['zeroed in part', (file) => fs.writeFileSync(file, fs.readFileSync(file).fill(0, 48, 80))],
  ])('%s', async (_, spoil) => {
    const box = await used();
    compactNow(box);
    const [file, copy] = copiesOf(box, archivesOf(box, 'tasks')[0]);
    for (const each of [file, copy]) spoil(each);
    const before = box.files();
    for (const line of ['task ls', 'task show 2', 'task bind 2']) {
      const ran = await box.todo(line);
      expect([ran.code, ran.err.slice(0, file.length)]).toEqual([1, file]);
    }

    expect(box.files()).toEqual(before);
  });
});
