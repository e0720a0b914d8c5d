import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { DIST } from '../support/built.ts';
import { Sandbox } from '../support/sandbox.ts';
import { TerminalPane } from '../support/terminal-pane.ts';

const TITLE = 'Fix: $(echo login) `echo page`';

/** Folder 1 holds task 2, with i1, p1 and g1. Task 3 is closed. */
async function filled() {
  const box = new Sandbox();
  await box.ok('task add acme', ['task', 'add', TITLE, '--parent', '1', '--bind'], 'item add Step');
  await box.at('13:00').ok('beat', 'task add Old', 'task close 3');
  return box;
}

test.each([
  ['t', 'task time terms timesheet'],
  ['task re', 'resume revise reopen'],
  ['task show ', '1 2'],
  ['task bind ', '2'],
  ['task bind 2 ', ''],
  ['--session a --json task bind ', '2'],
  ['task reopen ', '3'],
  ['task add Title --parent ', '1 2'],
  ['task add Title --type re', 'research review'],
  ['task add Title --type=re', '--type=research --type=review'],
  ['task add Title --type = re', 'research review'],
  ['task pause --credit =', 'all none later'],
  ['task pause --credit=all ', '1 2'],
  ['task pause --credit = last : 5m ', '1 2'],
  ['--session = a task bind ', '2'],
  ['task pause --credit ', 'all none later'],
  ['task pause --credit all ', '1 2'],
  ['item done ', 'i1'],
  ['gap credit ', 'g1'],
  ['gap credit g1 --to ', '2'],
  ['time add ', '2'],
  ['time edit ', 'p1'],
  ['time edit p1 --to ', ''],
  ['time edit p1 --task ', '2'],
  ['report last', 'last-week last-month'],
  ['report --t', '--to --task'],
  [
    'config set ',
    'window week-start evening presence notify start-view sender country vat-id iban invoice-number price',
  ],
  ['config set week-start s', 'sunday saturday'],
  ['config set window ', ''],
  ['completion ', 'bash zsh fish'],
  ['_', ''],
])('"todo %s" is completed with "%s"', async (typed, expected) => {
  const lines = (await (await filled()).ok(['__complete', '--', ...typed.split(' ')])).split('\n');
  expect(lines.map((line) => line.split('\t')[0]).join(' ')).toBe(expected);
});

test('a title cannot add a line or a column to the answer', async () => {
  const box = new Sandbox();
  await box.ok(['task', 'add', 'a\tb\nc\x1b[31m']);
  expect(await box.ok(['__complete', '--', 'task', 'bind', ''])).toBe('1\ta b c');
});

test.each(['powershell', 'constructor'])('there is no script for %s', async (shell) => {
  expect(await new Sandbox().todo(`completion ${shell}`)).toMatchObject({ code: 2, out: '' });
});

describe('the script offers task ids from the built program', () => {
  async function inShell(shell, ...args) {
    const box = await filled();
    fs.symlinkSync(path.join(DIST, 'todo.cjs'), path.join(box.home, 'todo'));
    const env = { ...box.env, PATH: `${box.home}:${process.env.PATH}`, TERM: 'xterm' };
    return execFileSync(shell, args, { env, cwd: box.home, encoding: 'utf8', stdio: 'pipe', timeout: 60_000 });
  }
  const lacks = (shell) => spawnSync(shell, ['--version']).error !== undefined;

  test('in bash', async () => {
    const script = `eval "$(todo completion bash)"; complete -p todo
      COMP_WORDS=(todo task show ''); COMP_CWORD=3; _todo; echo "\${COMPREPLY[@]}"`;
    expect(await inShell('bash', '--norc', '-c', script)).toBe('complete -o default -F _todo todo\n1 2\n');
  });

  test('in bash 3.2, which keeps --type=b as one word', async () => {
    const script = `eval "$(todo completion bash)"; COMP_WORDS=(todo task add x --type=b); COMP_CWORD=4; _todo; echo $COMPREPLY`;
    expect(await inShell('bash', '--norc', '-c', script)).toBe('bug\n');
  });

  test('in zsh, with their titles as plain text', async ({ skip }) => {
    skip(lacks('zsh'), 'zsh is not installed');
    // Zsh completes only at a terminal, so it drives a second zsh in one. Keys are sent only once its line editor
    // has switched bracketed paste on: before that, the terminal itself would take them.
    const script = `zmodload zsh/zpty; zpty inner zsh -f -i
      zpty -w inner 'autoload compinit; compinit -u -D; source <(todo completion zsh); echo ready$((1+1))'
      zpty -r inner seen '*ready2*2004h*'
      zpty -w -n inner $'todo task show \\t\\C-uecho done$((1+1))\\n'
      zpty -r inner seen '*done2*'; zpty -d inner; print -r -- $seen`;
    expect(await inShell('zsh', '-f', '-c', script)).toContain(`2  -- ${TITLE}`);
  });

  test('in fish, with their titles as plain text', async ({ skip }) => {
    skip(lacks('fish'), 'fish is not installed');
    const script = 'todo completion fish | source; complete -C "todo task show "; complete -C "todo rep" | cut -f1';
    expect(await inShell('fish', '--no-config', '-c', script)).toBe(`1\tacme\n2\t${TITLE}\nreport\n`);
  });
});

test.for([
  ['bash --norc', 'eval "$(todo completion bash)"'],
  ['zsh -f', 'autoload compinit; compinit -u -D; source <(todo completion zsh)'],
  ['fish --no-config', 'todo completion fish | source'],
])('Tab completes --type=b in %s', async ([shell, load], { skip }) => {
  skip(spawnSync(shell.split(' ')[0], ['--version']).error !== undefined, 'it is not installed');
  const box = new Sandbox();
  const pane = await TerminalPane.open(box);
  pane.run(shell);
  pane.send(`${load}; printf 'load%s\\n' ed\r`);
  await pane.shows(/loaded/);
  pane.send('todo task add One --type=b\t\r');
  await pane.shows(/Added 1/);
  expect((await box.json('task show 1')).type).toBe('bug');
});
