import fs from 'node:fs';
import { expect, test } from 'vitest';
import { DIST } from '../../support/built.ts';
import { Conversation } from '../../support/client.ts';
import { Machine } from '../../support/machine.ts';

test('the installed hook works from an odd path with no node on PATH, then through PATH, and at last exits 0', async () => {
  const box = new Machine().link("it's here/node", process.execPath).link("it's here/$dist", DIST);
  Object.assign(box.installed, { node: `${box.home}/it's here/node`, programs: `${box.home}/it's here/$dist` });
  await box.ok('setup gemini', '--session s1 task add One --bind');
  const { command } = box.settings('.gemini/settings.json').hooks.BeforeAgent[0].hooks[0];
  const lastBeatAfter = async (time: string) => {
    expect(box.at(time).sh(command, new Conversation(box, 'gemini').payload('BeforeAgent'))).toMatchObject({
      code: 0,
      err: '',
    });
    return (await box.json('task show 1')).clock.lastBeat.slice(11, 16);
  };
  expect(await lastBeatAfter('09:01')).toBe('09:01');

  fs.rmSync(box.file("it's here/node"));
  expect(await lastBeatAfter('09:02')).toBe('09:01');
  box.link('bin/node', process.execPath);
  expect(await lastBeatAfter('09:03')).toBe('09:03');

  fs.unlinkSync(box.file("it's here/$dist"));
  expect(box.sh(command)).toEqual({ code: 0, out: '', err: '' });
  box.link('bin/todo', `${DIST}/todo.cjs`);
  expect(await lastBeatAfter('09:04')).toBe('09:04');
});

test('the installed status line shows the task of the session on its stdin', async () => {
  const box = new Machine();
  await box.ok('setup claude', '--session s1 task add "Fix login" --bind');
  const { command } = box.settings('.claude/settings.json').statusLine;
  expect(box.sh(command, '{"session_id": "s1"}').out).toContain('Fix login');
});

test.each(['/bin/sh', 'fish'])(
  "in %s, a project's hook runs our todo and never another program of that name",
  async (shell) => {
    const box = new Machine().link('bin/node', process.execPath);
    await box.ok('setup claude --project', '--session s1 task add One --bind');
    box.write({ hook: box.settings('project/.claude/settings.json').hooks.UserPromptSubmit[0].hooks[0].command });
    const run = (script: string) => {
      fs.writeFileSync(box.file('bin/todo'), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
      const line = `PATH="$PATH:/usr/bin:/bin" ${shell} ~/hook`;
      return box.at('09:05').sh(line, new Conversation(box, 'claude').payload('UserPromptSubmit'));
    };
    expect(run('echo A list of my own')).toEqual({ code: 0, out: '', err: '' });
    expect(run(`exec node '${DIST}/todo.cjs' "$@"`).out).toContain('bound to 1');
  },
);

test('an old hook command is a fault in doctor, and setup replaces it', async () => {
  const box = new Machine().withTodoOnPath();
  const hooks = [{ hooks: [{ type: 'command', command: 'todo hook claude 2>/dev/null || true', timeout: 5 }] }];
  const events = 'SessionStart UserPromptSubmit PostToolUse PermissionRequest Stop SessionEnd PostToolUseFailure';
  box.write({
    'project/.claude/settings.json': JSON.stringify({
      hooks: Object.fromEntries(events.split(' ').map((event) => [event, hooks])),
    }),
  });
  expect(await box.todo('doctor')).toMatchObject({
    code: 1,
    out: expect.stringMatching(/is out of date\.\s+Run: todo setup claude --project/),
  });
  expect(await box.ok('setup claude --project', 'doctor')).not.toContain('Setup would');
  expect(box.settings('project/.claude/settings.json').hooks.PostToolUse).toMatchObject([{ hooks: [{ async: true }] }]);
});
