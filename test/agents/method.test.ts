import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { tokensIn } from '../../src/features/agents/audit/load.ts';
import { runWithReceipt } from '../../src/features/proof/commands/run.ts';
import { Conversation } from '../support/client.ts';
import { Project, shipping } from '../support/project.ts';

async function complaintOfRun(box, ...command) {
  let text = '';
  const io = { out() {}, err: (more) => (text += more), isInteractive: () => false, input: () => Buffer.alloc(0) };
  await runWithReceipt(['--item', 'i1', '--', ...command], box.host(), io, () => {});
  return text;
}

test('the guide is under 500 tokens, and needs no store', async () => {
  const box = new Project();
  expect(tokensIn(await box.ok('guide'))).toBeLessThan(500);
  expect(fs.existsSync(box.store)).toBe(false);
});

test('after a third failed run, the run and the ledger say to stop', async () => {
  const box = await shipping('item add Test --expect false');
  const advice = '3 runs of i1 have failed. Change course, or block it: todo item block i1 --reason TEXT';
  const said = [await complaintOfRun(box, 'false'), await complaintOfRun(box, 'false')];
  expect(await box.ok('task ledger')).not.toContain('Change course');
  expect([...said, await complaintOfRun(box, 'false')]).toEqual(['', '', `todo-run: ${advice}\n`]);
  expect(await box.ok('task ledger')).toContain(advice);
});

test('evidence may be a saved copy of a page, with its address', async () => {
  const box = (await shipping('item add Limit --verify evidence')).write('page.html', 'At most 9');
  const cite = 'item cite i1 --source page.html --quote "most 9" --url';
  expect((await box.refused(`${cite} example.com`, 2))[0]).toBe('"example.com" is not the address of a page.');
  expect(await box.ok(`${cite} https://example.com/a`, 'task ledger')).toContain('saved from https://example.com/a');
});

describe('a run proves an item', () => {
  const isProvenFrom = async (box, directory) => {
    fs.mkdirSync(directory, { recursive: true });
    box.cwd = directory;
    await box.run('i1', 'true');
    return (await box.todo('item done i1')).code === 0;
  };

  test('only in the project where it was added', async () => {
    const box = await shipping('item add Test --expect true');
    expect(await isProvenFrom(box, path.join(box.home, 'other'))).toBe(false);
    expect(await complaintOfRun(box, 'true')).toBe(`todo-run: a run outside ${box.root} does not prove i1.\n`);
    expect(await isProvenFrom(box, box.file('src'))).toBe(true);
  });

  test('that was added outside any project where its task was last worked on, else anywhere', async () => {
    const box = new Project();
    box.cwd = box.home;
    await box.ok('task add Ship --bind', 'item add Test --expect true');
    expect(await isProvenFrom(box, path.join(box.home, 'other'))).toBe(true);
    const agent = new Conversation(box, 'claude');
    await agent.runs('task bind 1');
    await agent.prompt({ cwd: box.root });
    expect(await isProvenFrom(box, path.join(box.home, 'other'))).toBe(false);
    expect(await isProvenFrom(box, box.root)).toBe(true);
  });
});

describe('only a person extends the work', () => {
  async function allowed(client = 'claude') {
    const box = new Project();
    const agent = new Conversation(box, client);
    await agent.start();
    await agent.runs('task add Ship --bind', 'item add Test --expect "npm test"');
    await box.ok('task allow 1 --turns 2');
    await agent.at('11:00').prompt();
    return { box, agent };
  }

  test.each([
    'task allow 1 --turns 5',
    'task revise 1 --scope More',
    'task close 1 --force --credit none',
    'task hold 1 --for 1h',
    'gap credit g1',
    'time add 1 --from 07:00 --to 08:00',
  ])('%s is refused in a continued turn, and taken in a typed one', async (line) => {
    const { box, agent } = await allowed();
    await agent.stop();
    Object.assign(box.env, { CLAUDE_CODE_SESSION_ID: 's1' });
    for (const naming of ['', '--session local'])
      expect((await box.refused(`${line} ${naming}`))[0]).toMatch(/^Only the person can .*began this turn\.$/);
    await agent.prompt();
    await box.ok(line);
  });

  const asks = (agent, command) => agent.send('PermissionRequest', { tool_input: { command } });
  const RUN = 'todo-run --item i1 -- npm test';

  test('the very command that an allowed item expects needs no permission', async () => {
    const { agent } = await allowed();
    expect((await asks(agent, RUN)).hookSpecificOutput.decision).toEqual({ behavior: 'allow' });
    for (const other of [`${RUN}; rm a`, `${RUN} --all`, `cd .. && ${RUN}`, 'todo-run --item i1 -- rm a'])
      expect(await asks(agent, other)).toBe(undefined);
  });

  test('a command that the agent wrote after the allocation does', async () => {
    const { box, agent } = await allowed();
    await agent.runs('item add Wipe --expect "rm a"');
    await box.ok('item add Lint --expect "npm run lint" --task 1');
    expect(await asks(agent, 'todo-run --item i2 -- rm a')).toBe(undefined);
    expect(await asks(agent, 'todo-run --item i3 -- npm run lint')).toBeDefined();
  });

  test('Codex is never let out of its sandbox', async () => {
    expect(await asks((await allowed('codex')).agent, RUN)).toBe(undefined);
  });
});
