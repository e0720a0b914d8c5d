import fs from 'node:fs';
import { expect, test } from 'vitest';
import { DATA_NAME } from '../../src/store/data-files.ts';
import { keepBeat } from '../../src/store/pending.ts';
import { archivesOf, compactNow, heavyWrite } from '../support/compacting.ts';
import { intercept } from '../support/disk-faults.ts';
import { withFailingDisk } from '../support/failing-disk.ts';
import { openFormat1 } from '../support/format-1.ts';
import { instant } from '../support/instants.ts';
import { isSampled } from '../support/sampling.ts';
import { Sandbox } from '../support/sandbox.ts';

const everything = (box) => fs.readdirSync(box.store, { recursive: true });

/** To one instant, since two copies with different times are taken for touched. */
function ageAll(box) {
  const then = Date.now() / 1000 - 2 * 3600;
  for (const name of everything(box)) fs.utimesSync(box.path(name), then, then);
}

/** It has three manifests: the head's, a backup's, and one that nothing names. */
async function usedStore() {
  const box = new Sandbox();
  await box.ok('task add One', 'task add Two --bind');
  compactNow(box);
  await box.at('10:00').ok('task add Three');
  compactNow(box);
  await box.ok('task add Four');
  compactNow(box);
  return box;
}

/** The same files, all old enough to be swept if nothing needs them. */
function copyOf(source) {
  const box = new Sandbox();
  fs.cpSync(source.store, box.store, { recursive: true });
  ageAll(box);
  return box;
}

async function contentOf(box) {
  const { code, out } = await box.todo('export');
  return code === 0 ? JSON.parse(out).tasks.map(({ title, items }) => `${title} ${items.length}`) : 'unreadable';
}

const WRITES = {
  'a commit': { line: 'task add Five' },
  'a commit behind a waiting beat': {
    line: 'task add Five',
    prepare: (box) => keepBeat(box.context().store, 'a', instant('10:15')),
  },
  'an undo': { line: 'undo' },
  'a compaction': { line: heavyWrite(1) },
  'a backup': { line: 'task add Five', time: '11:00' },
  'a migration': { line: 'task add Five', open: openFormat1 },
  'a restore': { line: 'restore 2026-06-10T10Z' },
  'the mending of a damaged store': {
    line: 'restore',
    prepare: (box) => fs.truncateSync(box.path('store.json'), 150),
  },
};

async function expectRecovery(box, where) {
  const faults = (await box.json('restore --list')).filter(({ name, fault }) => fault && !name.startsWith('replaced'));
  expect(faults, where).toEqual([]);
  const content = await contentOf(box);
  ageAll(box);
  await box.at('13:00').ok('restore', 'task add Next');
  if (content !== 'unreadable') expect(await contentOf(box), where).toEqual([...content, 'Next 0']);

  ageAll(box);
  await box.at('14:00').ok('config set window 30m');
  const namesIn = (file) => fs.readFileSync(box.path(file), 'utf8').match(new RegExp(DATA_NAME, 'g')) ?? [];
  const isHead = (name) => /^((copies\/)?store\.json|backups\/[\w-]+\.json(\.damaged)?)$/.test(name);
  const named = everything(box).filter(isHead).flatMap(namesIn);
  const needed = new Set([...named, ...named.flatMap((name) => namesIn(`archive/${name}`))]);
  const kept =
    /^(archive|copies|backups|(undo|pending|index)(\/[\w-]+\.json(\.\w+)?)?|index\/(sums-\w+|billing)|archive-\w+-\w+\.json)$/;
  const rest = everything(box).filter((name) => !isHead(name) && !kept.test(name));
  const expected = [...needed].flatMap((name) => [`archive/${name}`, `copies/${name}`]);
  expect(rest.sort(), where).toEqual(expected.sort());
}

// In a sample, each write meets one of the three faults, at every third step.
const TRIALS = Object.keys(WRITES).flatMap((name, index) =>
  ['ENOSPC', 'EIO', 'EACCES'].filter((_, kind) => isSampled(index + kind, 3)).map((fault) => [fault, name]),
);

test.each(TRIALS)(
  '%s at any step of %s leaves the old store or the new, says which, and heals',
  async (fault, name) => {
    const { line, time = '10:30', prepare, open = usedStore } = WRITES[name];
    const source = await open();
    prepare?.(source);
    const spared = copyOf(source).at(time);
    await spared.ok(line);
    const [before, after] = [await contentOf(source), await contentOf(spared)];
    expect(after).not.toEqual(before);

    const endings = new Set();
    for (let step = 1; ; step++) {
      if (!isSampled(step, 3)) continue;
      const failed = copyOf(source).at(time);
      const { code, err, struck } = await withFailingDisk(failed.home, fault, step, () => failed.todo(line));
      if (!struck) break;
      const where = `${struck}: exit ${code}, ${err}`;
      // The one failure that comes after the rename: the change is there, but may not survive a power cut.
      const isUnconfirmed = /^The change was made, .*\nDo not repeat it\..*\n$/.test(err);
      if (code === 0) expect(err, where).toBe('');
      else if (!isUnconfirmed) expect(err, where).toMatch(/^Cannot use the store .*\nNothing was changed\..*\n$/);
      expect([0, 1], where).toContain(code);

      const box = copyOf(failed);
      expect(await contentOf(box), where).toEqual(code === 0 || isUnconfirmed ? after : before);
      await expectRecovery(box, where);
      endings.add(code);
      for (const each of [failed, box]) each.remove();
    }
    expect(endings).toContain(1);
  },
);

test.each(['a migration', 'a compaction'])(
  'a kill at any step of %s leaves the old store or the new, and heals',
  async (name) => {
    const { line, open = usedStore } = WRITES[name];
    const source = await open();
    const spared = copyOf(source).at('10:30');
    await spared.ok(line);
    const contents = [await contentOf(source), await contentOf(spared)];
    const endings = new Set();
    for (let step = 1; ; step++) {
      const killed = copyOf(source).at('10:30');
      const { struck } = await withFailingDisk(killed.home, 'KILL', step, () => killed.todo(line));
      if (!struck) break;
      const box = copyOf(killed);
      const content = await contentOf(box);
      expect(contents, struck).toContainEqual(content);
      endings.add(JSON.stringify(content));
      await expectRecovery(box, struck);
      for (const each of [killed, box]) each.remove();
    }
    expect(endings.size).toBe(2);
  },
);

test('half-written files go after an hour, wherever in the store they are, and no file of anyone else', async () => {
  const box = new Sandbox();
  await box.ok('task add One');
  keepBeat(box.context().store, 'a', instant('09:00'));
  const ours = ['hook-errors.log.0123456789.tmp', 'pending/1-a.json.abcdefghij.tmp'];
  for (const name of [...ours, 'notes.tmp']) fs.writeFileSync(box.path(name), '{"half');
  ageAll(box);
  fs.writeFileSync(box.path('pending/2-b.json.young56789.tmp'), '{"half');
  await box.at('10:00').ok('task add Two');
  const left = everything(box).filter((name) => name.endsWith('.tmp'));
  expect(left.sort()).toEqual(['notes.tmp', 'pending/2-b.json.young56789.tmp']);
});

test('a backup that is written late, after another writer has compacted and swept, still has its archive', async () => {
  const box = copyOf(await usedStore()).at('11:00');
  const stop = intercept(['mkdirSync'], (_, [directory]) => {
    if (directory !== box.path('backups')) return;
    stop();
    fs.writeFileSync(box.path('backups', '2026-06-10T11Z.json'), '{}');
    compactNow(box);
  });
  await box.ok('task add Five');
  const backup = JSON.parse(fs.readFileSync(box.path('backups', '2026-06-10T11Z.json'), 'utf8'));
  expect(backup.archive.file).not.toBe(box.head().archive.file);
  expect(archivesOf(box)).toContain(backup.archive.file);
});
