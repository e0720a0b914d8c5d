import fs from 'node:fs';
import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { frontMatter } from '../../../src/features/agents/profile/front-matter.ts';
import { Machine } from '../../support/machine.ts';

const SHARED = '.agents/AGENTS.md';
const count = (text: string, part: string) => text.split(part).length - 1;

test("the shared file holds everyone's text once, until the last client that needs it goes", async () => {
  const box = new Machine().write({
    [SHARED]: 'Shared already.\n',
    '.claude/CLAUDE.md': 'Use tabs.\n',
    '.codex/AGENTS.md': 'Use tabs.\r\n',
    '.gemini/GEMINI.md': 'Be brief.',
  });
  const before = box.tree();
  const counts = (name: string) =>
    ['Shared already.', 'Use tabs.', 'Be brief.', 'todo guide', 'Never print'].map((part) =>
      count(box.read(name), part),
    );
  await box.ok('setup claude', 'setup claude --kit', 'setup codex --kit', 'setup gemini --kit', 'setup claude');
  expect(['.claude/CLAUDE.md', '.codex/AGENTS.md', '.gemini/GEMINI.md'].map(counts)).toEqual(
    Array(3).fill([1, 1, 1, 1, 1]),
  );
  await box.ok('setup claude --remove', 'setup gemini --remove');
  expect(counts('.codex/AGENTS.md')).toEqual([1, 1, 0, 1, 1]);
  await box.ok('setup codex --remove');
  expect(box.tree()).toEqual(before);
});

test('private rules stay private, and edits made through the link outlive the kit', async () => {
  const box = new Machine().write({ '.claude/CLAUDE.md': 'Use tabs.\n' });
  fs.chmodSync(box.file('.claude/CLAUDE.md'), 0o600);
  await box.ok('setup claude --kit');
  expect(box.tree()[SHARED]).toMatch(/^100600 /);
  box.write({ '.claude/CLAUDE.md': box.read(SHARED).replace('tabs', 'spaces') });
  expect(await box.ok('setup claude --remove')).toContain('holds rules of your own');
  expect(box.tree()['.claude/CLAUDE.md']).toBe('100600 Use tabs.\n');
  expect([count(box.read(SHARED), 'Use spaces.'), count(box.read(SHARED), 'todo task')]).toEqual([1, 0]);
});

test.each(['dotfiles/rules.md', SHARED])("the person's own link to %s stays", async (target) => {
  const box = new Machine().write({ [target]: 'Mine\n' }).link('.claude/CLAUDE.md', target);
  const before = box.tree();
  await box.ok('setup claude --kit');
  expect(box.tree()['.claude/CLAUDE.md']).toBe(before['.claude/CLAUDE.md']);
  expect(box.read(target)).toContain('Never print a secret');
  await box.ok('setup claude --remove');
  expect(box.tree()).toEqual(before);
});

test('an older backup is never overwritten', async () => {
  const box = new Machine().write({ '.claude/CLAUDE.md': 'New', '.claude/CLAUDE.md.before-todo': 'Old' });
  const before = box.tree();
  expect([(await box.todo('setup claude --kit')).code, box.tree()]).toEqual([1, before]);
});

test("the sub-agents are in each client's format, and only the implementer has editing tools", async () => {
  const box = new Machine().write({ '.gemini/agents/implementer.md': 'Mine' });
  await box.ok('setup claude --kit', 'setup codex --kit', 'setup gemini --kit');
  expect(frontMatter(box.read('.claude/agents/test-runner.md'))).toMatchObject({
    model: 'haiku',
    tools: 'Read, Grep, Glob, Bash',
  });
  expect(frontMatter(box.read('.claude/agents/implementer.md'))).toMatchObject({
    model: 'sonnet',
    tools: expect.stringContaining('Edit'),
  });
  expect(frontMatter(box.read('.gemini/agents/docs-reader.md'))).toMatchObject({
    tools: expect.arrayContaining(['read_file']),
  });
  expect(parse(box.read('.codex/agents/docs-reader.toml'))).toMatchObject({
    sandbox_mode: 'read-only',
    developer_instructions: expect.stringContaining('ANSWER:'),
  });
  expect(box.read('.gemini/agents/implementer.md')).toBe('Mine');
});
