import { describe, expect, test } from 'vitest';
import { Sandbox } from '../support/sandbox.ts';

/** Folder 1 holds task 2, bound at 09:00 and last heard of at 09:10; task 3 is idle. */
async function morning() {
  const box = new Sandbox();
  await box.ok('task add acme', 'task add "Fix login" --type bug --parent 1 --bind', 'task add Invoices');
  await box.at('09:10').ok('beat', 'item add Reproduce Mend', 'item done i1');
  return box;
}

describe('a write prints what changed', () => {
  test.each([
    ['task add Docs', 'Added 4 "Docs".'],
    ['task add Docs --parent 1 --bind', 'Added 4 "Docs" in acme; bound, clock running.\nLeft 2 "Fix login" at 10m.'],
    [
      'task add Part --parent 2',
      'Added 4 "Part" in acme / Fix login.\n2 is now a folder; its time, items and sessions moved to 5 "Fix login".',
    ],
    ['task bind 3', 'Bound to 3 "Invoices": running, 0m\nLeft 2 "Fix login" at 10m.'],
    ['task resume', 'Bound to 2 "Fix login" (bug) in acme: running, 10m, 1/2 done'],
    ['task unbind', 'Left 2 "Fix login" at 10m.'],
    ['task unbind --session a', 'No task is bound.'],
    ['task pause', 'Paused 2 "Fix login" at 10m.'],
    ['task pause --all', 'Paused 2 "Fix login" at 10m.'],
    ['task close', 'Closed 2 "Fix login" at 10m, with 1 open item.'],
    ['task close 1 --force', 'Closed 1 "acme" at 10m.'],
    ['task edit 3 --title Bills --type Chore', 'Changed the title, type of 3 "Bills".'],
    ['task mv 3 --parent 1', 'Moved 3 "Invoices" to acme.'],
    ['task mv 2 --parent none', 'Moved 2 "Fix login" to the top level.'],
    ['task rm 3', 'Removed 3 "Invoices".'],
    ['task rm 2', 'Removed 2 "Fix login" and its 10m. To take that back: todo undo'],
    ['beat', ''],
    ['beat --session a', 'Not counted: no task is bound.'],
  ])('%s', async (line, text) => {
    expect(await (await morning()).ok(line)).toBe(text);
  });

  test('task reopen', async () => {
    expect(await (await morning()).ok('task close 3', 'task reopen 3')).toBe('Reopened 3 "Invoices".');
  });

  test('a beat on a paused task', async () => {
    expect(await (await morning()).ok('task pause', 'beat')).toBe('Not counted: 2 "Fix login" is paused.');
  });

  test.each(['beat', 'task resume', 'task unbind', 'task add Next --bind', 'task close --credit later'])(
    '%s tells of the gap that it records',
    async (line) => {
      expect((await (await morning()).at('13:00').ok(line)).split('\n').at(-1)).toBe(
        'Gap g1 09:30–13:00 (3h 30m) on task 2 is uncounted. If it was work: todo gap credit g1',
      );
    },
  );
});

describe('JSON', () => {
  test('task show has the whole shape', async () => {
    const box = await morning();
    await box.at('13:00').ok('beat');
    expect(await box.at('13:05').json('task show 2')).toEqual({
      id: 2,
      uid: expect.stringMatching(/^u[0-9a-z]{14}$/),
      rev: 7,
      title: 'Fix login',
      type: 'bug',
      parent: 1,
      state: 'running',
      note: null,
      link: null,
      due: null,
      planned: null,
      estimateSeconds: null,
      priority: 'normal',
      tags: [],
      totalSeconds: 2100,
      elapsedSeconds: 2100,
      focusSeconds: 2100,
      range: { start: '2026-06-10T09:00:00.000Z', end: '2026-06-10T13:05:00.000Z' },
      clock: {
        start: '2026-06-10T13:00:00.000Z',
        lastBeat: '2026-06-10T13:00:00.000Z',
        endsAt: '2026-06-10T13:20:00.000Z',
      },
      periods: [
        {
          id: 'p1',
          start: '2026-06-10T09:00:00.000Z',
          end: '2026-06-10T09:30:00.000Z',
          kind: 'tracked',
          lastBeat: '2026-06-10T09:10:00.000Z',
        },
      ],
      gaps: [{ id: 'g1', start: '2026-06-10T09:30:00.000Z', end: '2026-06-10T13:00:00.000Z' }],
      items: [
        { id: 'i1', text: 'Reproduce', status: 'done', doneAt: '2026-06-10T09:10:00.000Z' },
        { id: 'i2', text: 'Mend', status: 'pending' },
      ],
    });
  });

  test.each([
    'beat',
    'task current',
    'task add Docs',
    'task bind 3',
    'task unbind',
    'task pause',
    'task resume',
    'task close',
    'task reopen 3',
    'task edit --note Hello',
    'task mv 2 --parent none',
  ])('%s answers with the task as task show then has it', async (line) => {
    const box = await morning();
    const answer = await box.json(line);
    expect(answer).toEqual(await box.json(`task show ${answer.id}`));
  });

  test('task rm answers with the task as it was', async () => {
    expect(await (await morning()).json('task rm 2')).toMatchObject({ id: 2, totalSeconds: 600, deleted: true });
  });

  test('task ls is flat and in tree order, and a folder has both figures', async () => {
    const box = await morning();
    await box.ok('task add Parallel --parent 1 --bind --session a');
    const tasks = await box.at('09:20').json('task ls');
    expect(tasks.map((task) => [task.id, task.state, task.totalSeconds, task.elapsedSeconds])).toEqual([
      [1, 'folder', 1800, 1200],
      [2, 'running', 1200, 1200],
      [4, 'running', 600, 600],
      [3, 'idle', 0, 0],
    ]);
  });
});

describe('reading', () => {
  test('task ls draws the tree, and closed tasks only with --all', async () => {
    const box = await morning();
    await box.ok('task close 3');
    const open = ['1  10m  Jun 10  acme/', '2  10m  Jun 10  └ Fix login (bug, 1/2, running)'];
    expect((await box.ok('task ls')).split('\n')).toEqual(open);
    expect((await box.ok('task ls --all')).split('\n')).toEqual([...open, '3   0m          Invoices (closed)']);
  });

  test('task ls tells a newcomer what to do', async () => {
    expect(await new Sandbox().ok('task ls')).toBe('No tasks yet. Add one: todo task add "TITLE"');
  });

  test('task current is the task and its open items', async () => {
    expect(await (await morning()).at('13:00').ok('task current')).toBe(
      '2 "Fix login" (bug) in acme: silent for 3h 30m, 30m, 1/2 done\ni2 [ ] Mend',
    );
  });

  test('unbound, task current says how to find a task and to ask before binding', async () => {
    const box = new Sandbox();
    expect(await box.ok('task current')).toMatch(/todo task find TEXT\nAsk the person before binding/);
    expect(await box.json('task current')).toBe(null);
  });

  test('task show lists the note, link, items, clock, periods and gaps', async () => {
    const box = await morning();
    await box.at('13:00').ok('beat', ['task', 'edit', '--note', 'One\nTwo', '--link', 'ACME-7']);
    expect((await box.at('13:05').ok('task show')).split('\n')).toEqual([
      '2 "Fix login" (bug) in acme: running, 35m, 1/2 done',
      'note: One',
      'note: Two',
      'link: ACME-7',
      'i1 [x] Reproduce',
      'i2 [ ] Mend',
      'clock 13:00–13:05 (5m)',
      'p1 09:00–09:30 (30m) tracked',
      'g1 09:30–13:00 (3h 30m) gap',
    ]);
  });

  test('task find matches loosely, best first', async () => {
    const box = await morning();
    await box.ok('task add Login');
    expect(await box.ok('task find fxlog')).toBe('2 acme / Fix login (bug, 1/2, running)');
    expect((await box.json('task find login')).map(({ id }) => id)).toEqual([4, 2]);
    expect([await box.ok('task find zzz'), await box.json('task find zzz')]).toEqual(['No task matches "zzz".', []]);
  });

  test('spare seconds are dropped from the sum, not from each period', async () => {
    const box = new Sandbox();
    await box.ok('task add One');
    for (const hour of ['10', '11', '12']) {
      await box.at(`${hour}:00`).ok('task bind 1');
      await box.at(`${hour}:01:40`).ok('task pause');
    }
    expect(await box.ok('task current')).toMatch(/^1 "One": paused, 5m\n/);
  });
});

describe('a silent task', () => {
  test.each(['task pause', 'task pause --all', 'task close'])('makes %s exit 3 and write nothing', async (line) => {
    const box = (await morning()).at('13:00');
    const before = box.files();
    const { code, out, err } = await box.todo(`${line} --json`);
    expect([code, JSON.parse(out).error.gap]).toEqual([
      3,
      { start: '2026-06-10T09:30:00.000Z', end: '2026-06-10T13:00:00.000Z' },
    ]);
    expect(err).toMatch(/09:30–13:00 \(3h 30m\).*\n.*--credit all \| none \| later \| 45m \| last:45m \| until:17:30/);
    expect(box.files()).toEqual(before);
  });

  test.each([
    ['all', '4h 00m'],
    ['none', '30m'],
    ['45m', '1h 15m'],
  ])('is paused with --credit %s at %s', async (answer, total) => {
    const box = (await morning()).at('13:00');
    expect(await box.ok(`task pause --credit ${answer}`)).toBe(`Paused 2 "Fix login" at ${total}.`);
  });
});

describe('an omitted task', () => {
  test('is, for the unbound person, the only one with a clock, but never for current or beat', async () => {
    const box = new Sandbox();
    await box.ok('task add One --bind --session a');
    expect((await box.json('task show')).id).toBe(1);
    expect([await box.json('task current'), await box.json('beat')]).toEqual([null, null]);
    expect((await box.todo('task show --session b')).code).toBe(1);
  });

  test('is refused with the candidates when two have clocks', async () => {
    const box = new Sandbox();
    await box.ok('task add One --bind --session a', 'task add Two --bind --session b');
    expect(await box.todo('task pause')).toEqual({
      code: 1,
      out: '',
      err: 'This session is bound to no task.\nName one by its id: 1 "One", 2 "Two"\n',
    });
  });
});

test('a uid stands for an id, in any store that has the task', async () => {
  const box = new Sandbox();
  const { uid } = await box.json('task add One');
  const { uid: other } = await box.json(`task add Two --parent ${uid}`);
  await box.ok(`time add ${other} --from 1:00 --to 2:00`, `task close ${other.toUpperCase()}`, `task reopen ${other}`);
  expect(await box.json(`task show ${other}`)).toMatchObject({ id: 2, parent: 1, totalSeconds: 3600 });
  await box.ok(`task rm ${other}`);
  expect((await box.todo(`task show ${other}`)).err).toContain(`There is no task ${other}.`);
});
