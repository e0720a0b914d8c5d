import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { KeyboardWatch } from '../../src/features/time/gaps/keyboard-watch.ts';
import { loadKeyboardTime } from '../../src/store/keyboard-time.ts';
import { Conversation } from '../support/client.ts';
import { dashboardAfter, HeadlessDashboard } from '../support/headless-dashboard.ts';
import { instant, span } from '../support/instants.ts';
import { Sandbox } from '../support/sandbox.ts';

const TREE = [
  'task add acme',
  'task add initech',
  'task add Standup --parent 1',
  'task add Export --parent 2',
  'task add Import --parent 2',
];

/** A conversation in /initech, bound to 4 "Export" at this time. The dashboard opens at 09:00. */
async function withAgent(time) {
  const box = new Sandbox().at(time);
  await box.ok(...TREE);
  const agent = new Conversation(box, 'claude');
  await agent.prompt({ cwd: '/initech' });
  await agent.runs('task bind 4');
  return { box, agent, tui: new HeadlessDashboard(box.at('09:00')) };
}

const bindings = async (box) => (await box.json('session ls')).map(({ id, task }) => `${id} ${task}`).sort();
const switchTo = (tui, title) => tui.press('/').type(title).press('enter');

describe('Enter', () => {
  test('gives a new task to the conversation that has just been started', async () => {
    const box = new Sandbox();
    const agent = new Conversation(box, 'claude');
    await agent.start();
    const tui = new HeadlessDashboard(box).press('a').type('Login').press('enter');
    expect(tui.text).toContain('⏎ start claude');
    tui.press('enter');
    for (const time of ['09:15', '09:30', '09:45']) await agent.at(time).prompt();
    expect(await box.json('task show 1')).toMatchObject({ state: 'running', totalSeconds: 2700 });
  });

  test("leaves yesterday's agent on its task", async () => {
    const { box, agent, tui } = await withAgent('2026-06-09T17:00Z');
    expect(switchTo(tui, 'standup').hints).toMatch(/^⏎ start p /);
    await agent.at('09:05').prompt({ cwd: '/initech' });
    expect(await bindings(box)).toEqual(['local 3', 's1 4']);
  });

  test('moves the one live agent within its client, and asks for any other, with "me" first', async () => {
    const { box, tui } = await withAgent('08:55');
    switchTo(tui, 'import');
    expect(await bindings(box)).toEqual(['s1 5']);
    expect(switchTo(tui, 'standup').dialog.slice(0, 3)).toEqual([
      'Who works on "Standup"?',
      '1 me',
      '2 claude initech · Import esc cancel',
    ]);
  });

  test('asks before it gives an unbound conversation a task that its project is foreign to', async () => {
    const { agent, tui } = await withAgent('08:55');
    await agent.runs('task unbind');
    await tui.todo();
    expect(switchTo(tui, 'standup').dialog[0]).toBe('Who works on "Standup"?');
  });
});

test('an unbound conversation shows with its project, and Enter offers it the task last worked on there', async () => {
  const { box, tui } = await withAgent('08:55');
  await new Conversation(box, 'claude', 'second').prompt({ cwd: '/initech' });
  await tui.todo();
  expect(tui.top).toEqual(['● claude initech second no task', '● Export 5m']);
  expect(tui.click('second').press('enter').selected).toBe('1 ● Export initech');
  tui.press('enter');
  expect(await bindings(box)).toEqual(['s1 4', 'second 4']);
});

test('- goes to the child that took the work of a task that has become a folder', async () => {
  const lines = [
    'task add A --bind',
    '09:10',
    'task add B --bind',
    'task add Part --parent 1',
    'task edit 4 --title Renamed',
  ];
  expect((await dashboardAfter(new Sandbox(), lines)).press('-').text).toContain('On "Renamed".');
});

test('the wrong task for the last hour takes three keys, the search and the time', async () => {
  const beats = ['09:20', '09:40', '10:00', '10:20'].flatMap((time) => [time, 'beat']);
  const tui = await dashboardAfter(new Sandbox(), ['task add A --bind', 'task add B', ...beats]);
  tui.press('@').type('b').press('enter').type('1h').press('enter');
  expect(tui.text).toContain('You were on "B" since 09:20. This takes 1h 00m from "A".');
  tui.press('@ enter').type('10:10').press('enter');
  expect([await tui.box.minutes(), tui.top[0]]).toEqual([{ A: 20, B: 50 }, '‖ B paused 50m']);
});

describe('H', () => {
  const held = async () => {
    const tui = await dashboardAfter(new Sandbox(), ['task add A --bind', 'task add Call', 'task add Agent', '09:10']);
    return tui.press('j H').type('10:10').press('enter');
  };

  test('holds the selected task, and the row at the top goes back by itself', async () => {
    const tui = await held();
    expect(tui.at('10:00').top).toEqual(['● Call until 10:10 50m']);
    expect(tui.at('10:30').top[0]).toBe('○ A stopped 10m');
    expect(tui.press('space').top[0]).toBe('● A 10m');
  });

  test('asks on whose task, if an agent is on another one', async () => {
    const tui = await dashboardAfter(new Sandbox(), ['task add A', 'task add B', '--session x task bind 1']);
    expect(tui.press('j H').dialog).toEqual(['Meeting on whose task?', '1 x · A', '2 B', '/ another task… esc cancel']);
    expect(tui.press('1 enter').top).toEqual(['● A until 10:00 0m']);
  });

  test('offers to end it at the first beat on another task', async () => {
    const tui = await held();
    await tui.todo('09:40', '--session x task bind 3', '09:50');
    expect(tui.top[0]).toBe('◐ Meeting over at 09:40? H');
    tui.press('H y');
    expect([await tui.box.minutes(), (await tui.box.json('task current')).id]).toEqual([
      { A: 10, Call: 30, Agent: 10 },
      1,
    ]);
  });
});

test('a gap is answered in parts, and the question says what becomes of the rest', async () => {
  const tui = await dashboardAfter(new Sandbox(), ['task add A --bind', 'task add Call', 'task add Review', '12:20']);
  expect(tui.press('g t').text).toContain('The rest is discarded.');
  expect(tui.press('escape s').text).toContain('The rest stays open');
  tui.type('45m').press('enter').type('call').press('enter');
  expect(tui.dialog[1]).toBe('No messages 10:05 → 12:20, 2h 15m');
  tui.press('s').type('30m').press('enter').type('review').press('enter d');
  expect([await tui.box.minutes(), await tui.box.json('gap ls')]).toEqual([{ A: 20, Call: 45, Review: 30 }, []]);
});

test("g in June's report opens June's gap, and not today's", async () => {
  const tui = await dashboardAfter(new Sandbox(), [
    'task add A --bind',
    '11:00',
    'task pause --credit later',
    '2026-07-20T09:00Z',
    'task resume',
    '2026-07-20T12:00Z',
  ]);
  expect(tui.press('3 v left').text).toContain('1 open gap (1h 40m)');
  expect(tui.press('g').dialog[1]).toBe('No messages Jun 10 09:20 → 11:00, 1h 40m');
  expect(tui.press('c').text).not.toContain('open gap');
});

test('a row at the top names time that was set aside as dated in the future', async () => {
  const tui = await dashboardAfter(new Sandbox(), ['task add A --bind', '2026-07-10T09:00Z', 'beat', '09:05']);
  expect(tui.top).toEqual(['▲ Some time is in the future', '● A 5m']);
  expect(tui.click('future').facts).toBe('See: todo doctor');
});

describe('time at the keyboard', () => {
  /** Samples once a minute, with a stand-in program that prints what `output` gives for the instant. */
  async function sampled(box, program, env, minutes, output) {
    const script = path.join(box.home, program);
    Object.assign(box.env, { PATH: box.home, ...env });
    for (const minute of minutes) {
      const now = instant('09:00') + 60 * minute;
      fs.writeFileSync(script, `#!/bin/sh\necho '${output(now)}'\n`, { mode: 0o755 });
      await new KeyboardWatch(box.at(now).context()).sample();
    }
    return loadKeyboardTime(box.context().store).map(span);
  }

  test.each([
    ['tmux', { TMUX: 'x' }, (now) => `12\n${now - 5}`],
    ['xprintidle', { DISPLAY: ':0' }, () => '5400'],
    ['gdbus', { XDG_CURRENT_DESKTOP: 'ubuntu:GNOME' }, () => '(uint64 5400,)'],
    ['ioreg', { __CF_USER_TEXT_ENCODING: '0' }, () => '  "HIDIdleTime" = 5400000000'],
  ])('is learnt from %s, and kept as stretches', async (program, env, output) => {
    const box = new Sandbox();
    await box.ok('task add A');
    expect(await sampled(box, program, env, [1, 2, 4, 20, 21], output)).toEqual([
      '09:00:55-09:03:55',
      '09:19:55-09:20:55',
    ]);
    expect(await sampled(box, program, env, [15 * 24 * 60], output)).toHaveLength(1);
  });

  test('counts for nothing until k credits just that, and is forgotten when it is turned off', async () => {
    const box = new Sandbox();
    await box.ok('task add A --bind');
    await sampled(box, 'tmux', { TMUX: 'x' }, [60, 63, 66, 69], String);
    const tui = new HeadlessDashboard(box.at('12:00'));
    expect([await box.minutes(), tui.press('g').text]).toEqual([
      { A: 20 },
      expect.stringContaining('at the keyboard 10:00–10:09'),
    ]);
    tui.press('k');
    expect(await box.minutes()).toEqual({ A: 29 });
    await box.ok('config set presence off');
    expect(fs.existsSync(box.path('keyboard.json'))).toBe(false);
  });
});
