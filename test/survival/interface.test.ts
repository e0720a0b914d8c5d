import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { bindingFor } from '../../src/dashboard/keymap.ts';
import { VIEWS } from '../../src/dashboard/views/index.ts';
import { GAP_KEYS } from '../../src/features/time/gaps/keys.ts';
import { DIST, finished } from '../support/built.ts';
import { openFormat1 } from '../support/format-1.ts';
import { Machine } from '../support/machine.ts';
import { argsOf, Sandbox } from '../support/sandbox.ts';

// Each line of a file in fixtures/promised is "subject => words". Whatever is offered beyond those words passes, and
// a word that is gone fails. To promise something new, add it there. Never take a word out.

const promised = (name) =>
  fs
    .readFileSync(path.resolve(import.meta.dirname, `../fixtures/promised/${name}.txt`), 'utf8')
    .trim()
    .split('\n')
    .map((line) => [line.split(' =>')[0], line.split(' =>')[1].split(' ').filter(Boolean)]);

const missing = (words, offered) => words.filter((word) => !offered.includes(word));

const PROGRAMS = { 'todo-run': 'todo-run.cjs', 'todo-sync': 'todo-sync.cjs', 'todo-tui': 'todo-tui.mjs' };

function run(box, line) {
  const [, now, program, rest] = /^(?:TODO_NOW=(\S+) )?(\S+) ?(.*)$/.exec(line);
  if (now) box.at(now);
  if (program === 'todo') return box.todo(rest);
  return finished(
    spawn(process.execPath, [path.join(DIST, PROGRAMS[program]), ...argsOf(rest)], { cwd: box.home, env: box.env }),
  );
}

/** The flags, subcommands and aliases in the left column of a help text. */
const namesIn = (help) =>
  (help.split('\nExample')[0].match(/^(Usage: .*| {2}\S+( \S+)*)/gm) ?? []).flatMap((left) => left.split(/[\s,|[\]]+/));

test.each(promised('commands'))('%s keeps its subcommands and flags', async (command, words) => {
  const { code, out } = await run(new Sandbox(), `${command} --help`);
  expect(code).toBe(0);
  expect(missing([command.split(' ').at(-1), ...words], namesIn(out))).toEqual([]);
});

test.each(promised('keys'))('the %s view keeps its keys', (view, keys) => {
  const isBound = (key) =>
    view === 'gap'
      ? Object.values(GAP_KEYS).some((each) => each.key === key)
      : bindingFor({ view: VIEWS.find(({ name }) => name === view), views: VIEWS }, key);
  expect(keys.filter((key) => !isBound(key))).toEqual([]);
});

/** Such as "items[].id:string". A null says nothing of its field's type. */
function fieldsOf(value, at = '') {
  if (Array.isArray(value)) return [at, ...value.flatMap((each) => fieldsOf(each, `${at}[]`))];
  if (typeof value !== 'object') return [at, `${at}:${typeof value}`];
  return [at, ...Object.entries(value ?? {}).flatMap(([key, each]) => fieldsOf(each, at ? `${at}.${key}` : key))];
}

/** Runs commands, joined by " ; ", on the store of format 1, and returns how the last one ended. */
async function outcomeOf(lines) {
  const box = openFormat1(new Machine().withTodoOnPath());
  box.write({
    'project/hours.csv': 'task,start,end,rate\nNew,2026-06-01 09:00,10:00,90\n',
    'project/notes.md': 'Tokens expire.',
    'project/CLAUDE.md': 'Be brief.',
    '.config/todo/plugins/idle': '',
  });
  fs.chmodSync(box.file('.config/todo/plugins/idle'), lines.startsWith('todo-sync') ? 0o700 : 0o600);
  const commands = lines.split(' ; ');
  for (const line of commands.slice(0, -1)) expect((await run(box, line)).err).toBe('');
  return run(box, commands.at(-1));
}

test.each(promised('json'))('%s keeps its JSON fields', async (lines, fields) => {
  const { out } = await outcomeOf(`${lines} --json`);
  expect(missing(fields, fieldsOf(JSON.parse(out)))).toEqual([]);
});

test.each(promised('exits'))('%s keeps its exit code', async (lines, [code, error]) => {
  const ran = await outcomeOf(lines);
  expect([ran.code, error && JSON.parse(ran.out).error.code]).toEqual([Number(code), error]);
});
