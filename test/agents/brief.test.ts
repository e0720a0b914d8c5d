import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { transact } from '../../src/app/transact.ts';
import { blockText } from '../../src/features/agents/config-files/block.ts';
import { RULES } from '../../src/features/agents/setup/rules.ts';
import { bind } from '../../src/model/binding/bind.ts';
import { CLIENT_NAMES, Conversation } from '../support/client.ts';
import { compactNow, loseArchive } from '../support/compacting.ts';
import { Sandbox } from '../support/sandbox.ts';

async function briefed(client = 'claude') {
  const box = new Sandbox();
  const agent = new Conversation(box, client);
  await box.ok('task add acme', 'task add Other --parent 1');
  await agent.runs('task add "Fix login" --type bug --parent 1 --bind', 'item add Test Fix Ship', 'item done i1');
  return { box, agent, brief: await agent.start() };
}

test.each(CLIENT_NAMES)('%s gets one brief, and a hundred messages add nothing to it', async (client) => {
  const { agent, brief } = await briefed(client);
  expect(brief).toBe('todo: bound to 3 "Fix login" (bug) in acme: running, 0m, 1/3 done\ni2 [ ] Fix\ni3 [ ] Ship');
  expect(await agent.runs('brief')).toBe(brief);
  let heard = '';
  for (let minute = 1; minute <= 100; minute++) heard += await agent.at(1781082000 + 60 * minute).turn();
  expect(heard).toBe('');
  // Gemini alone drops the brief when it resumes, and hears nothing until the next message.
  expect(await agent.hears('SessionStart.resume')).toBe('');
  expect(await agent.turn()).toBe(client === 'gemini' ? brief.replace('0m', '1h 40m') : '');
});

test('the answer is in the form that every client accepts', async () => {
  const agent = new Conversation(new Sandbox(), 'gemini');
  expect(await agent.send('BeforeAgent')).toEqual({
    hookSpecificOutput: {
      hookEventName: 'BeforeAgent',
      additionalContext: expect.stringContaining('no task is bound. Ask first'),
    },
  });
});

test('what the agent did itself is not news, and what the person did meanwhile still is', async () => {
  const { box, agent } = await briefed();
  await box.ok('item edit i2 "Fix it properly"');
  await agent.runs('item done i3', 'item add Document', 'task edit --title Renamed');
  expect(await agent.turn()).toBe('todo: changed in task 3:\ni2 [ ] Fix it properly');
  await agent.runs('task add Next --bind', 'item add One');
  expect(await agent.turn()).toBe('');
});

test("each of the person's changes is told once, and only that", async () => {
  const { box, agent } = await briefed();
  await box.ok('item done i2', 'item rm i3', 'item reopen i1', 'task edit 3 --title Login');
  expect(await agent.turn()).toBe(
    'todo: changed in task 3:\nIt is now titled "Login".\ni1 [ ] Test\ni2 [x] Fix\ni3 was removed.',
  );
  expect(await agent.prompt()).toBe('');
  transact(box.context(), (draft) => bind(draft, 's1', 2));
  expect(await agent.hears('PostToolUse.in-subagent')).toBe('');
  expect(await agent.hears('PostToolUse')).toBe('todo: this session was switched to 2 "Other" in acme: running, 0m');
  await agent.stop();
  expect(await agent.turn()).toBe('');
  await box.ok('task close 2');
  expect(await agent.turn()).toBe(
    'todo: this session is no longer bound to task 2. Ask the person before binding again.',
  );
  expect(await agent.turn()).toBe('');
});

test.each(['s1', 'local'])('each pause by %s brings one reminder', async (who) => {
  const { box, agent } = await briefed();
  for (let round = 0; round < 2; round++) {
    await box.ok(`--session ${who} task pause 3`);
    expect(await agent.turn()).toBe(
      'todo: The task is paused, so this time is not counted. Ask the person whether to resume it: todo task resume',
    );
    expect(await agent.turn()).toBe('');
    await agent.runs('task resume');
    expect(await agent.turn()).toBe('');
  }
});

test("an agent hears of today's gap on its task once, and of no older one", async () => {
  const { box, agent } = await briefed();
  expect(await agent.at('11:00').turn()).toBe(
    'todo: changed in task 3:\nGap g1 09:20–11:00 (1h 40m) is uncounted; ask the person if it was work.',
  );
  expect([await agent.turn(), await agent.runs('task current')].join()).not.toMatch(/gap/i);
  await agent.runs('task add Other --bind');
  await box.ok('--session s1 task bind 3');
  expect(await agent.turn()).not.toMatch(/gap/i);
  expect(await new Conversation(box.at('2026-06-11T09:00Z'), 'claude', 's2').runs('task bind 3')).not.toContain('g1');
});

test('the brief comes again after /compact, but not after the false alarm that Gemini raises', async () => {
  const claude = await briefed();
  expect(await claude.agent.hears('SessionStart.compact')).toBe(claude.brief);
  const { agent, brief } = await briefed('gemini');
  await agent.send('PreCompress');
  expect(await agent.turn()).toBe('');
  await agent.send('PreCompress.manual');
  expect(await agent.turn()).toBe(brief);
});

test('a brief is owed once for each project, and a directory inside a project is that project', async () => {
  const { box, agent, brief } = await briefed();
  const project = path.join(box.home, 'project');
  fs.mkdirSync(path.join(project, '.git'), { recursive: true });
  expect(await agent.turn({ cwd: project })).toBe(brief);
  expect(await agent.turn({ cwd: path.join(project, 'src') })).toBe('');
  expect(await agent.turn()).toBe('');
});

test('unbound, it names what was last worked on here, from the head alone', async () => {
  const { box, agent } = await briefed();
  await agent.runs('task bind 2', 'task edit 2 --title Renamed', 'task close 3', 'task unbind');
  compactNow(box);
  loseArchive(box);
  expect((await new Conversation(box, 'codex', 's2').start()).split('\n').slice(1)).toEqual([
    'Last worked on here: 2 "Renamed"',
    'Folder for new tasks (--parent): 1 "acme"',
  ]);
  expect(await new Conversation(box, 'codex', 's3').start({ cwd: '/elsewhere' })).not.toContain('Renamed');
});

test('however much there is, a brief has at most 800 bytes, no control character, and still names the gap', async () => {
  const box = new Sandbox();
  const items = Array.from({ length: 60 }, (_, index) => `${index} ${'語'.repeat(200)}`);
  await box.ok(
    ['--session', 's1', 'task', 'add', `\x1b[31m${'👩‍💻'.repeat(90)}`, '--bind'],
    ['--session', 's1', 'item', 'add', ...items],
  );
  const brief = await new Conversation(box.at('11:00'), 'claude').turn();
  expect(Buffer.byteLength(brief)).toBeLessThanOrEqual(800);
  expect(brief).toMatch(/\+5\d more: todo task show\nGap g1/);
  expect(brief).not.toContain('\x1b');
  expect(brief.isWellFormed()).toBe(true);
});

test('the rules and an unbound brief are under 600 bytes together, however much there is to say', async () => {
  const box = new Sandbox();
  const rules = blockText(RULES).replaceAll('\n', '\r\n');
  const sizeFor = async (id) => Buffer.byteLength(rules + (await new Conversation(box, 'claude', id).start()));
  const sizes = [await sizeFor('first')];
  const agent = new Conversation(box, 'claude');
  await agent.start();
  await box.ok(`task add ${'語'.repeat(60)}`);
  for (const letter of 'abc') await agent.runs(`task add ${letter.repeat(100)} --parent 1 --bind`);
  sizes.push(await sizeFor('known'));
  await box.ok('task bind 2');
  sizes.push(await sizeFor('following'));
  expect(Math.max(...sizes)).toBeLessThan(600);
  expect(rules).not.toContain('task current');
});
