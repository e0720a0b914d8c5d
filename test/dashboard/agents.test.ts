import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CLIENT_NAMES, Conversation } from '../support/client.ts';
import { HeadlessDashboard } from '../support/headless-dashboard.ts';
import { Project, shipping } from '../support/project.ts';

const IN_TMUX = { TMUX: '/sockets/one,1,0', TMUX_PANE: '%7' };

async function working(client = 'claude' as Conversation['client'], env = {}) {
  const box = new Project();
  const agent = new Conversation(box, client, 's1', env);
  await agent.start();
  await agent.runs('task add Login --bind', 'task add Checkout');
  await agent.prompt();
  return { box, agent };
}

describe('agents in Today', () => {
  async function two() {
    const { box } = await working();
    await new Conversation(box.at('09:06'), 'codex', 's2').send('PermissionRequest', { cwd: box.root });
    return box;
  }

  test('each has its client, activity, task, time left and directory, with a request first', async () => {
    const tui = new HeadlessDashboard(await two(), { columns: 40 }).press('2');
    expect(tui.body.slice(0, 4)).toEqual([
      '─ needs you',
      '❯◆ codex project asks 0m',
      '─ agents',
      '● Login claude working',
    ]);
    expect([tui.facts, tui.press('j').facts]).toEqual([
      'codex project · asking permission / ~/project',
      'claude home · was working 6m ago / stops in 14m · ~',
    ]);
    expect([tui.at('09:21').facts, tui.selected]).toEqual([
      'claude home · was working 21m ago / ~',
      '○ Login claude idle',
    ]);
    expect(tui.press('home').facts).toContain('asked permission 15m ago');
  });

  test('B moves the selected agent and no other, and the agent hears of it', async () => {
    const box = await two();
    new HeadlessDashboard(box).press('2 B').type('check').press('enter');
    expect((await box.json('session ls')).map(({ id, task }) => `${id} ${task}`)).toEqual(['s2 2', 's1 1']);
    new HeadlessDashboard(box).press('2 j B').type('check').press('enter');
    expect(await new Conversation(box, 'claude').prompt()).toContain('this session was switched to 2 "Checkout"');
  });

  test('elsewhere, B asks which agent', async () => {
    const box = await two();
    await box.ok('--session s2 task bind 2');
    expect(new HeadlessDashboard(box).press('B').dialog).toEqual([
      'Which agent?',
      '1 codex project · Checkout',
      '2 claude home · Login esc cancel',
    ]);
  });

  async function jump(agentEnv, ownTmux, status = 0, keys = 'o') {
    const { box } = await working('claude', agentEnv);
    box.write('calls', '').write('bin/tmux', `#!/bin/sh\necho "$@" >> "${box.file('calls')}"\nexit ${status}\n`);
    fs.chmodSync(box.file('bin/tmux'), 0o755);
    Object.assign(box.env, { PATH: box.file('bin'), TMUX: ownTmux });
    return { text: new HeadlessDashboard(box, { columns: 120 }).press(keys).text, calls: box.read('calls') };
  }

  test.each(['o', '3 o', 'k enter', '2 enter'])("%s goes to the session's window and pane", async (keys) => {
    expect((await jump(IN_TMUX, '/sockets/one,1,3', 0, keys)).calls).toBe(
      'select-window -t %7\nselect-pane -t %7\nswitch-client -t %7\n',
    );
  });

  test.each([
    [{}, IN_TMUX.TMUX, 'claude home is not in a tmux pane.'],
    [{ ...IN_TMUX, TMUX_PANE: '%7;' }, IN_TMUX.TMUX, 'claude home is not in a tmux pane.'],
    [IN_TMUX, '/sockets/two,1,0', 'claude home is in a tmux server that this dashboard is not in.'],
    [IN_TMUX, undefined, 'claude home is in a tmux server that this dashboard is not in.'],
  ])('o runs nothing for %j from %s, and says why', async (env, own, cause) => {
    expect(await jump(env, own)).toEqual({ text: expect.stringContaining(cause), calls: '' });
  });

  test('o says when the pane has gone', async () => {
    expect((await jump(IN_TMUX, IN_TMUX.TMUX, 1)).text).toContain('The pane of claude home has gone.');
  });
});

describe("a gap's question", () => {
  test('says how long the agent worked inside a gap, and credits none of it', async () => {
    const { box, agent } = await working();
    await agent.at('09:45').stop();
    await agent.at('11:00').prompt();
    expect(new HeadlessDashboard(box).press('g').dialog).toContain('The agent worked 25m of it.');
    expect((await box.json('task show 1')).totalSeconds).toBe(20 * 60);
  });

  test("offers messages sent to a paused task, with that session's task first", async () => {
    const { box, agent } = await working();
    await box.ok('task pause 1', '--session s1 task bind 2', 'task pause 2');
    await agent.at('10:00').prompt();
    await agent.at('10:10').prompt();
    const tui = new HeadlessDashboard(box.at('11:00')).press('g');
    expect(tui.dialog).toEqual(
      expect.arrayContaining(['Messages 10:00 → 10:30, 30m', 'From claude home.', 'c count for "Checkout"']),
    );
    tui.press('c');
    expect((await box.json('task show 2')).totalSeconds).toBe(30 * 60);
    expect(tui.press('u g n').text).toContain('Messages in home are not work from now on');
    expect(await box.json('gap ls')).toEqual([]);
  });
});

describe('the rows at the top', () => {
  const waits = (box, columns = 100) => new HeadlessDashboard(box, { columns }).top.filter((row) => /^[◐◆]/.test(row));
  const waiting = (pattern: RegExp) => [expect.stringMatching(pattern)];

  test('marks a task once all that is left is blocked, and puts a request above it', async () => {
    const { box, agent } = await working();
    await agent.runs('item add Key Docs', 'item block i1 --reason "Ops must issue it"');
    expect(waits(box)).toEqual([]);
    await agent.runs('item done i2');
    expect(waits(box)).toEqual(waiting(/^◐ Login .*all that is left is blocked/));
    const other = new Conversation(box, 'codex', 's2');
    await other.runs('task bind 2');
    await other.send('PermissionRequest');
    expect(waits(box, 40)).toEqual(['◆ Checkout asks 0m', '◐ Login waits 0m']);
    await agent.send('SessionEnd');
    expect(waits(box, 40)).toEqual(['◆ Checkout asks 0m']);
  });

  test('names an agent with no task that asks permission', async () => {
    const box = new Project();
    await box.ok('task add Login');
    await new Conversation(box, 'codex').send('PermissionRequest', { cwd: box.root });
    expect(waits(box)).toEqual(waiting(/^◆ codex project asking permission/));
  });

  test('marks an agent that asks permission, until it goes on', async () => {
    const { box, agent } = await working();
    await agent.send('PermissionRequest');
    expect(waits(box)).toEqual(waiting(/^◆ Login .*asking permission/));
    await agent.send('PostToolUse');
    expect(waits(box)).toEqual([]);
  });

  async function onLastTurn(client) {
    const { box, agent } = await working(client);
    await agent.runs('item add A B', 'task allow --turns 1');
    const { reason } = await agent.stop();
    await (client === 'gemini' ? agent.prompt({ prompt: reason }) : agent.send('SessionStart.compact'));
    return { box, agent };
  }
  const SPENT = waiting(/^◐ Login .*the allocation is spent/);

  test.each(CLIENT_NAMES)("marks a spent allocation only when %s's last turn has ended", async (client) => {
    const { box, agent } = await onLastTurn(client);
    expect(waits(box)).toEqual([]);
    await agent.stop();
    expect(waits(box)).toEqual(SPENT);
  });

  test.each([
    ['codex', 'Interrupt'],
    ['claude', 'Notification.idle_prompt'],
  ])("marks it too when %s's last turn is cut short", async (client, event) => {
    const { box, agent } = await onLastTurn(client);
    await agent.send(event);
    expect(waits(box)).toEqual(SPENT);
  });
});

describe('proof', () => {
  test('the detail has the scope, the allocation, what each item needs, and the proof under the cursor', async () => {
    const box = await shipping(
      'task revise --scope "Europe too"',
      'task allow --turns 3',
      'item add Test --expect false',
      'item add Cause --verify evidence --after i1',
    );
    await box.run('i1', 'false');
    expect(new HeadlessDashboard(box).press('i j').text).toContain(
      'Allowed 0 of 3 turns used Scope: Europe too Items 0/2 ' +
        '❯○ Test needs a run of: false run failed (status 1): false ○ Cause after "Test" needs evidence',
    );
  });

  test('a proven item is ticked with no question', async () => {
    const box = await shipping('item add Test --expect true');
    await box.run('i1', 'true');
    expect(new HeadlessDashboard(box).press('i j enter').text).toContain('✓ Test action, proven run ok: true');
  });

  test('the person can override missing proof after a question, even for an agent, and the item says so', async () => {
    const box = await shipping('item add Cause --verify evidence', '--session a task bind 1');
    const tui = new HeadlessDashboard(box, { session: 'a' }).press('i j enter');
    expect(tui.dialog.slice(0, 2)).toEqual(['Tick it anyway?', 'It is not proven: it cites nothing.']);
    tui.press('escape');
    expect((await box.item('i1')).status).toBe('pending');
    expect(tui.press('enter y').text).toContain('✓ Cause overridden by the person, unproven');
    expect(await box.ok('task close 1', 'task ledger 1')).toContain(
      'i1 [x] Cause (overridden by the person, unproven)',
    );
  });

  test('a revision ends an override', async () => {
    const box = await shipping('item add Cause --verify evidence');
    new HeadlessDashboard(box).press('i j enter y');
    expect(await box.ok('task revise --scope More', 'item ls')).toContain('i1 [ ] Cause (needs evidence)');
  });
});
