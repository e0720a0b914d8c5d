import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { expect, test } from 'vitest';
import { withFingerprint } from '../../src/features/agents/hub/page.ts';
import { Conversation } from '../support/client.ts';
import { Project, shipping } from '../support/project.ts';

const HUB = 'docs/status.md';
const under = (box, heading) =>
  box
    .read(HUB)
    .split('## ')
    .find((section) => section.startsWith(heading))
    .replace(/ ?<!--.*?-->/g, '')
    .split('\n')
    .slice(1)
    .filter(Boolean);

test('the first handoff makes the hub', async () => {
  expect(await (await shipping()).ok('handoff')).toMatch(/^Made docs\/status.md, docs\/log.md.\nWrote docs\/status.md/);
});

test("a handoff from a second store keeps the first one's moves, and each replaces only its own", async () => {
  const box = await shipping('item add Test', 'handoff');
  const second = { TODO_HOME: path.join(box.home, 'second') };
  for (const line of ['task add Docs --bind', 'item add Spell', 'handoff']) await box.todo(line, second);
  expect(under(box, 'Next')).toEqual(['1. Spell', '2. Test']);
  await box.ok('item done i1', 'item add Deploy', 'handoff');
  expect(under(box, 'Next')).toEqual(['1. Deploy', '2. Spell']);
});

test("a page with no store's mark keeps the moves that are not this store's, until a forced handoff", async () => {
  const box = await shipping('item add Test');
  const page = withFingerprint(['# Status', '## Next 3 moves', '1. Test', '2. Spell']);
  box.write(HUB, `${page.join('\n')}\n`);
  await box.ok('handoff');
  expect(under(box, 'Next')).toEqual(['1. Test', '2. Spell']);
  await box.ok('handoff --force');
  expect(under(box, 'Next')).toEqual(['1. Test']);
});

test('an open pull request stays listed through the handoff of other work, until its task is closed', async () => {
  const box = await shipping(
    'task edit --link https://example.com/pull/7',
    'handoff',
    'task add Docs --bind',
    'handoff',
  );
  expect(under(box, 'Open PRs')).toEqual(['- https://example.com/pull/7 (Ship)']);
  await box.ok('task close 1', 'handoff');
  expect(under(box, 'Open PRs')).toEqual([]);
});

test('a resumed conversation is sent the hub only if it has changed', async () => {
  const box = await shipping('handoff');
  const resume = () => new Conversation(box, 'claude').hears('SessionStart.resume', { cwd: box.root });
  await resume();
  expect(await resume()).toBe('');
  await box.ok('item add Deploy', 'handoff');
  expect(await resume()).toContain('1. Deploy');
});

test('a start with no session id gets the whole brief', async () => {
  const box = await shipping('handoff');
  const heard = await new Conversation(box, 'claude').start({ cwd: box.root, session_id: undefined });
  expect(heard).toMatch(/^todo: .*1\. Ship/s);
});

test('the standalone script checks the cap and gives the brief with nothing but Node', async () => {
  const box = await shipping('hub init --standalone', 'handoff');
  const script = (word) => spawnSync(process.execPath, [box.file('docs/hub.mjs'), word], { env: {}, encoding: 'utf8' });
  expect(script('check')).toMatchObject({ status: 0, stdout: 'docs/status.md is within its limits.\n' });
  expect(script('brief').stdout).toContain('1. Ship');
  box.write(HUB, box.read(HUB) + '- More\n'.repeat(200));
  expect(script('check')).toMatchObject({ status: 1, stderr: expect.stringContaining('lines') });
});

test("a docs/hub.mjs of the person's own is left alone", async () => {
  const box = new Project().write('docs/hub.mjs', 'mine');
  expect((await box.refused('hub init --standalone'))[0]).toContain('is a file of your own');
  expect(box.read('docs/hub.mjs')).toBe('mine');
});
