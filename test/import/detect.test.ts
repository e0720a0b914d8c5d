import fs from 'node:fs';
import { expect, test } from 'vitest';
import { routeOf } from '../../src/cli/route.ts';
import { importFile, sample } from '../support/importing.ts';
import { Sandbox } from '../support/sandbox.ts';

const later = () => new Sandbox().at('2026-12-26T12:00Z');
const piped = async (box, text) => JSON.parse((await box.todo('import - --json', {}, text)).out);

test.each([
  ['lists/TODO.md', 'markdown'],
  ['lists/work.org', 'org'],
  ['lists/issues.jsonl', 'beads'],
  ['lists/gh.json', 'github'],
  ['lists/jira.csv', 'csv'],
  ['kinds/foreign-total.md', 'csv'],
  ['kinds/frames', 'watson'],
  ['kinds/hours.xlsx', 'xlsx'],
  ['kinds/timew-notice.json', 'timewarrior'],
  ['task-export.json', 'taskwarrior'],
  ['task-export-lines.jsonl', 'taskwarrior'],
])('%s is known as %s by its name, and on stdin, where it doubles nothing', async (name, source) => {
  const box = later();
  expect((await box.json(['import', sample(name)])).source).toBe(source);
  expect(await piped(box, fs.readFileSync(sample(name)))).toMatchObject({ source, tasks: 0, totalSeconds: 0 });
});

test("another store's export is known, and so is a file with the name of a source", async () => {
  const box = later();
  expect((await piped(box, await later().ok('task add A', 'export'))).source).toBe('todo');
  expect((await box.todo('import todo')).err).toContain('The file is missing');
  expect((await importFile(box, 'TODO', '- [ ] B')).source).toBe('markdown');
  expect((await importFile(box, 'todo.txt', '- [ ] C')).source).toBe('markdown');
});

test.each([
  ['notes.txt', 'SECRET=1', /Pick from todotxt, markdown, .*xlsx/],
  ['data.json', '[{"SECRET":1}]', /Pick from todotxt/],
  ['image.png', '\x89PNG\0SECRET', /Pick from todotxt/],
  ['both', 'Task,Status\nSECRET,"\n- [ ] a"', /several ways.*Pick from markdown, csv\./],
  ['issues.json', '[{"number":1,"title":"SECRET', /not JSON, or is cut short/],
  ['issues.json', '[]', /its list is empty/],
  ['notes.md', '# Todo\nSECRET, and more', /no checkboxes/],
  ['hours.csv', 'Date,Hours\n', /no tasks and no time/],
  ['hours.csv', 'Date,Hours\n2026-06-15,0', /Left out: rows of no length/],
  ['tasks.json', '[{"uuid":"a","description":"SECRET","status":"deleted"}]', /Left out: deleted tasks/],
])('%s with %j brings nothing in, and says why', async (name, text, cause) => {
  const box = later();
  const { error } = await importFile(box, name, text);
  expect(`${error.message} ${error.hint}`).toMatch(cause);
  expect(error.message).not.toContain('SECRET');
  expect(box.files()).toEqual({});
});

test('an option of another reader is refused', async () => {
  expect((await importFile(later(), 'TODO.md', '- [ ] A', '--year 2026')).error.message).toBe(
    '--year goes with csv, xlsx.',
  );
});

test('only the bundle that runs import has the parsers', () => {
  expect(
    [
      ['import', 'a'],
      ['--json', '--', 'import', 'a'],
      ['help', 'import'],
    ].map((args) => routeOf(args).bundle),
  ).toEqual(['import', 'import', 'full']);
  const has = (bundle) =>
    ['sharedStrings', 'heading_open'].map(
      (word) => fs.readFileSync(`dist/todo-${bundle}.cjs`, 'utf8').split(word).length > 3,
    );
  expect([has('import'), has('full')]).toEqual([
    [true, true],
    [false, false],
  ]);
});
