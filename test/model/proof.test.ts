import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { shipping } from '../support/project.ts';

describe('an action', () => {
  const action = () => shipping('item add Deploy --verify action --expect "test -e staging"');
  const RUN_IT = 'Run it through: todo-run --item i1 -- test -e staging';

  test('is refused until its command has run, and then is done', async () => {
    const box = (await action()).write('staging', '');
    expect(await box.refused('item done i1')).toEqual(['i1 is not proven: its command has not been run.', RUN_IT]);
    await box.run('i1', 'test -e staging');
    expect(await box.ok('item done i1', 'item ls --all')).toContain('i1 [x] Deploy (action, proven)');
  });

  test('is not proven by a failed run', async () => {
    const box = await action();
    await box.run('i1', 'test -e staging');
    expect(await box.refused('item done i1')).toEqual([
      'i1 is not proven: its latest run failed with status 1.',
      RUN_IT,
    ]);
  });

  test('is not proven by a run for another destination, even after the right one', async () => {
    const box = (await action()).write('staging', '').write('production', '');
    await box.run('i1', 'test -e staging');
    await box.run('i1', 'test -e production');
    expect((await box.refused('item done i1'))[0]).toBe(
      'i1 is not proven: its latest run was of another command: test -e production.',
    );
  });

  test("is not proven by another item's receipt", async () => {
    const box = await shipping('item add One Two --expect true');
    await box.run('i2', 'true');
    expect((await box.refused('item done i1'))[0]).toBe('i1 is not proven: its command has not been run.');
  });

  test('stays done after another success, and is pending again after a failure', async () => {
    const box = (await action()).write('staging', '');
    await box.run('i1', 'test -e staging');
    await box.ok('item done i1');
    await box.run('i1', 'test -e staging');
    expect((await box.item('i1')).status).toBe('done');
    fs.rmSync(box.file('staging'));
    await box.run('i1', 'test -e staging');
    expect((await box.item('i1')).status).toBe('pending');
  });

  test('is compared as shell words', async () => {
    const box = await shipping(['item', 'add', 'Words', '--expect', `true   'a b' "c;d" e\\&f x=1`]);
    await box.run('i1', ['true', 'a', 'b', 'c;d', 'e&f', 'x=1']);
    expect((await box.refused('item done i1'))[0]).toContain('another command');
    await box.run('i1', ['true', 'a b', 'c;d', 'e&f', 'x=1']);
    expect((await box.json('item done i1')).status).toBe('done');
  });

  test.each([
    ['make && make test', '&&'],
    ['make;make test', ';'],
    ['make|tee log', '|'],
    ['make 2>/dev/null', '>'],
    ['CI=1 make', 'CI='],
    ['CI="a b" make', 'CI='],
  ])('cannot expect %s, which only a shell could run', async (command, part) => {
    const box = await shipping();
    expect((await box.refused(['item', 'add', 'Build', '--expect', command], 2))[0]).toBe(
      `todo-run uses no shell, so "${part}" would be ordinary text.`,
    );
    expect((await box.json(['item', 'add', 'Build', '--expect', `sh -c '${command}'`]))[0].expect).toEqual([
      'sh',
      '-c',
      command,
    ]);
  });

  test.each([
    ['--verify action', 'An action, and only an action, is proven by a command.'],
    ['--verify evidence --expect true', 'An action, and only an action, is proven by a command.'],
    ['--verify hunch', '"hunch" is not a way to verify.'],
    [`--expect "echo 'open"`, 'That command has a quote or a backslash that is never closed.'],
  ])('%s is wrong usage', async (options, cause) => {
    expect((await (await shipping()).refused(`item add X ${options}`, 2))[0]).toBe(cause);
  });

  test('keeps its last ten runs, and the last one of each earlier scope', async () => {
    const box = await shipping('item add Deploy --expect true');
    await box.run('i1', 'true old');
    await box.ok('task revise --scope More');
    for (let count = 1; count <= 12; count++) await box.run('i1', `true ${count}`);
    expect((await box.item('i1')).receipts.map(({ command }) => command[1]).join(' ')).toBe(
      'old 3 4 5 6 7 8 9 10 11 12',
    );
  });
});

describe('evidence', () => {
  const evidence = async () =>
    (await shipping('item add Cause --verify evidence')).write('notes.txt', 'Tokens expire\n  after 15 minutes.\n');

  test('may differ from its source in white space, but not in where its words part', async () => {
    const box = (await shipping('item add Read --verify evidence')).write('q.txt', 'this is\r\n  notable: f(a,b)');
    expect((await box.refused('item cite i1 --source q.txt --quote "is not able"'))[0]).toBe(
      'That quote is not in q.txt.',
    );
    expect(await box.ok('item cite i1 --source q.txt --quote "is notable : f( a, b )"')).toContain('Cited for i1');
  });

  test('is refused until it cites a file, whose hash is kept', async () => {
    const box = (await evidence()).write('abc.txt', 'abc');
    expect(await box.refused('item done i1')).toEqual([
      'i1 is not proven: it cites nothing.',
      'Cite a file: todo item cite i1 --source FILE --quote TEXT',
    ]);
    await box.ok('item cite i1 --source abc.txt --quote bc');
    expect((await box.json('item done i1')).citations).toEqual([
      {
        source: 'abc.txt',
        quote: 'bc',
        sha256: 'ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad',
        scope: 0,
        at: '2026-06-10T09:00:00.000Z',
      },
    ]);
  });

  test('may differ from its source in white space and in nothing else, and the source is never printed', async () => {
    const box = await evidence();
    expect(await box.refused('item cite i1 --source notes.txt --quote "expire after 16"')).toEqual([
      'That quote is not in notes.txt.',
      'Copy the words exactly; only white space may differ.',
    ]);
    expect((await box.refused('item cite i1 --source notes.txt --quote " "', 2))[0]).toBe('The quote is empty.');
    expect(await box.ok('item cite i1 --source notes.txt --quote "expire after 15"')).toBe(
      'Cited for i1; task 1 has 0/1 done.',
    );
    expect(Object.values(box.files()).join()).not.toContain('Tokens');
  });

  test('is found behind a BOM, across CRLF and in decomposed letters', async () => {
    const box = (await evidence()).write('notes.txt', '\uFEFFZoe\u0308\r\nsays so');
    expect((await box.json('item cite i1 --source notes.txt --quote "Zoë says"')).citations).toHaveLength(1);
  });

  test.each([
    ['../secret.txt', 'outside-project'],
    ['src/../../secret.txt', 'outside-project'],
    ['../project-2/secret.txt', 'outside-project'],
    ['../absent.txt', 'outside-project'],
    ['link-out', 'outside-project'],
    ['link-up/secret.txt', 'outside-project'],
    ['.env', 'dotfile'],
    ['.git/config', 'dotfile'],
    ['link-env', 'dotfile'],
    ['absent.txt', 'no-file'],
    ['src', 'bad-file'],
    ['binary', 'bad-file'],
  ])('%s cannot be cited, and the answer is the same for a right and a wrong quote', async (source, code) => {
    const box = await evidence();
    for (const name of ['../secret.txt', '../project-2/secret.txt', '.env', '.git/config', 'src/a'])
      box.write(name, 'hunter2');
    box.write('binary', 'hunter2\0');
    for (const [name, target] of Object.entries({ 'link-out': '../secret.txt', 'link-up': '..', 'link-env': '.env' }))
      fs.symlinkSync(target, box.file(name));
    const cite = (quote) => box.todo(`item cite i1 --source ${source} --quote ${quote} --json`);
    const right = await cite('hunter2');
    expect([right.code, JSON.parse(right.out).error.code]).toEqual([1, code]);
    expect(await cite('wrong')).toEqual(right);
  });

  test('the project is the git root, and without one the working directory', async () => {
    const box = (await evidence()).write('src/a.ts', '');
    box.cwd = box.file('src');
    const cite = 'item cite i1 --source ../notes.txt --quote Tokens';
    expect((await box.json(cite)).citations[0].source).toBe('notes.txt');
    fs.rmdirSync(box.file('.git'));
    expect((await box.refused(cite))[0]).toBe(`../notes.txt is outside the project, ${box.cwd}.`);
  });

  test('working inside a dot directory does not make it a project', async () => {
    const box = (await evidence()).write('../.ssh/key', 'hunter2');
    box.cwd = box.file('../.ssh');
    expect((await box.refused('item cite i1 --source key --quote hunter2'))[0]).toContain('is a dotfile');
  });
});

describe('an analysis', () => {
  async function analysis() {
    const box = await shipping('item add Measure --expect true', 'item add Conclude --verify analysis');
    await box.run('i1', 'true');
    return box;
  }

  test('is not proven by an item that was merely ticked', async () => {
    const box = await analysis();
    await box.ok('item add Guess', 'item done i3');
    expect((await box.refused('item done i2 --result Slow --from i3'))[0]).toBe(
      'i2 is not proven: it is drawn from i3, which has no proof.',
    );
  });

  test.each([
    ['', 'i2 is not proven: it has no result.'],
    ['--from i1', 'i2 is not proven: it has no result.'],
    ['--result Slow', 'i2 is not proven: it names no items that its result was drawn from.'],
    ['--result Slow --from i1', 'i2 is not proven: it is drawn from i1, which must be done first.'],
    ['--result Slow --from i2', 'i2 is not proven: it is drawn from i2, which must be done first.'],
    ['--result Slow --from i9', 'There is no item i9.'],
  ])('is refused with "%s"', async (options, cause) => {
    expect((await (await analysis()).refused(`item done i2 ${options}`))[0]).toBe(cause);
  });

  test('can hold a partial result, and is done with it and the done items that it came from', async () => {
    const box = await analysis();
    expect(await box.ok('item edit i2 --result Slow', 'task ledger')).toContain(
      'i2 [ ] Conclude (needs analysis)\n  partial result: Slow\n',
    );
    expect(await box.ok('item done i1', 'item done i2 --from i1', 'task ledger')).toContain(
      'i2 [x] Conclude (analysis, proven)\n  result: Slow (from i1)\n',
    );
  });

  test('is pending again when its result is taken away', async () => {
    const box = await analysis();
    await box.ok('item done i1', 'item done i2 --result Slow --from i1');
    expect((await box.json('item edit i2 --result ""')).status).toBe('pending');
  });

  test('is no longer proven when an item that it came from is reopened', async () => {
    const box = await analysis();
    expect(
      await box.ok('item done i1', 'item done i2 --result Slow --from i1', 'item reopen i1', 'task ledger'),
    ).toContain(
      'i2 [x] Conclude\n  result: Slow (from i1)\n  no longer proven: it is drawn from i1, which must be done first\n',
    );
    expect(await box.ok('item ls --all')).toContain('i2 [x] Conclude (analysis, its proof has lapsed)');
    expect((await box.refused('task close'))[0]).toBe('Not proven yet: i1, i2.');
  });
});

test('a done item that is made to ask for proof is pending again', async () => {
  const box = await shipping('item add Check', 'item done i1');
  expect((await box.json('item edit i1 --verify evidence')).status).toBe('pending');
});

describe("an agent's session", () => {
  const guarded = () => shipping('item add Build', 'item add Test --expect "npm test" --after i1');

  test.each([
    ['item edit i2 --verify none', 'change its terms'],
    ['item edit i2 --verify evidence', 'change its terms'],
    ['item edit i2 --expect true', 'change its terms'],
    ['item edit i2 --after none', 'change its terms'],
    ['item edit i2 "Something easier"', 'change its terms'],
    ['item rm i1', 'change its terms'],
    ['item rm i2', 'remove it'],
    ['task rm 1', 'remove it'],
  ])('cannot %s, and the person can', async (line, what) => {
    const box = await guarded();
    expect((await box.refused(`--session a ${line}`))[0]).toBe(`i2 asks for proof, so an agent cannot ${what}.`);
    expect((await box.todo(line)).code).toBe(0);
  });

  test.each([
    ['item add Test --task 1 --verify evidence', 'i2 asks for proof, so an agent cannot remove it.'],
    ['item edit i1 --verify evidence', 'i1 asks for proof, so an agent cannot change its terms.'],
  ])('cannot undo its own %s', async (line, cause) => {
    const box = await shipping('item add Build', `--session a ${line}`);
    expect((await box.refused('--session a undo'))[0]).toBe(cause);
  });

  test.each([
    'item block i2 --reason "Ops must mend CI"',
    'item edit i2 --result Half',
    'item edit i1 --verify evidence',
    'task add Part --parent 1',
  ])('can %s, which weakens nothing', async (line) => {
    const box = await guarded();
    await box.ok(`--session a ${line}`);
    expect((await box.item('i2')).expect).toEqual(['npm', 'test']);
  });

  test('gains no closed task by undoing its way back to done after a failed run', async () => {
    const box = await shipping('item add Test --expect true');
    await box.run('i1', 'true');
    await box.ok('item done i1', '--session a item reopen i1');
    await box.run('i1', 'false');
    expect((await box.refused('--session a undo'))[0]).toContain('has had a run since that does not prove i1');
    expect((await box.refused('--session a task close 1'))[0]).toBe('Not proven yet: i1.');
  });
});

describe('blocked and waiting items', () => {
  test.each(['blocked', 'TBD', '???', 'n/a'])('"%s" is no reason', async (reason) => {
    const box = await shipping('item add Deploy');
    expect((await box.refused(`item block i1 --reason ${reason}`, 2))[0]).toBe(`Nobody can act on "${reason}".`);
  });

  test('a reason may be in any script', async () => {
    expect((await (await shipping('item add Deploy')).json('item block i1 --reason 需要密钥')).reason).toBe('需要密钥');
  });

  test('what waits on a blocked item is not runnable, however far behind it, and unrelated items are', async () => {
    const box = await shipping(
      'item add Key',
      'item add Deploy --after i1',
      'item add Tell --after i2',
      'item add Docs',
    );
    await box.ok('item block i1 --reason "Ops must issue it"');
    expect((await box.json('task ledger')).runnable).toEqual(['i4']);
    expect((await box.refused('item done i2'))[0]).toBe('i2 waits on i1.');
    await box.ok('item done i1');
    expect((await box.json('task ledger')).runnable).toEqual(['i2', 'i4']);
  });

  test("an item cannot wait on itself, in a circle, or on another task's", async () => {
    const box = await shipping('item add A', 'item add B --after i1', 'task add Other', 'item add C --task 2');
    expect((await box.refused('item edit i1 --after i1'))[0]).toBe('i1 would wait on itself.');
    expect((await box.refused('item edit i1 --after i2'))[0]).toBe('i1 would wait on itself.');
    expect((await box.refused('item edit i1 --after i3'))[0]).toBe('1 "Ship" has no item i3.');
  });

  test('removing an item frees what waited on it', async () => {
    const box = await shipping('item add A', 'item add B --after i1', 'item rm i1');
    expect(await box.json('item ls')).toEqual([{ id: 'i2', text: 'B', status: 'pending', task: 1 }]);
  });
});
