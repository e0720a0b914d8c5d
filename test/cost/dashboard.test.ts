import childProcess from 'node:child_process';
import { expect, test } from 'vitest';
import { Conversation } from '../support/client.ts';
import { eventually } from '../support/eventually.ts';
import { HeadlessDashboard } from '../support/headless-dashboard.ts';
import { Sandbox } from '../support/sandbox.ts';
import { spend } from '../support/transcripts.ts';

async function working(box = new Sandbox()) {
  const agent = new Conversation(box, 'claude');
  await box.ok('task add Acme', 'task add Login --parent 1');
  await agent.start();
  await agent.runs('task bind 2');
  await agent.prompt();
  await agent.at('09:10').stop();
  spend(box, 's1', '09:01', 100_000, { gitBranch: 'login' });
  return box;
}

test('the wide tree, the detail, Hours and its report have the figures of todo cost', async () => {
  const box = await working();
  await box.ok('cost');
  const pane = new HeadlessDashboard(box, { columns: 80 });
  await eventually(() => expect(pane.text).toMatch(/Acme \$0\.30 .*Login \$0\.30 /s));
  expect(pane.press('i').text).toMatch(/Agents 10m, 100k tokens\s+Cost \$0\.30 at list price\s+Branches login/);
  expect(pane.press('escape 3').text).toMatch(/Login[^$]*0:10 \$0\.30/);
  expect(pane.facts).toContain('$0.30 · 100k tokens · agents 10m');
  expect(pane.press('i').text).toContain('Login $0.30 10m');
  spend(box, 's1', '09:02', 100_000);
  await pane.todo('cost');
  await eventually(() => expect(pane.text).toContain('Login $0.60 10m'));
});

test('it reads the transcripts in another process, one at a time, and only once an agent is connected', async () => {
  const started: childProcess.ChildProcess[] = [];
  class Watched extends Sandbox {
    override host(env = {}) {
      const spawn = (program, args, options) => {
        const child = childProcess.spawn(program, args, options);
        if (args.includes('cost')) started.push(child);
        return child;
      };
      return { ...super.host(env), childProcess: () => ({ ...childProcess, spawn }) as typeof childProcess };
    }
  }
  const box = new Watched();
  box.env.TZ = process.env.TZ;
  spend(box, 'stranger', '09:01', 1);
  const pane = new HeadlessDashboard(box, { columns: 80 });
  const read = () => pane.dash.jobs.find(({ seconds }) => seconds === 120)?.run();
  read();
  expect(started).toHaveLength(0);
  await working(box);
  pane.dash.reload();
  read();
  read();
  expect(started).toHaveLength(1);
  await new Promise((resolve) => started[0]?.on('exit', resolve));
  pane.dash.reload();
  await eventually(() => expect(pane.text).toContain('Login $0.30'));
});

test('L grants turns, time and tokens, and first shows the commands that this approves', async () => {
  const box = await working();
  await box.ok('item add Build --task 2');
  const pane = new HeadlessDashboard(box, { columns: 40 });
  const allocation = async () => (await box.json('task show 2')).allocation;
  expect(pane.press('L tab tab').type('lots').press('enter').text).toContain('not a number of');
  pane.press('escape L tab tab').type('2M').press('enter');
  expect(await allocation()).toMatchObject({ tokens: 2e6, turns: null });
  await pane.todo('item add Test --task 2 --verify action --expect "npm test"');
  pane.press('L').type('5').press('tab').type('30m').press('enter');
  expect([pane.text, (await allocation()).turns]).toEqual([expect.stringContaining('npm test'), null]);
  pane.press('y');
  expect(await allocation()).toMatchObject({ tokens: 2e6, turns: 5, seconds: 1800 });
});
