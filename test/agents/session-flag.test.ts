import { expect, test } from 'vitest';
import { withSessionFlag } from '../../src/features/agents/clients/gemini/session-flag.ts';
import { Conversation } from '../support/client.ts';
import { Sandbox } from '../support/sandbox.ts';

test.each([
  ['todo task add "X" --bind', 'todo task add --session s1 "X" --bind'],
  ['todo report', 'todo report --session s1'],
  [
    'todo item add a && todo task current | head',
    'todo item add --session s1 a && todo task current --session s1 | head',
  ],
  ['cd x; /usr/bin/todo brief\ntodo gap ls', 'cd x; /usr/bin/todo brief --session s1\ntodo gap ls --session s1'],
  ['todo-run --item i1 -- make', 'todo-run --session s1 --item i1 -- make'],
  ['echo $(todo task current)', 'echo $(todo task current --session s1)'],
  ['todo item add "a; todo task ls"', 'todo item add --session s1 "a; todo task ls"'],
])('%j gets the session after its subcommand', (line, expected) => {
  expect(withSessionFlag(line, 's1')).toBe(expected);
});

test.each([
  'grep todo task.md',
  "echo 'a && todo task ls'",
  'cat <<EOF\ntodo task ls\nEOF',
  'ls # then; todo task ls',
  'todo-tui --once',
  'mytodo task ls',
  'todo task ls --session s1',
])('%j is left alone', (line) => {
  expect(withSessionFlag(line, 's1')).toBe(line);
});

test('an id that a shell would act on is never put into a command', () => {
  expect(withSessionFlag('todo brief', '$(reboot)')).toBe('todo brief');
});

test("the hook rewrites Gemini's call and keeps its other arguments", async () => {
  const agent = new Conversation(new Sandbox(), 'gemini');
  expect(await agent.send('BeforeTool', { tool_input: { command: 'todo task current', description: 'Look' } })).toEqual(
    {
      hookSpecificOutput: {
        hookEventName: 'BeforeTool',
        tool_input: { command: 'todo task current --session s1', description: 'Look' },
      },
    },
  );
  expect(await agent.send('BeforeTool', { tool_input: { command: 'ls' } })).toBe(undefined);
});
