import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { span } from '../../components/ui/Line.tsx';
import { MARKS } from '../../components/ui/marks.tsx';
import { RowList, restOfName, type ThingRow } from '../../components/ui/rows.tsx';
import { draw } from '../support/drawing.tsx';

const row = (title: string, more: Partial<ThingRow> = {}): ThingRow => ({
  mark: MARKS.open,
  name: span(title),
  figures: [span('30m')],
  ...more,
});

const ROWS = [
  row('acme', { mark: MARKS.folder, figures: [span('Dec 1–25'), span('31h 20m')] }),
  row('Fix OAuth refresh', { depth: 1, mark: MARKS.going, badges: [MARKS.high], figures: [span('1h 42m')] }),
  row('Limit the rate for each of the clients', { depth: 1, badges: [MARKS.gap] }),
  row('web', { depth: 1, mark: MARKS.folded, figures: [span('Dec 1–9'), span('21h 35m')] }),
  row('Checkout', { mark: MARKS.paused }),
];

const list = (width: number, rows = ROWS) => (
  <RowList
    keys={rows.map((_, id) => `${id}`)}
    selected="1"
    rowAt={(id) => rows[id]}
    width={width}
    height={rows.length}
  />
);

test('at 40 columns marks, badges and figures are whole, and only a name is cut', () => {
  expect(draw(list(40))).toEqual([
    ' ▾ acme                Dec 1–25 31h 20m',
    '❯  ● Fix OAuth refresh !         1h 42m',
    '   ○ Limit the rate for each of… ░  30m',
    '   ▸ web                Dec 1–9 21h 35m',
    ' ‖ Checkout                         30m',
  ]);
});

test('a figure goes when it would leave too little of the name', () => {
  expect(draw(list(22))[0]).toBe(' ▾ acme       31h 20m');
});

test('a name takes the room of the empty columns beside it', () => {
  const figures = [span(' '.repeat(12)), span('     ~2h'), span('  30m')];
  expect(draw(list(40, [row('Limit the rate by client', { figures })]))).toEqual([
    ' ○ Limit the rate by client   ~2h   30m',
  ]);
});

test.each([
  ['Login', ''],
  ['Limit the rate for each of the clients', 'Limit the rate for each of the clients'],
  ['Rewrite the checkout flow for returning customers', '…returning customers'],
  ['日本語'.repeat(7), '…日本語日本語'],
])('the rest of the name "%s" is "%s"', (title, rest) => {
  expect(restOfName(row(title), 40)).toBe(rest);
});

test.each([
  ['日本語', '日本語'],
  ['日本語'.repeat(9), '日本語日本語日本語日本語日本語…'],
  ['क्षि'.repeat(20), `${'क्षि'.repeat(15)}…`],
  ['ｶﾞ'.repeat(20), `${'ｶﾞ'.repeat(15)}…`],
  ['👩‍💻'.repeat(20), `${'👩‍💻'.repeat(15)}…`],
  [`a${'ः'.repeat(60)} b`, '? b'],
  ['⚠️ hot', '⚠️ hot'],
  ['👩‍💻 pair', '👩‍💻 pair'],
  ['cafe\u0301', 'cafe\u0301'],
  ['\u200bzero\u200b', 'zero'],
  ['one\ntwo\tthree', 'one two three'],
  ['\x1b[31mred\x1b[0m', 'red'],
  ['\x1b]0;owned\x07title', 'title'],
  ['\u202ereversed', 'reversed'],
])('the title %j takes one row as %j, and its total stays in its column', (title, shown) => {
  expect(draw(list(39, [row(title)]))).toEqual([` ○ ${shown}${' '.repeat(32 - stringWidth(shown))}30m`]);
});

test('in ASCII the marks are still told apart, and no column moves', () => {
  expect(draw(list(40), { ascii: true })).toEqual([
    ' v acme                Dec 1-25 31h 20m',
    '>  * Fix OAuth refresh !         1h 42m',
    '   o Limit the rate for each of~ ?  30m',
    '   > web                Dec 1-9 21h 35m',
    ' = Checkout                         30m',
  ]);
});
