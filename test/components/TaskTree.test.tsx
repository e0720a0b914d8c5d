import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { type TaskRow, TaskTree } from '../../components/tasks/TaskTree.tsx';
import { draw } from '../support/drawing.tsx';

const row = (title: string, more: Partial<TaskRow> = {}): TaskRow => ({
  id: 1,
  depth: 0,
  title,
  type: '',
  state: 'idle',
  isFolder: false,
  isFolded: false,
  isLive: false,
  seconds: 1800,
  dates: 'Dec 25',
  progress: '',
  alert: [],
  isSelected: false,
  ...more,
});

const ROWS = [
  row('acme', { isFolder: true, state: 'folder', seconds: 112_800, dates: 'Dec 1–25' }),
  row('Fix OAuth refresh', {
    depth: 1,
    state: 'running',
    type: 'bug',
    progress: '2/5',
    seconds: 6120,
    isSelected: true,
  }),
  row('Limits', { depth: 1, state: 'silent', type: 'feature', alert: ['silent 3h 30m', 'silent'] }),
  row('web', { depth: 1, isFolder: true, isFolded: true, state: 'folder', seconds: 77_700, dates: 'Dec 1–9' }),
  row('Checkout', { state: 'paused' }),
];

const tree = (width: number, rows = ROWS) => (
  <TaskTree rows={rows.map((each, id) => ({ ...each, id }))} width={width} height={rows.length} />
);

test("at 40 columns titles, totals and the folders' dates are all there", () => {
  expect(draw(tree(40))).toEqual([
    '  ▾ acme               Dec 1–25 31h 20m',
    '❯   ● Fix OAuth refresh     2/5  1h 42m',
    '    ! Limits  silent 3h 30m         30m',
    '    ▸ web               Dec 1–9 21h 35m',
    '  ‖ Checkout                        30m',
  ]);
});

test('at 120 columns every row has its type, items and dates in columns', () => {
  expect(draw(tree(120)).map((line) => [line.slice(0, 86).trimEnd(), line.slice(86)])).toEqual([
    ['  ▾ acme', '                Dec 1–25  31h 20m'],
    ['❯   ● Fix OAuth refresh', '  bug      2/5    Dec 25   1h 42m'],
    ['    ! Limits  silent 3h 30m', '  feature         Dec 25      30m'],
    ['    ▸ web', '                 Dec 1–9  21h 35m'],
    ['  ‖ Checkout', '                  Dec 25      30m'],
  ]);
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
  expect(draw(tree(40, [row(title)]))).toEqual([`  ○ ${shown}${' '.repeat(32 - stringWidth(shown))}30m`]);
});

test('in ASCII the states are still told apart, and no column moves', () => {
  expect(draw(tree(40), { ascii: true })).toEqual([
    '  v acme               Dec 1-25 31h 20m',
    '>   * Fix OAuth refresh     2/5  1h 42m',
    '    ! Limits  silent 3h 30m         30m',
    '    > web               Dec 1-9 21h 35m',
    '  = Checkout                        30m',
  ]);
});
