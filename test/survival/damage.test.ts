import fs from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { importHours, numbered } from '../support/history.ts';
import { Machine } from '../support/machine.ts';
import { isSampled } from '../support/sampling.ts';
import { Sandbox } from '../support/sandbox.ts';

/** A store with a file of every kind, and each of its files as it was an hour earlier. */
async function usedStore() {
  const box = new Sandbox().at('2026-05-20T09:00Z');
  await box.ok('task add Client', 'task add Old --parent 1 --bind --session old', 'task add Gone', 'task rm 3');
  await box.ok('2026-05-20T09:10Z', 'task close 2 --credit none', 'task add Kept --bind --session kept');
  // The import compacts. An hour later a backup names its files, so that none of them is spare.
  await importHours(box.at('07:00'), [...Array(200).fill('Client / Long'), ...numbered(5, 'Client / Short')]);
  await box.ok('08:00', 'task close 6', 'task bind 7', ...numbered(25, 'beat --session'), '08:10', 'task pause 7');
  // A write that changes an invoice also compacts.
  await box.ok(
    'config set sender Studio',
    'terms set 1 --rate 90 --currency EUR --tax 0 --address Here',
    'invoice issue --task 1 --force',
  );
  const earlier = box.files();
  await box.ok('09:00', 'task bind 5', 'item add Step', '09:10', 'beat', 'task pause', 'task edit 6 --title Renamed');
  await box.ok('2026-06-13T09:00Z', 'invoice paid 2026-001', 'task add Last', 'time add 11 --from 08:00 --to 08:10');
  return { box, earlier };
}

const READS = [
  'export',
  'invoice ls',
  'report all',
  'task ls',
  'task ls --all',
  'task show 1',
  'task current --session kept',
];

async function answersOf(box) {
  const answers = [];
  for (const line of READS) {
    const json = JSON.parse((await box.todo(`${line} --json`)).out);
    answers.push(json?.error?.code ?? (line === 'export' ? json.tasks : json));
  }
  return answers;
}

function withDigitChanged(text) {
  const at = [...text.matchAll(/\d/g)].map(({ index }) => index).findLast((index) => index < text.length * 0.75);
  return text.slice(0, at) + ((Number(text[at]) + 1) % 10) + text.slice(at + 1);
}

/** Such as "archive/tasks", or "undo/". */
const kindOf = (name) => name.replace(/-?\d.*/, '');

/** Each gives the file's new text, or null to remove it. A file that never changes has a forerunner of its kind. */
const DAMAGE = {
  'cut short': (text) => text.slice(0, -Math.min(100, text.length >> 1)),
  'changed by a digit': withDigitChanged,
  emptied: () => '',
  removed: () => null,
  'replaced by an older version': (text, name, earlier) =>
    [
      earlier[name],
      ...Object.keys(earlier).flatMap((each) => (kindOf(each) === kindOf(name) ? earlier[each] : [])),
    ].find((each) => each && each !== text) ?? text,
};

function damagedCopy(source, name, text) {
  const box = new Machine().at('2026-06-13T09:30Z');
  fs.cpSync(source.store, box.store, { recursive: true, preserveTimestamps: true });
  if (text === null) fs.rmSync(box.path(name));
  else fs.writeFileSync(box.path(name), text, 'latin1');
  return box;
}

const storeFaults = async (box) =>
  JSON.parse((await box.todo('doctor --json')).out).findings.filter(
    ({ subject, status }) => subject === 'store' && status !== 'ok',
  );

test.each(Object.keys(DAMAGE))('with any one file %s, reads are right or refuse, and nothing is lost', async (how) => {
  const flush = vi.spyOn(fs, 'fsyncSync').mockImplementation(() => {});
  onTestFinished(() => flush.mockRestore());
  const { box: source, earlier } = await usedStore();
  const right = await answersOf(source.at('2026-06-13T09:30Z'));
  const files = source.files();
  expect(Object.keys(files).map(kindOf)).toEqual(
    expect.arrayContaining([
      ...['manifest', 'tasks', 'periods', 'sessions', 'bindings', 'deleted', 'invoices', 'imports'].map(
        (kind) => `archive/${kind}`,
      ),
      ...['index/manifest', 'index/periods', 'undo/', 'backups/', 'copies/store.json', 'store.json'],
    ]),
  );

  // In a sample, each file meets one kind of damage, and the head all of them.
  const kinds = Object.keys(DAMAGE);
  const isTried = ([name], index) => name === 'store.json' || isSampled(index + kinds.indexOf(how), kinds.length);
  for (const [name, text] of Object.entries(files).filter(isTried)) {
    const spoiled = DAMAGE[how](text, name, earlier);
    // A digit of the head may have been changed on purpose, which has its own test.
    if (spoiled === text || (name === 'store.json' && how === 'changed by a digit')) continue;
    const box = damagedCopy(source, name, spoiled);
    expect(await answersOf(box), name).toEqual(name === 'store.json' ? READS.map(() => 'damaged-store') : right);
    if (name === 'store.json' || /^(archive|copies)\/\w+-/.test(name))
      expect(await storeFaults(box), name).not.toEqual([]);
    await box.ok('restore');
    expect([await answersOf(box), await storeFaults(box)], name).toEqual([right, []]);
    box.remove();

    if (!/^(archive|copies)\/\w+-/.test(name)) continue;
    const written = damagedCopy(source, name, spoiled);
    await written.ok('task add Next');
    expect(written.files()[name], name).toBe(text);
    written.remove();
  }
});

test('a head with a changed digit is read as edited, and doctor says how to take that back', async () => {
  const { box: source } = await usedStore();
  const box = damagedCopy(source, 'store.json', source.files()['store.json'].replace('"Last"', '"Last 2"'));
  expect((await box.json('task show 11')).title).toBe('Last 2');
  expect(await storeFaults(box)).toMatchObject([{ message: 'store.json has been changed since it was written.' }]);
});

test('with every index deleted, each answer is the same, and the next write makes them again', async () => {
  const { box } = await usedStore();
  const right = await answersOf(box);
  fs.rmSync(box.path('index'), { recursive: true });
  expect(await answersOf(box)).toEqual(right);
  await box.ok('config set window 30m');
  expect(fs.readdirSync(box.path('index'))).toContain(`${box.head().archive.file}.all`);
});
