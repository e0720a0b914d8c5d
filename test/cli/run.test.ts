import { describe, expect, test } from 'vitest';
import { argsOf, Sandbox } from '../support/sandbox.ts';

/** Task 1 is bound and has i1 and g1; folder 2 holds task 3; task 4 is closed. */
async function furnished(text = 'Text') {
  const box = new Sandbox();
  await box.ok(['task', 'add', text, '--bind'], ['item', 'add', text], ['task', 'add', text]);
  await box.ok(['task', 'add', text, '--parent', '2'], 'task add Done', 'task close 4');
  await box.at('10:00').ok('beat');
  return box;
}

describe('bad input gets its cause, a remedy and an exit code, and writes nothing', () => {
  test.each([
    ['task show 99', 1, 'not-found', 'There is no task 99.'],
    ['task add New --parent 99', 1, 'not-found', 'There is no task 99.'],
    ['item done i99', 1, 'not-found', 'There is no item i99.'],
    ['gap credit g99', 1, 'not-found', 'There is no open gap g99.'],
    ['task bind 2', 1, 'folder', '2 "Text" is a folder'],
    ['gap credit g1 --to 2', 1, 'folder', '2 "Text" is a folder'],
    ['task rm 2', 1, 'folder', 'still holds tasks'],
    ['task close 2', 1, 'open-tasks', 'still holds open tasks'],
    ['task bind 4', 1, 'closed', '4 "Done" is closed.'],
    ['item add New --task 4', 1, 'closed', '4 "Done" is closed.'],
    ['task mv 2 --parent 3', 1, 'loop', 'cannot go inside itself'],
    ['gap credit g1 41m', 1, 'more-than-gap', 'lasts 40 minutes'],
    ['config set window 10s', 1, 'bad-window', 'between 1 minute and 24 hours'],
    ['restore nonesuch', 1, 'no-backup', 'There is no backup or file "nonesuch".'],
    ['task bind login', 2, 'bad-id', '"login" is not a task id.'],
    ['task add " "', 2, 'empty', 'The title is empty.'],
    ['task add \x07\u200b', 2, 'empty', 'The title is empty.'],
    ['item add Good ""', 2, 'empty', 'The item is empty.'],
    ['beat --session ""', 2, 'empty', 'The session is empty.'],
    ['task add New --type "two words"', 2, 'bad-type', 'A type is one word'],
    [`task add New --type ${'x'.repeat(41)}`, 2, 'too-long', 'the limit is 40'],
    ['task pause --credit 5', 2, 'bad-credit', '"5" is not an amount'],
    ['task pause --credit -5m', 2, 'bad-credit', '"-5m" is not an amount'],
    ['gap credit g1 until:teatime', 2, 'bad-time', '"teatime" is not a date and time'],
    ['gap credit g1 "until:2026-02-30 10:00"', 2, 'bad-time', 'is not a date and time that exists'],
    ['config set window -5m', 2, 'bad-duration', '"-5m" is not a duration.'],
    ['config set week-start someday', 2, 'bad-weekday', 'is not a day of the week'],
    ['config get constructor', 2, 'bad-setting', 'There is no setting "constructor".'],
    ['task add Fix login', 2, 'usage', 'Too many arguments'],
    ['task add', 2, 'usage', 'Missing required argument'],
    ['task mv 1', 2, 'usage', '--parent'],
    ['item block i1', 2, 'usage', '--reason'],
    ['task edit 1', 2, 'usage', 'There is nothing to change.'],
    ['task pause 1 --all', 2, 'usage', 'an id or --all'],
  ])('%j', async (line, exitCode, code, cause) => {
    const box = await furnished();
    const before = box.files();
    const plain = await box.todo(line);
    expect(plain).toEqual({ code: exitCode, out: '', err: expect.stringMatching(/^.+\n.+\n$/) });
    const [message, hint] = plain.err.split('\n');
    expect(message).toContain(cause);
    const asJson = await box.todo(`${line} --json`);
    expect([asJson.code, JSON.parse(asJson.out)]).toEqual([exitCode, { error: { code, message, hint } }]);
    expect(box.files()).toEqual(before);
  });
});

test.each([
  ['tsak ls', 'task'],
  ['task curent', 'current'],
  ['task add New --bnid', '--bind'],
])('the typo in "%s" gets a suggestion', async (line, meant) => {
  expect(await new Sandbox().todo(line)).toMatchObject({
    code: 2,
    err: expect.stringContaining(`Did you mean ${meant}?`),
  });
});

test.each([
  ['', 'Tasks and time:\n  task '],
  ['task', 'Commands:\n  add '],
  ['item', 'Commands:\n  add '],
])('"todo %s" alone lists the commands and is wrong usage', async (line, list) => {
  expect(await new Sandbox().todo(line)).toEqual({ code: 2, out: '', err: expect.stringContaining(list) });
});

test.each(['', 'task', 'task add', 'task pause', 'item', 'gap', 'config', 'restore'])(
  '"todo %s --help" has examples',
  async (line) => {
    expect(await new Sandbox().ok(`${line} --help`)).toContain(`Examples:\n  todo ${line}`);
  },
);

test.each(['task', 'task edit', 'task mv', 'task pause', 'task close', 'item', 'gap', 'config', 'restore'])(
  'every example of "todo %s" is right usage',
  async (line) => {
    const box = await furnished();
    const examples = (await box.ok(`${line} --help`)).split('Examples:\n')[1].split('\n');
    for (const example of examples) expect((await box.todo(argsOf(example).slice(1))).code, example).not.toBe(2);
  },
);

test.each([
  '--json --session a task add One --bind',
  'task --session=a add --json One --bind',
  'task add One --bind --session a --json',
])('--json and --session go anywhere: %s', async (line) => {
  const box = new Sandbox();
  expect(JSON.parse(await box.ok(line)).id).toBe(1);
  expect(box.head().sessions).toMatchObject([{ id: 'a', task: 1 }]);
});

test.each([
  ['task edit 3 --nonsense x', 'The nearest option is --note.'],
  ['task edit 3 --tilte=a-long-title', 'The nearest option is --title.'],
  ['task add New -p 1', 'The nearest option is --parent.'],
  ['task add "--dry run fails"', 'Text that starts with a dash goes after --.'],
])('the unknown option in "%s" is answered with "%s"', async (line, hint) => {
  expect(await new Sandbox().todo(line)).toMatchObject({ code: 2, err: expect.stringContaining(`\n${hint} See:`) });
});

test('after -- an option is only text', async () => {
  expect(await new Sandbox().ok('task add -- --json')).toBe('Added 1 "--json".');
});

test("no control character in anyone's text is ever printed", async () => {
  const text = 'a\x1b[31m\x1b]0;title\x07\x9b2J\x7f\r\n\t\u202eb';
  const box = await furnished(text);
  const lines = [
    ['task', 'edit', '--note', text, '--link', text, '--type', 'a\x1b[31m'],
    ['item', 'block', 'i1', '--reason', text],
    ['task', 'find', text],
    ['task', 'show', text],
    ['beat', '--session', text],
    ['task', text],
    ['task', 'ls', `--${text}`],
    ...['task ls', 'task current', 'task show', 'task show 2', 'item ls', 'gap ls', 'task bind 2', 'undo'].map(argsOf),
  ];
  for (const line of lines.flatMap((args) => [args, [...args, '--json']])) {
    const { out, err } = await box.todo(line);
    expect(out + err).toMatch(/^([^\p{Cc}\u202e]+\n)+$/u);
  }
  expect((await box.json('task show')).title).toBe(text);
});
