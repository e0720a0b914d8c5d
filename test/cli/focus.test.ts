import { expect, test } from 'vitest';
import { Sandbox } from '../support/sandbox.ts';

/** X works on A from 09:00 to 09:40, with a beat every ten minutes; Y binds B at 09:14. */
async function morning() {
  const box = new Sandbox();
  await box.ok('task add acme', 'task add A --parent 1', 'task add B', '--session x task bind 2');
  await box.ok('09:10', '--session x beat', '09:14', '--session y task bind 3');
  for (const time of ['09:20', '09:30', '09:40']) await box.ok(time, '--session x beat');
  await box.ok('task pause --all --credit none', '12:00');
  return box;
}

test('each second goes to the task whose beat is nearest, and equal shares keep their values', async () => {
  const box = await morning();
  expect([await box.minutes(), await box.minutes('share')]).toEqual([
    { A: 37, B: 3 },
    { A: 30, B: 10 },
  ]);
});

test("a folder's report leads with the figure to bill, which no filter changes", async () => {
  const box = await morning();
  expect(await box.ok('report today --task 1')).toMatch(/^Jun 10, acme: your time 37m\n/);
  expect(await box.ok('report today --task 1 --split equal')).toMatch(/^Jun 10, acme: equal share 30m\n/);
  expect(await box.json('report today --task 1')).toMatchObject({
    focusSeconds: 2220,
    elapsedSeconds: 2400,
    ...Object.fromEntries(
      ['days', 'tasks', 'folders', 'types', 'rows'].map((list) => [list, [{ focusSeconds: 2220 }]]),
    ),
  });
});

test('rounding and --without-tail treat it as they do shares', async () => {
  const box = await morning();
  expect(await box.minutes('focus', '--round 15m --up')).toEqual({ A: 45, B: 15 });
  expect(await box.minutes('focus', '--without-tail')).toEqual({ A: 40 });
});

test('CSV has your time, or equal shares when asked', async () => {
  const box = await morning();
  expect(await box.todo('report --csv')).toMatchObject({
    out: expect.stringMatching(/,focus_hours\r\n.*,0\.6167\r\n/),
    err: '',
  });
  expect(await box.ok('report --csv --split equal')).toContain(',share_hours');
  expect((await box.todo('report --split half')).code).toBe(2);
});

test('time that the person states outranks beats, and the write says what it takes', async () => {
  const box = await morning();
  expect(await box.ok('task add Call', 'time add 4 --from 9:10 --to 9:30')).toContain(
    'This takes 17m from 2 "A", 3m from 3 "B".',
  );
  expect(await box.minutes()).toEqual({ A: 20, B: 0, Call: 20 });
  expect(await box.json('time add 4 --from 9:30 --to 9:35')).toMatchObject({ takenFrom: [{ task: 2, seconds: 300 }] });
});

test.each([{ CLAUDE_CODE_SESSION_ID: 'x' }, { CODEX_SESSION_ID: 'x' }, { GEMINI_CLI: '1' }])(
  "time added from the shell of %j is the agent's whatever --session says, and takes nothing from other work",
  async (env) => {
    const box = await morning();
    await box.ok('task add Call');
    expect((await box.todo('time add 4 --from 9:00 --to 10:00 --session local', env)).out).not.toContain('takes');
    expect(await box.minutes()).toEqual({ A: 37, B: 3, Call: 20 });
    expect((await box.json('report today')).sources.byAgent).toBe(3600);
  },
);

test('lengthening a tracked period makes only the added minute manual', async () => {
  const box = await morning();
  await box.ok('time edit p2 --to 9:41');
  expect((await box.json('report today --task 2')).sources).toMatchObject({ observed: 2400, manual: 60 });
});

test('splitting a period changes nobody’s time', async () => {
  const box = await morning();
  await box.ok('time split p2 --at 9:15', 'time split p1 --at 9:16');
  expect(await box.minutes()).toEqual({ A: 37, B: 3 });
});

test('a report of a past range warns of its old gaps, and names the command that lists them', async () => {
  const box = new Sandbox();
  await box.ok('task add A --bind', '11:00', 'task pause --credit later', '2026-08-01T09:00Z');
  expect(await box.ok('report --from 2026-06-01 --to 2026-06-30')).toContain(
    '1 open gap (1h 40m) not counted: todo gap ls',
  );
  expect(await box.ok('gap ls')).toContain('g1');
});
