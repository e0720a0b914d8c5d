import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { refusalIn, twoClients, worked } from '../support/billing.ts';
import { DIST } from '../support/built.ts';
import { Sandbox } from '../support/sandbox.ts';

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

withReader.each([
  [
    'de',
    'DE',
    '19',
    /Rechnung.*Fällig am +15\.07\.2026.*USt\. 19.% +234,27 EUR.*1\.467,27 EUR bis zum 15\.07\.2026.*Stundennachweis/s,
  ],
  ['fr', 'FR', 'reverse-charge', /Facture.*15\/07\/2026.*France.*1.233,00 EUR.*Autoliquidation.*Relevé des heures/s],
  ['es', 'ES', 'exempt', /Factura.*15\/07\/2026.*España.*1233,00 EUR.*exenta de IVA.*Registro de horas/s],
  ['en', 'US', 'outside', /Invoice.*Jul 15, 2026.*United States.*1,233\.00 EUR.*Outside the scope.*Timesheet/s],
])(
  'in %s, for %s with tax %s, it has the proper words, numbers and dates',
  async (language, country, tax, expected) => {
    const box = await twoClients();
    await box.ok(
      `terms set 1 --language ${language} --country ${country} --tax ${tax} --due-days 14`,
      'config set country DE',
    );
    await box.ok('config set iban DE02120300000000202051', 'charge add 1 Fee --amount 1000 --date 2026-06-01');
    await box.ok(
      'invoice issue --task 1',
      'terms set 1 --language none',
      'config set iban none',
      'invoice pdf 2026-001 a.pdf',
    );
    const text = pagesOf(box, 'a.pdf').join();
    expect(text).toMatch(expected);
    expect(text).toContain('IBAN DE02 1203 0000 0000 2020 51');
    expect(text).not.toMatch(/\b0\s?%|undefined|[{}]/);
  },
);

withReader('the paper can be letter, and the timesheet is left out on request or when there are no hours', async () => {
  const box = await twoClients();
  await box.ok('terms set 1 --paper letter --timesheet off', 'invoice issue --task 1', 'invoice pdf 2026-001 a.pdf');
  await box.ok('charge add 4 Fee --amount 5', 'invoice issue today --task 4', 'invoice pdf 2026-002 b.pdf');
  const infoOf = (name) => execFileSync('pdfinfo', [path.join(box.home, name)], { encoding: 'utf8' });
  expect(infoOf('a.pdf')).toMatch(/Pages: +1\n.*\(letter\)/s);
  expect(infoOf('b.pdf')).toMatch(/Pages: +1\n.*\(A4\)/s);
});

withReader('invoices of format 2 print as they did, whatever has been set since', async () => {
  const box = new Sandbox();
  fs.cpSync(path.resolve(import.meta.dirname, '../fixtures/format-2/store'), box.store, { recursive: true });
  await box.ok(
    'config set country DE',
    'config set vat-id DE123456789',
    'terms set 1 --language de --country DE --due-days 14',
  );
  const texts: string[] = [];
  for (const number of ['2026-001', '2026-002', 'CN-1']) {
    await box.ok(`invoice pdf ${number} a.pdf`);
    texts.push(...pagesOf(box, 'a.pdf'));
  }
  const words = (text: string) => text.trim().split(/\s+/);
  expect(words(texts.join('\n'))).toEqual(
    words(fs.readFileSync(path.join(import.meta.dirname, 'format-2-printed.txt'), 'utf8')),
  );
});
