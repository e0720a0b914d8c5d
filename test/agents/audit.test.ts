import { expect, test } from 'vitest';
import { CLIENT_NAMES } from '../support/client.ts';
import { Machine } from '../support/machine.ts';

async function auditOf(box: Machine, client: string) {
  const [audit] = JSON.parse((await box.ok(`audit ${client} --json`)).replaceAll(`${box.home}/`, ''));
  return { ...audit, costs: audit.entries.map(({ source, tokens }) => `${tokens} ${source}`) };
}

const skill = (fields: string) => `---\n${fields}\n---\n${'The body costs nothing. '.repeat(50)}`;

test('instructions, imports and descriptions are listed largest first, and nothing is written', async () => {
  const box = new Machine().write({
    '.claude/CLAUDE.md': 'See @~/notes.md but not `@~/code.md`, or me@~/code.md'.padEnd(400),
    'notes.md': '@.claude/CLAUDE.md'.padEnd(800),
    'code.md': 'Not imported',
    '.claude/rules/always.md': 'x'.repeat(200),
    '.claude/rules/scoped.md': skill('paths: ["*.ts"]'),
    '.claude/skills/ship/SKILL.md': skill('name: ship\ndescription: >\n  Ships the\n  release now'),
    'project/.claude/agents/ok.md': `\uFEFF${skill('description: Use when: asked')}`.replaceAll('\n', '\r\n'),
  });
  const before = box.tree();
  expect(await auditOf(box, 'claude')).toMatchObject({
    costs: [
      '200 notes.md',
      '100 .claude/CLAUDE.md',
      '50 .claude/rules/always.md',
      '7 .claude/skills/ship/SKILL.md',
      '5 project/.claude/agents/ok.md',
    ],
    totalTokens: 362,
    ourTokens: 0,
  });
  expect(box.tree()).toEqual(before);
});

test.each([
  ['claude', 'b'],
  ['codex', 'a'],
  ['gemini', 'ab'],
])('%s pays for the skills that are not hidden in its own way', async (client, paid) => {
  const box = new Machine().write({
    [`.${client}/skills/a/SKILL.md`]: skill('description: A\ndisable-model-invocation: true'),
    [`.${client}/skills/b/SKILL.md`]: skill('description: B'),
    [`.${client}/skills/b/agents/openai.yaml`]: 'policy:\n  allow_implicit_invocation: false\n',
  });
  const { entries } = await auditOf(box, client);
  expect(entries.flatMap(({ name, tokens }) => (tokens > 0 ? name : [])).join('')).toBe(paid);
});

test('it points out repeated text, and files that are never read', async () => {
  const rule = 'Always run the tests before you say that it is done.\n';
  const box = new Machine().write({
    '.claude/CLAUDE.md': `# Mine\n${rule}`,
    '.claude/AGENTS.md': 'Lost',
    'project/CLAUDE.md': `${rule}More`,
    'project/AGENTS.md': 'Shadowed',
  });
  const report = await box.ok('audit');
  expect(report).toContain('Duplicate: ~/.claude/CLAUDE.md and ~/project/CLAUDE.md share 13 tokens.');
  expect(report.match(/Ignored: \S+/g)).toEqual(['Ignored: ~/.claude/AGENTS.md:', 'Ignored: ~/project/AGENTS.md:']);
  box.write({ 'project/CLAUDE.md': '@AGENTS.md' });
  expect(await auditOf(box, 'claude')).toMatchObject({ duplicates: [], ignored: [{ source: '.claude/AGENTS.md' }] });
});

test("Codex's override and Gemini's file name setting decide what is read", async () => {
  const box = new Machine().write({
    'project/AGENTS.md': 'Usual',
    'project/AGENTS.override.md': 'Over',
    '.gemini/settings.json': '{"context": {"fileName": ["AGENTS.md"]}}',
  });
  expect((await auditOf(box, 'codex')).costs).toEqual(['1 project/AGENTS.override.md']);
  expect((await auditOf(box, 'gemini')).costs).toEqual(['2 project/AGENTS.md']);
});

test.each(CLIENT_NAMES)('with the longest brief, all that setup adds to %s is under 300 tokens', async (client) => {
  const box = new Machine();
  await box.ok(
    `setup ${client}`,
    ['task', 'add', 'Title '.repeat(30), '--bind'],
    ['item', 'add', ...Array(60).fill('An item')],
  );
  const { totalTokens, ourTokens } = await auditOf(box, client);
  expect(ourTokens).toBeGreaterThan(250);
  expect(totalTokens).toBeLessThan(300);
  await box.ok(`setup ${client} --kit`);
  expect((await auditOf(box, client)).ourTokens).toBe(ourTokens);
});

test('a status hub is listed, apart from our share', async () => {
  const box = new Machine();
  await box.ok('setup claude');
  const before = await auditOf(box, 'claude');
  await box.ok('hub init');
  const { entries, ourTokens, totalTokens } = await auditOf(box, 'claude');
  const hub = entries.find(({ kind }) => kind === 'status hub');
  expect([ourTokens, totalTokens]).toEqual([before.ourTokens, before.totalTokens + hub.tokens]);
});

test("other people's hooks, plugins and servers are sized from files or the last transcript, and never run", async () => {
  const box = new Machine();
  const hook = (command) => ({ hooks: [{ type: 'command', command }] });
  const sent = (attachment) => JSON.stringify({ type: 'attachment', attachment });
  box.write({
    '.claude/settings.json': JSON.stringify({
      enabledPlugins: { 'big@shop': true, 'off@shop': false },
      hooks: { SessionStart: [hook('cat ~/notes.md'), hook('greet')], UserPromptSubmit: [hook('touch ~/ran')] },
    }),
    '.claude/plugins/installed_plugins.json': JSON.stringify({
      plugins: { 'big@shop': [{ installPath: box.file('big') }], 'off@shop': [{ installPath: box.file('off') }] },
    }),
    'big/skills/plan/SKILL.md': skill('name: plan\ndescription: Plans the work ahead'),
    'off/skills/nap/SKILL.md': skill('name: nap\ndescription: Naps'),
    'notes.md': 'x'.repeat(800),
    'project/.mcp.json': JSON.stringify({ mcpServers: { docs: { command: 'serve' }, idle: { command: 'serve' } } }),
    [`.claude/projects/${box.project.replace(/[^a-z0-9]/gi, '-')}/a.jsonl`]: [
      sent({ type: 'hook_success', hookEvent: 'SessionStart', command: 'greet', content: 'y'.repeat(400) }),
      sent({ type: 'deferred_tools_delta', addedLines: ['mcp__docs__look_it_up_in_the_manual_now'] }),
    ].join('\n'),
  });
  const before = box.tree();
  const { entries, unsized } = await auditOf(box, 'claude');
  expect(entries.map(({ tokens, kind, name }) => `${tokens} ${kind} ${name}`)).toEqual([
    '200 start hook cat ~/notes.md',
    '100 start hook greet',
    '10 MCP server docs',
    '7 skill plan',
  ]);
  expect(unsized.map(({ name }) => name)).toEqual(['touch ~/ran', 'idle']);
  expect(box.tree()).toEqual(before);
});
