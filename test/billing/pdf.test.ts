import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { refusalIn, twoClients, worked } from '../support/billing.ts';
import { DIST } from '../support/built.ts';

const FONTS = path.resolve(DIST, '../node_modules/dejavu-fonts-ttf/ttf');

const withReader = test.skipIf(spawnSync('pdftotext', ['-v']).error);

/** Each page's text. */
const pagesOf = (box, name) =>
  execFileSync('pdftotext', ['-layout', path.join(box.home, name), '-'], { encoding: 'utf8' })
    .split('\f')
    .slice(0, -1);

withReader('the invoice comes first and its timesheet after, with every text as it was typed', async () => {
  const box = await twoClients();
  const title = String.raw`Zażółć (gęślą) \n <b>Ωμέγα</b> Привет €`;
  await box.ok(
    ['task', 'edit', '2', '--title', `${title}\x1b[31m`],
    ['terms', 'set', '1', '--address', 'Acme GmbH\nBerlin', '--note', 'Pay in 14 days'],
  );
  await box.ok(
    'config set sender Studio',
    'invoice issue --task 1',
    'task edit 2 --title Renamed',
    'invoice pdf 2026-001 a.pdf',
  );
  const [invoice, sheet, ...more] = pagesOf(box, 'a.pdf');
  for (const text of [
    '2026-001',
    '2026-07-01',
    'Acme GmbH',
    'Studio',
    title,
    '233.00 EUR',
    'Tax 19%',
    '277.27 EUR',
    'Pay in 14 days',
  ])
    expect(invoice).toContain(text);
  expect(sheet).toMatch(/2026-06-10 +09:00-11:00 +Zażółć.* 2\.00/);
  expect([more, invoice + sheet]).toEqual([[], expect.not.stringMatching(/globex|Export|31m/)]);
});

withReader('long titles and many rows run over pages, and lose no word', async () => {
  const box = await twoClients();
  const words = Array.from({ length: 1500 }, (_, index) => `w${index}`);
  for (let day = 11; day <= 30; day++)
    await box.ok(
      `task add "Task${day} ${'long '.repeat(80)}End${day}" --parent 1`,
      worked(day - 5, `06-${day} 09:00`, '10:00'),
    );
  for (let day = 0; day < 5; day++)
    await box.ok([
      'time',
      'note',
      `${day + 6}`,
      words.slice(day * 300, day * 300 + 300).join(' '),
      '--date',
      `2026-06-1${day + 1}`,
    ]);
  await box.ok('invoice issue --task 1', 'invoice pdf 2026-001 a.pdf');
  const pages = pagesOf(box, 'a.pdf');
  expect(pages.length).toBeGreaterThan(5);
  expect(pages.filter((page, index) => !page.includes(`page ${index + 1} of ${pages.length}`))).toEqual([]);
  expect(pages.join().match(/\bw\d+/g)).toEqual(words);
  expect(pages.join().match(/End\d\d/g)).toHaveLength(40);
});

withReader('a character that the font lacks is refused by name, and another font can be given', async () => {
  const box = await twoClients();
  await box.ok('task edit 2 --title "Fix ⌨ 日"');
  expect(await refusalIn(box, 'timesheet --task 1 --pdf a.pdf')).toMatchObject({
    code: 'missing-character',
    message: expect.stringContaining('cannot have 日 (U+65E5)'),
  });
  expect(fs.existsSync(path.join(box.home, 'a.pdf'))).toBe(false);
  await box.ok('task edit 2 --title "Fix ⌓"');
  expect((await refusalIn(box, 'timesheet --task 1 --pdf a.pdf')).code).toBe('missing-character');
  await box.ok(['timesheet', '--task', '1', '--pdf', 'a.pdf', '--font', path.join(FONTS, 'DejaVuSansMono.ttf')]);
  expect(pagesOf(box, 'a.pdf')[0]).toContain('Fix ⌓');
  expect((await refusalIn(box, 'timesheet --task 1 --pdf b.pdf --font a.pdf')).code).toBe('bad-font');
});

withReader('a credit note names its invoice, and only a PDF is overwritten', async () => {
  const box = await twoClients();
  await box.ok(
    'invoice issue --task 1',
    'invoice pdf 2026-001 a.pdf',
    'invoice void 2026-001',
    'invoice pdf CN-1 a.pdf',
  );
  expect(pagesOf(box, 'a.pdf')).toEqual([expect.stringMatching(/Credit note.*CN-1.*Invoice 2026-001.*-277\.27 EUR/s)]);
  fs.writeFileSync(path.join(box.home, 'notes.txt'), 'Mine');
  for (const name of ['notes.txt', 'missing/a.pdf'])
    expect((await refusalIn(box, `invoice pdf CN-1 ${name}`)).code).toBe('cannot-write');
});

test('only its own bundle has the library', () => {
  const bundles = fs.readdirSync(DIST).filter((name) => name.endsWith('js'));
  expect(bundles.filter((name) => fs.readFileSync(path.join(DIST, name), 'latin1').includes('PDFKit'))).toEqual([
    'todo-pdf.cjs',
  ]);
});

withReader('only titles and your own notes reach the client, and the preview has every word', async () => {
  const box = await twoClients();
  await box.ok(
    '2026-06-10T18:00Z',
    'item add "Undo their mess" --task 2',
    'item done i1',
    worked(2, '06-10 14:00', '15:00'),
  );
  await box.ok(
    'task edit 2 --link https://example.com/secret --title "✅ Login 👍🏽 ©"',
    'time note 2 Drafted --session a',
  );
  await box.ok('time note 3 "Ranking 🚀"', 'terms set 1 --note "Reverse charge"', '2026-07-01T09:00Z');
  expect(await box.ok('invoice preview --task 1')).toMatch(
    /To: Acme\nFrom: Studio\nNote: Reverse charge\n2026-06-10 Search: Ranking/,
  );
  await box.ok(
    'invoice issue --task 1',
    'invoice pdf 2026-001 a.pdf',
    'invoice void 2026-001',
    'invoice pdf CN-1 b.pdf',
  );
  const sent = pagesOf(box, 'a.pdf').join() + (await box.ok('timesheet --task 1 --csv'));
  expect(sent).toMatch(/Login ©.*Ranking/s);
  expect(sent).not.toMatch(/mess|secret|Drafted|other.work|break/);
  expect(pagesOf(box, 'b.pdf')[0]).toContain('Reverse charge');
});

withReader(
  'text that cannot be printed is refused before the number, and a font that is given stays with the invoice',
  async () => {
    const box = await twoClients();
    for (const address of ['שלום עולם', '⌓']) {
      await box.ok(['terms', 'set', '1', '--address', address]);
      expect(await refusalIn(box, 'invoice issue --task 1 --force')).toMatchObject({
        code: 'not-ready',
        message: expect.stringContaining('cannot have'),
      });
    }
    await box.ok(
      ['invoice', 'issue', '--task', '1', '--font', path.join(FONTS, 'DejaVuSansMono.ttf')],
      'invoice pdf 2026-001 a.pdf',
    );
    expect(pagesOf(box, 'a.pdf')[0]).toContain('⌓');
  },
);
