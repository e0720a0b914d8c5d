import { describe, expect, test } from 'vitest';
import { Conversation } from '../support/client.ts';
import { dashboardAfter, HeadlessDashboard } from '../support/headless-dashboard.ts';
import { Sandbox } from '../support/sandbox.ts';

const after = (lines: string[], columns = 60, rows = 30) => dashboardAfter(new Sandbox(), lines, { columns, rows });
const rowsOf = (tui: HeadlessDashboard) => tui.screen.split('\n');
const caption = (tui: HeadlessDashboard) => tui.body.find((row) => /^. .*\d\d:\d\d–/.test(row));

const JUST_STARTED = ['task add A', 'task add B', '15:00', 'time add 2 --from 9:00 --to 10:00', 'task bind 1', '15:02'];
/** 20m on the clock, and no messages from 09:20 to 13:00. */
const LUNCH = ['task add Limits --bind', 'task add Checkout', '13:00'];

describe('one scale of hours', () => {
  test.each([40, 41, 57, 80, 120])('at %i columns the marks for now make one line', async (width) => {
    const tui = (await after(JUST_STARTED, width, 36)).press('3 enter');
    for (const now of ['15:02', '15:07', '15:19', '15:44', '23:59']) {
      const marks = rowsOf(tui.at(now))
        .slice(2)
        .flatMap((row) => /[·▄░]│/.exec(row)?.index ?? []);
      expect(marks, now).toEqual([marks[0], marks[0]]);
    }
  });

  test('two minutes of work still show, just before the mark', async () => {
    expect((await after(JUST_STARTED, 40)).press('3 enter end').screen).toMatch(/\n +·+▄│\n +↑\n/);
  });

  test("the strip at the top stays today's, whichever day is on show", async () => {
    const lines = ['task add A', '15:00', 'time add 1 --from 13:00 --to 14:00'];
    const tui = await after([...lines, 'time add 1 --from "yesterday 6:30" --to "yesterday 8:00"']);
    for (const keys of ['1', '3 enter', '[']) expect(tui.press(keys).lines[1]).toMatch(/^13 ▒+·+│ 21$/);
  });
});

describe('a day opens on work, not on a night', () => {
  const EVENING = ['task add Limits', '2026-06-09T13:00Z', 'task bind 1', '2026-06-09T13:10Z', 'beat'];

  test.each(['[', 'left', 'G y e s t e r d a y enter'])('after "%s"', async (keys) => {
    const tui = (await after([...EVENING, '09:00'])).press(`3 enter ${keys}`);
    expect([tui.body[0], caption(tui)]).toEqual(['‹ Tue Jun 9 › 30m', '▆ 13:00–13:30 on the clock 30m']);
    expect(caption(tui.press('right'))).toContain('19h 30m');
  });

  test('nor on a gap that other work covers', async () => {
    const tui = (await after([...LUNCH, 'time add 2 --from 9:10 --to 13:00'])).press('3 enter end');
    expect(caption(tui)).toBe('▒ 09:10–13:00 added by hand 3h 50m');
  });
});

describe('G', () => {
  const go = async (date: string) => (await after(JUST_STARTED)).press('3 enter G').type(date).press('enter');

  test.each([
    ['mon', '‹ Mon Jun 8 › 0m'],
    ['2025-03-01', '‹ Sat Mar 1 2025 › 0m'],
    ['today', '‹ Wed Jun 10 today 1h 02m'],
  ])('goes to %s', async (date, heading) => {
    expect((await go(date)).body[0]).toBe(heading);
  });

  test.each([
    ['2026-06-11', 'That day has not come yet.'],
    ['2026-02-30', '"2026-02-30" is not a date that exists.'],
  ])('refuses %s in the form', async (date, reason) => {
    expect((await go(date)).dialog.join(' ')).toContain(reason);
  });

  test('a past day stays on show through midnight, and today moves on', async () => {
    const tui = (await go('mon')).at('2026-06-11T00:30Z');
    expect(tui.body[0]).toBe('‹ Mon Jun 8 › 0m');
    expect(tui.press('t').at('2026-06-12T00:30Z').body[0]).toBe('‹ Fri Jun 12 today 0m');
  });
});

describe('a suggests times', () => {
  const added = (from: string, to: string) => `time add 1 --from "${from}" --to "${to}"`;
  const TWO = ['task add A', '15:00', added('9:00', '10:00'), added('11:00', '12:30')];

  test.each([
    ['the selected gap', [...LUNCH, 'beat', 'task pause'], 'a', '09:20–13:00'],
    ['the time since the last message', LUNCH, 'a', '09:20–13:00'],
    ['the break after the selected period', TWO, 'left a', '10:00–11:00'],
    ['the time since the last work', TWO, 'a', '12:30–15:00'],
    ['the last hour of an empty today', ['task add A', '15:00'], 'a', '14:00–15:00'],
    ['the morning of an empty day', TWO, '[ a', '09:00–10:00'],
    ['the hour after unbroken work', [...TWO, added('mon 13:00', 'mon 14:00')], '[ [ a', '14:00–15:00'],
  ])('from %s', async (_, lines, keys, times) => {
    const tui = (await after(lines)).press(`3 enter end ${keys} enter`);
    const [from, to] = times.split('–');
    expect(tui.dialog).toEqual(expect.arrayContaining([`From ${from}`, `To ${to}`]));
    expect(caption(tui.press('enter'))).toContain(`${times} added by hand`);
  });

  test('of which one can be typed over', async () => {
    const tui = (await after(LUNCH)).press('3 enter end a enter tab').type('10:00').press('enter');
    expect(tui.text).toContain('Added 40m to "Limits".');
  });
});

describe('the question about a gap in a small pane', () => {
  const NIGHT = ['task add Limits', '2026-06-09T16:00Z', 'task bind 1', '09:00'];
  const COVERED = [...LUNCH, 'time add 2 --from 11:00 --to 11:40'];

  test.each([
    ['cdxtsml', LUNCH, '3h 40m'],
    ['cdxtsml', COVERED, '3h 00m'],
    ['tcdxsml', NIGHT, '16h 40m'],
  ])('shows the keys %s and the length at every height', async (keys, lines, length) => {
    const tui = (await after(lines)).press('home p');
    for (const columns of [24, 30, 40]) {
      for (let rows = 7; rows <= 18; rows++) {
        const shown = tui.resize(columns, rows).dialog.join(' ');
        for (const key of keys) expect(shown, `${columns}x${rows}`).toMatch(new RegExp(` ${key} [a-z]{4}`));
        expect(shown, `${columns}x${rows}`).toContain(length);
      }
    }
  });
});

describe('at 120 columns a long title is whole', () => {
  const TITLE = 'Serialise the token refresh across all open browser tabs';

  test.each([
    ['lanes of a day', '3 enter'],
    ['report', '3 i'],
    ['list of Today', '2'],
  ])('in the %s', async (_, key) => {
    const tui = await after(['task add acme', `task add "${TITLE}" --parent 1 --bind`, '09:10'], 120, 36);
    expect(`${tui.press(key).body} ${tui.side}`).toContain(TITLE);
  });
});

test('one meeting with three agents idle is one gap at the top, in the report and in the question', async () => {
  const agents = ['a', 'b', 'c'].flatMap((id, index) => [`09:0${index * 4}`, `--session ${id} task add T${id} --bind`]);
  const tui = await after([...agents, '11:00', ...['a', 'b', 'c'].map((id) => `--session ${id} beat`)]);
  expect(tui.top.at(-1)).toBe('░ 09:28–11:00 away 1h 32m g');
  expect(tui.press('3 i').text).toContain('░ 1 open gap (');
  expect(tui.press('g').dialog[0]).toBe('Gap in "Tc"');
  expect(tui.press('d').text).not.toMatch(/away|open gap/);
});

test('no view of time uses a word that needs the manual', async () => {
  const tui = await after([...LUNCH, 'time add 2 --from 11:00 --to 11:40', 'task bind 2', '13:05'], 120, 36);
  const screens = [
    '3 enter',
    '2',
    'g',
    't 9 m enter',
    'escape 3 enter',
    '3 i enter',
    't',
    'H enter',
    'enter 3 enter',
  ].map((keys) => [...tui.press(keys).body, ...tui.dialog].join(' '));
  expect(screens.join(' ')).toMatch(/after the last message.*counted by you/);
  expect(screens.join(' ')).not.toMatch(/\b(left$|tails?|credit\w*|lapsed|beats?|observed|held|silent|bind|manual)\b/i);
});

test.each(['1', '2', '3', '3 enter', '3 i'])(
  'left open for 13 hours, the view after %s says what it would after a fresh start',
  async (key) => {
    const box = new Sandbox();
    await new Conversation(box, 'claude', 's1').send('PermissionRequest');
    const tui = (await dashboardAfter(box, ['--session s1 task add A --bind'], { rows: 50 })).press(key);
    expect(tui.top[0]).toBe('◆ A asks 0m');
    expect(tui.at('22:01').press('home').screen).toBe(
      new HeadlessDashboard(box, { rows: 50 }).press(`${key} home`).screen,
    );
  },
);
