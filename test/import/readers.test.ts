import { expect, onTestFinished, test } from 'vitest';
import { READERS } from '../../src/features/import/readers/index.ts';
import type { Reader } from '../../src/features/import/readers/reader.ts';
import { contents, importText } from '../support/importing.ts';
import { Sandbox } from '../support/sandbox.ts';

const lines: Reader = {
  name: 'lines',
  options: [{ flags: '--folder <title>', help: 'where the tasks go', completions: ['Inbox'] }],
  examples: ['todo import lines list.txt'],
  read: ({ open, options: { folder = 'Lines' } }) =>
    open()
      .text.split('\n')
      .map((title) => ({
        origin: `lines ${title}`,
        path: [folder, title],
        fields: {},
        tags: new Set(),
        notes: new Set(),
        records: [],
      })),
};

test('a reader that is added to the list has its help, completion and options, and doubles nothing', async () => {
  const list = READERS as Reader[];
  list.push(lines);
  onTestFinished(() => void list.pop());
  const box = new Sandbox();
  expect(await box.ok('import --help')).toMatch(/--folder <title> +lines: where.*todo import lines list.txt/s);
  expect(await box.ok('__complete -- import li')).toBe('lines\t');
  expect(await box.ok('__complete -- import lines --folder I')).toBe('Inbox\t');

  expect(await importText(box, 'lines', 'One', '--folder Inbox')).toMatchObject({ tasks: 2 });
  expect(await importText(box, 'lines', 'One\nTwo', '--folder Inbox')).toMatchObject({ tasks: 1 });
  expect(await contents(box)).toEqual(['Inbox', 'Inbox / One', 'Inbox / Two']);
  expect((await importText(box, 'lines', 'One', '--person me')).error.message).toBe('--person goes with csv, xlsx.');
  expect((await importText(box, 'csv', 'One', '--folder Inbox')).error.message).toBe('--folder goes with lines.');
});
