import fs from 'node:fs';
import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { CLIENTS } from '../../../src/features/agents/clients/index.ts';
import { blockText } from '../../../src/features/agents/config-files/block.ts';
import { ALLOWED_COMMANDS } from '../../../src/features/agents/permissions.generated.ts';
import { commandFor } from '../../../src/features/agents/profile/command.ts';
import { RULES } from '../../../src/features/agents/setup/rules.ts';
import { Machine } from '../../support/machine.ts';

const CLAUDE = '.claude/settings.json';
const group = (command: string) => ({ hooks: [{ type: 'command', command }] });
const THEIRS = {
  hooks: { UserPromptSubmit: [group('lint'), group('todo hook claude --mine')] },
  statusLine: { type: 'command', command: 'my-line' },
  futureKey: [1, 2],
};
const count = (text: string, part: string) => text.split(part).length - 1;

test('set up twice, ours is there once and theirs is untouched; removed, the file is as it was', async () => {
  const box = new Machine().write({ [CLAUDE]: JSON.stringify(THEIRS, null, 2) });
  const before = box.tree();
  expect(await box.ok('setup claude')).toContain('Kept the status line');
  const once = box.tree();
  expect(await box.ok('setup claude')).toContain('Already set up');
  expect(box.tree()).toEqual(once);
  const { hooks, statusLine, futureKey } = box.settings(CLAUDE);
  expect({ hooks: { UserPromptSubmit: hooks.UserPromptSubmit.slice(0, -1) }, statusLine, futureKey }).toEqual(THEIRS);
  expect(hooks.UserPromptSubmit[2].hooks[0].command).toMatch(/todo\.cjs' hook claude .* \|\| true$/);
  await box.ok('setup claude --remove');
  expect(box.tree()).toEqual(before);
});

test.each(CLIENTS.flatMap((client) => ['', '--kit', '--project'].map((flag) => `${client} ${flag}`)))(
  'setup %s changes nothing in a dry run or a second run, and --remove leaves no file',
  async (words) => {
    const box = new Machine();
    const planned = await box.json(`setup ${words} --dry-run`);
    expect([box.tree(), fs.existsSync(box.store)]).toEqual([{}, false]);
    await box.ok(`setup ${words}`);
    expect(planned.changes.map(({ file }) => file.slice(box.home.length + 1)).sort()).toEqual(
      Object.keys(box.tree()).sort(),
    );
    expect(fs.existsSync(box.store)).toBe(true);
    expect((await box.json(`setup ${words}`)).changes).toEqual([]);
    await box.ok(`setup ${words.replace('--kit', '')} --remove`);
    expect(box.tree()).toEqual({});
  },
);

test.each([
  ['claude', CLAUDE, '{"hooks": ', 'is not valid JSON: value expected on line 1'],
  ['claude', CLAUDE, '{\n"a": 1,\n}', 'on line 3'],
  ['claude', CLAUDE, '[]', 'does not hold a JSON object'],
  ['claude', CLAUDE, '{"hooks": []}', '"hooks" that is not an object'],
  ['claude', CLAUDE, '{"permissions": {"allow": "all"}}', '"permissions.allow" that is not an array'],
  ['claude', CLAUDE, '{"hooks": {}, "hooks": {}}', '"hooks" twice'],
  ['claude', CLAUDE, Buffer.from('\uFEFF{}', 'utf16le'), 'is not UTF-8'],
  ['codex', '.codex/config.toml', 'a = 1\n[b', 'is not valid TOML on line 2'],
  ['gemini', '.gemini/GEMINI.md', '<!-- todo-tui:rules v1 -->\nMine\n', 'markers as one pair'],
])('setup %s refuses a bad %s and touches nothing: %s', async (client, name, text, cause) => {
  const box = new Machine().write({ [name]: text });
  const before = box.tree();
  const { code, err } = await box.todo(`setup ${client}`);
  expect([code, box.tree()]).toEqual([1, before]);
  expect(err).toContain(name);
  expect(err).toContain(cause);
});

test('a settings file behind two links keeps the links and its mode', async () => {
  const box = new Machine().write({ 'dotfiles/real.json': '{"a": 1}\n' });
  box.link('dotfiles/middle.json', 'dotfiles/real.json').link(CLAUDE, 'dotfiles/middle.json');
  fs.chmodSync(box.file('dotfiles/real.json'), 0o600);
  const before = box.tree();
  await box.ok('setup claude');
  expect(box.tree()).toMatchObject({ ...before, 'dotfiles/real.json': expect.stringMatching(/^100600 .*hook claude/) });
  await box.ok('setup claude --remove');
  expect(box.tree()).toEqual(before);
});

test("a new installation takes the old one's place, ahead of hooks that were added since", async () => {
  const box = new Machine();
  await box.ok('setup codex');
  const { hooks } = box.settings('.codex/hooks.json');
  hooks.Stop.push(group('later'));
  hooks.Interrupt[0].hooks.push(...group('beside').hooks);
  box.write({ '.codex/hooks.json': JSON.stringify({ hooks }) });
  Object.assign(box.installed, { programs: '/new' });
  expect(await box.ok('setup codex')).toContain('trust');
  expect(box.settings('.codex/hooks.json').hooks.Stop.map((each) => each.hooks[0].command)).toEqual([
    expect.stringContaining("'/new/todo.cjs'"),
    'later',
  ]);
  await box.ok('setup codex --remove');
  expect(box.settings('.codex/hooks.json').hooks).toEqual({ Stop: [group('later')], Interrupt: [group('beside')] });
});

test('each client allows the same commands, and Codex is told to ask about a credit', async () => {
  const box = new Machine();
  await box.ok('setup claude', 'setup codex', 'setup gemini');
  expect(ALLOWED_COMMANDS.join().replaceAll('todo ', '').replaceAll('task ', '')).toBe(
    'add,current,ls,next,show,find,bind,unbind,pause,resume,close,ledger,edit,item,gap ls,report,guide,brief',
  );
  const codex = (decision: string) =>
    [...box.read('.codex/rules/todo-tui.rules').matchAll(new RegExp(`(\\[.*\\]), decision = "${decision}"`, 'g'))].map(
      ([, words]) => JSON.parse(words).join(' '),
    );
  expect(box.settings(CLAUDE).permissions.allow).toEqual(ALLOWED_COMMANDS.map((each) => `Bash(${each} *)`));
  expect(parse(box.read('.gemini/policies/todo-tui.toml')).rule[0].commandPrefix).toEqual(ALLOWED_COMMANDS);
  expect(codex('allow')).toEqual(ALLOWED_COMMANDS);
  expect(codex('prompt')).toContain('todo gap credit');
});

test('sandbox access follows the store, and is removed whatever TODO_HOME is then', async () => {
  const box = new Machine();
  await box.ok('setup claude', 'setup codex');
  box.env.TODO_HOME = `${box.home}/moved`;
  await box.ok('setup claude', 'setup codex');
  expect(box.settings(CLAUDE).sandbox.filesystem.allowWrite).toEqual([`${box.home}/moved`]);
  expect(parse(box.read('.codex/config.toml')).sandbox_workspace_write.writable_roots).toEqual([`${box.home}/moved`]);
  box.env.TODO_HOME = undefined;
  await box.ok('setup claude --remove', 'setup codex --remove');
  expect(box.tree()).toEqual({});
});

test("the clients' own variables say where their settings are", async () => {
  const box = new Machine();
  Object.assign(box.env, { CLAUDE_CONFIG_DIR: '~/a', CODEX_HOME: `${box.home}/b`, GEMINI_CLI_HOME: `${box.home}/c` });
  await box.ok('setup claude', 'setup codex', 'setup gemini');
  expect(Object.keys(box.tree()).filter((name) => name.endsWith('.json'))).toEqual([
    'a/settings.json',
    'b/hooks.json',
    'c/.gemini/settings.json',
  ]);
});

test("a project's settings go to its root and name no path of this machine", async () => {
  const box = new Machine();
  Object.assign(box.installed, { cwd: `${box.project}/src` });
  await box.ok(...CLIENTS.map((client) => `setup ${client} --project`));
  expect(Object.keys(box.tree()).filter((name) => !name.startsWith('project/'))).toEqual([]);
  expect(Object.values(box.tree()).filter((text) => text.includes(box.home) || text.includes('todo.cjs'))).toEqual([]);
  expect(box.settings(`project/${CLAUDE}`).hooks.Stop[0].hooks[0].command).toBe(commandFor('hook claude'));
});

test("--project is refused where it would rewrite the person's own settings", async () => {
  const box = new Machine();
  Object.assign(box.installed, { cwd: box.home });
  expect(await box.todo('setup claude --project')).toMatchObject({ code: 1, err: expect.stringContaining('your own') });
});

test("a project's AGENTS.md is never shadowed, and keeps the rules until its last client goes", async () => {
  const box = new Machine().write({ 'project/AGENTS.md': '# Ours\r\n' });
  await box.ok('setup claude --project', 'setup codex --project', 'setup codex --project --remove');
  expect(box.tree()).not.toHaveProperty(['project/CLAUDE.md']);
  expect(box.read('project/AGENTS.md')).toBe(`# Ours\n\n${blockText(RULES)}\n`.replaceAll('\n', '\r\n'));
  await box.ok('setup claude --project --remove');
  expect(box.read('project/AGENTS.md')).toBe('# Ours\r\n');
});

test('rules of another version are replaced where they stand', async () => {
  const old = 'Above\n\n<!-- todo-tui:rules v0 -->\nOld\n<!-- /todo-tui:rules -->\n\nBelow\n';
  const box = new Machine().write({ '.claude/CLAUDE.md': old });
  await box.ok('setup claude');
  expect(box.read('.claude/CLAUDE.md')).toBe(`Above\n\n${blockText(RULES)}\n\nBelow\n`);
  await box.ok('setup claude --remove');
  expect(box.read('.claude/CLAUDE.md')).toBe('Above\n\nBelow\n');
});

test("a handoff skill of the person's own is neither overwritten, hidden nor removed", async () => {
  const box = new Machine().write({ '.codex/skills/handoff/SKILL.md': 'Mine' });
  const before = box.tree();
  expect(await box.ok('setup codex')).toContain('Left out the handoff command');
  expect(Object.keys(box.tree()).filter((name) => name.includes('handoff'))).toEqual(Object.keys(before));
  await box.ok('setup codex --remove');
  expect(box.tree()).toEqual(before);
});

test.each([0, 2])("a dry run shows our lines and none of the person's, at an indent of %i", async (indent) => {
  const box = new Machine().write({ [CLAUDE]: JSON.stringify({ apiKey: 'hunter2' }, null, indent) });
  const shown = await box.ok('setup claude --dry-run');
  expect(shown).toContain(
    'Would change ~/.claude/settings.json: hooks, status line, allow rules, deny rules, sandbox access',
  );
  expect([count(shown, 'Bash(todo report *)'), count(shown, 'hunter2')]).toEqual([1, 0]);
});

test.each(['setup', 'setup vim', 'setup shell --kit', 'setup claude --kit --project'])(
  '%s is wrong usage',
  async (line) => {
    expect((await new Machine().todo(line)).code).toBe(2);
  },
);
