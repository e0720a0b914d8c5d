import { describe, expect, test } from 'vitest';
import { inZone } from '../support/instants.ts';
import { Sandbox } from '../support/sandbox.ts';

/** One task with one period, read at `now`. */
async function worked(from, to, now = '2026-12-01T12:00Z', title = 'One') {
  const box = new Sandbox().at(now);
  await box.ok(['task', 'add', '--', title], `time add 1 --from ${from} --to ${to}`);
  return box;
}

const daysOf = async (box, line) =>
  (await box.json(line)).days.map(({ date, totalSeconds }) => `${date} ${totalSeconds}`);

/** In acme, agents on Login 09:00-09:35 and Search 09:10-09:45, both paused; Mail, in no folder, 09:40-10:00. */
async function morning() {
  const box = new Sandbox();
  await box.ok('task add acme', 'task add Login --parent 1 --type bug --bind --session a');
  await box.at('09:10').ok('task add Search --parent 1 --bind --session b');
  await box.at('09:15').ok('beat --session a');
  await box.at('09:25').ok('beat --session b');
  await box.at('12:00').ok('task pause --all --credit none', 'task add Mail', 'time add 4 --from 9:40 --to 10:00');
  return box;
}

describe('days', () => {
  test.each([
    ['2026-06-10T21:30Z', '2026-06-10T22:45Z', ['2026-06-10 1800', '2026-06-11 2700']],
    ['2026-10-24T22:00Z', '2026-10-25T23:00Z', ['2026-10-25 90000']],
    ['2026-03-28T23:00Z', '2026-03-29T22:00Z', ['2026-03-29 82800']],
  ])('in Berlin, %s to %s is %j', async (from, to, days) => {
    inZone('Europe/Berlin');
    expect(await daysOf(await worked(from, to), 'report all')).toEqual(days);
  });

  test('a period over the end of a week is split, on the day that is configured', async () => {
    const box = await worked('2026-06-14T23:30Z', '2026-06-15T00:30Z', '2026-06-15T12:00Z');
    const weeks = async () => [
      (await box.json('report last-week')).totalSeconds,
      (await box.json('report')).totalSeconds,
    ];
    expect(await weeks()).toEqual([1800, 1800]);
    await box.ok('config set week-start sunday');
    expect(await weeks()).toEqual([0, 3600]);
  });

  test('in Los Angeles, --from starts at local midnight, and either date may be left out', async () => {
    inZone('America/Los_Angeles');
    const box = await worked('2026-06-10T00:00Z', '2026-06-10T08:00Z', '2026-06-11T20:00Z');
    expect(await daysOf(box, 'report --from 2026-06-10')).toEqual(['2026-06-10 3600', '2026-06-11 0']);
    expect(await daysOf(box, 'report --to 2026-06-10')).toEqual(['2026-06-09 25200', '2026-06-10 3600']);
  });

  test('a bar stands for a day, or over more than 31 days for a month', async () => {
    const box = await worked('2026-05-31T22:00Z', '2026-06-01T01:00Z');
    const bars = async (line) => (await box.ok(line)).split('\n').filter((each) => each.includes('▆'));
    const [long, short] = ['▆'.repeat(20), '▆'.repeat(10)];
    expect(await bars('report all')).toEqual([`Sun May 31 2h 00m ${long}`, `Mon Jun 1  1h 00m ${short}`]);
    expect(await bars('report --from 2026-01-01')).toEqual([`2026-05 2h 00m ${long}`, `2026-06 1h 00m ${short}`]);
  });
});

describe('figures', () => {
  test('two siblings of 35m make a folder with 70m in total and 45m elapsed', async () => {
    expect(await (await morning()).json('report today --task 1')).toMatchObject({
      totalSeconds: 4200,
      elapsedSeconds: 2700,
    });
  });

  test('spare seconds are dropped after adding, not before', async () => {
    const box = await worked('8:00:00', '8:01:40');
    await box.ok('time add 1 --from 8:10:00 --to 8:11:40', 'time add 1 --from 8:20:00 --to 8:21:40');
    expect(await box.ok('report today')).toContain('your time 5m\n');
  });

  test('a running clock counts up to now, and a report writes nothing', async () => {
    const box = new Sandbox();
    await box.ok('task add One --bind');
    const before = box.files();
    expect((await box.at('09:07').json('report')).totalSeconds).toBe(420);
    expect(box.files()).toEqual(before);
  });

  test('the text has the tree, the types and the sources', async () => {
    expect((await (await morning()).ok('report today')).split('\n')).toEqual([
      'Jun 10: your time 1h 00m',
      '   40m  1 acme/',
      '   17m    2 Login',
      '   22m    3 Search',
      '   20m  4 Mail',
      'By type: task 42m, bug 17m',
      'Sources: observed 20m, tail 20m, manual 20m',
    ]);
  });

  test('the JSON has days, tasks and rows, and a filter changes no share', async () => {
    expect(await (await morning()).json('report today --task 1')).toMatchObject({
      from: '2026-06-10',
      to: '2026-06-10',
      shareSeconds: 2550,
      days: [{ date: '2026-06-10', totalSeconds: 4200, elapsedSeconds: 2700 }],
      tasks: [
        { id: 2, title: 'Login', totalSeconds: 2100, shareSeconds: 1350 },
        { id: 3, title: 'Search', totalSeconds: 2100, shareSeconds: 1200 },
      ],
      folders: [{ id: 1, title: 'acme', totalSeconds: 4200, shareSeconds: 2550 }],
      rows: [
        { date: '2026-06-10', task: 2, totalSeconds: 2100, shareSeconds: 1350 },
        { date: '2026-06-10', task: 3, totalSeconds: 2100, shareSeconds: 1200 },
      ],
      unfiledSeconds: 1200,
    });
  });

  test('--sources opens every total', async () => {
    expect(await (await morning()).ok('report --sources')).toContain('2 Login (observed 12m, tail 5m)');
  });

  test('--without-tail leaves out the minutes after each last beat, and says so', async () => {
    const box = await morning();
    expect(await box.json('report --without-tail')).toMatchObject({ totalSeconds: 3000, elapsedSeconds: 2700 });
    expect(await box.ok('report --without-tail')).toContain('Tails, the minutes after a last beat, are left out.');
  });

  test.each([
    ['--round 15m', [1800, 900, 900], 'to the nearest 15m: 1h 00m becomes 1h 00m.'],
    ['--round 15m --up', [1800, 1800, 1800], 'up to a multiple of 15m: 1h 00m becomes 1h 30m.'],
    ['--round 90s', [1350, 1170, 1080], 'to the nearest 1m 30s: 1h 00m becomes 1h 00m.'],
  ])('%s rounds the shares alone, and says how', async (options, shares, how) => {
    const box = await morning();
    const { rows, totalSeconds, elapsedSeconds } = await box.json(`report ${options}`);
    expect([rows.map((row) => row.shareSeconds), totalSeconds, elapsedSeconds]).toEqual([shares, 5400, 3600]);
    expect(await box.ok(`report ${options} --split equal`)).toContain(
      `Each task's share of each day is rounded ${how}`,
    );
  });

  test('each day is rounded by itself', async () => {
    const box = await worked('2026-06-09T23:59Z', '2026-06-10T00:01Z');
    expect((await box.json('report all --round 15m --up')).tasks[0].shareSeconds).toBe(1800);
  });
});

describe('warnings', () => {
  const warnings = async (box, line) => (await box.ok(line)).split('\n').filter((each) => each.startsWith('!'));

  test("a folder's report names the time that is in no folder", async () => {
    const box = await morning();
    expect(await warnings(box, 'report --task 1')).toEqual(['! 20m is in no folder: Mail']);
    expect(await warnings(box, 'report')).toEqual([]);
  });

  test('an open gap is named only where it belongs', async () => {
    const box = new Sandbox();
    await box.ok('task add Other', 'task add One --bind');
    await box.at('13:00').ok('beat');
    expect(await warnings(box, 'report today')).toEqual(['! 1 open gap (3h 40m) not counted: todo gap ls']);
    expect([await warnings(box, 'report yesterday'), await warnings(box, 'report --task 1')]).toEqual([[], []]);
  });

  test('of a gap over midnight, each day names its own part', async () => {
    const box = new Sandbox();
    await box.at('22:40').ok('task add One --bind');
    await box.at('2026-06-11T02:00Z').ok('beat');
    expect(await warnings(box, 'report yesterday')).toEqual(['! 1 open gap (1h 00m) not counted: todo gap ls']);
    expect(await warnings(box, 'report today')).toEqual(['! 1 open gap (2h 00m) not counted: todo gap ls']);
    await box.ok('task add Two', 'time add 2 --from 0:00 --to 2:00');
    expect(await warnings(box, 'report today')).toEqual([]);
  });

  test('messages from two sessions with no task are one gap', async () => {
    const box = new Sandbox();
    await box.ok('beat --session a', '09:05', 'beat --session b');
    expect(await warnings(box.at('10:00'), 'report')).toEqual(['! 1 open gap (25m) not counted: todo gap ls']);
  });

  test('time that an agent entered is named', async () => {
    const box = await worked('8:00', '9:00');
    await box.ok('time add 1 --from 9:00 --to 9:15 --session a');
    expect(await warnings(box, 'report')).toEqual(['! 15m was credited or entered by agents']);
  });
});

describe('--csv', () => {
  const HEADER = 'date,id,path,title,type,total_hours,focus_hours\r\n';

  test('has one row for each task and day, and keeps its warnings out of the file', async () => {
    expect(await (await morning()).todo('report --task 1 --csv')).toEqual({
      code: 0,
      out: `${HEADER}2026-06-10,2,acme / Login,Login,bug,0.5833,0.2917\r\n2026-06-10,3,acme / Search,Search,task,0.5833,0.3750\r\n`,
      err: '20m is in no folder: Mail\n',
    });
  });

  test('is the header alone when there is no time', async () => {
    expect((await new Sandbox().todo('report --csv')).out).toBe(HEADER);
  });

  test.each([
    ['=1+1', "'=1+1"],
    ['+1', "'+1"],
    ['-1', "'-1"],
    ['@SUM(A1)', "'@SUM(A1)"],
    ['\x1b[0m =1+1', "'=1+1"],
    ['a, "b"', '"a, ""b"""'],
    ['two\nlines', 'two lines'],
    ['a; b', '"a; b"'],
    ['a;=1+1; -2', `"a;'=1+1; '-2"`],
  ])('writes the title %j as the text %s', async (title, cell) => {
    const box = await worked('8:00', '9:30', '12:00', title);
    expect((await box.todo('report --csv')).out).toBe(`${HEADER}2026-06-10,1,${cell},${cell},task,1.50,1.50\r\n`);
  });

  test('starts with a byte order mark only when there is more than ASCII', async () => {
    const box = await worked('8:00', '9:00', '12:00', '日本語');
    expect((await box.todo('report --csv')).out).toBe(`\ufeff${HEADER}2026-06-10,1,日本語,日本語,task,1.00,1.00\r\n`);
  });
});

test.each([
  ['report fortnight', 2, 'bad-range'],
  ['report constructor', 2, 'bad-range'],
  ['report week --from mon', 2, 'usage'],
  ['report --from 2026-02-30', 2, 'bad-date'],
  ['report --from today --to yesterday', 2, 'bad-range'],
  ['report --round 5', 2, 'bad-duration'],
  ['report --round 0m', 2, 'usage'],
  ['report --up', 2, 'usage'],
  ['report --task 9', 1, 'not-found'],
])('%s exits %i with %s', async (line, exit, error) => {
  const { code, out } = await new Sandbox().todo(`${line} --json`);
  expect([code, JSON.parse(out).error.code]).toEqual([exit, error]);
});
