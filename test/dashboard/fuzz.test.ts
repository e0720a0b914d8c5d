import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { fillDemo } from '../../src/features/demo/demo.ts';
import { HeadlessDashboard } from '../support/headless-dashboard.ts';
import { runs } from '../support/sampling.ts';
import { Sandbox } from '../support/sandbox.ts';

const KEYS = [
  ...'jkhlxaAemdifscgp/-PDuU:1234?[]tbvroywn=@HBSG*.'.split(''),
  ...'space tab shift-tab up down left right home end pageup pagedown backspace delete ctrl-u ctrl-w ctrl-n wheel-up'.split(
    ' ',
  ),
];
const TEXTS = [
  ...['45m', 'last:5m', '9:30', '11:00', 'now', 'yesterday 14:00', '2026-06-01', '0m', '999999h', 'a / b', 'type:bug'],
  ...['日本語'.repeat(20), '⚠️👩‍💻🇩🇪', 'e\u0301', '\u0301', 'x\u200d', '\u0600', 'क्षि', 'ｶﾞ', 'กำ', '\ud83d'],
  ...['one\ntwo\t', '\x1b[31mred', '\x1b]0;title\x07', '\0', ' ', 'long '.repeat(120)],
];
const COMMANDS = ['--session z beat', '--session z task bind 4', 'task rm 3', 'task pause --all --credit none', 'undo'];

type Move = readonly [string, (tui: HeadlessDashboard) => unknown];

const keys = (...names: string[]) => fc.constantFrom(...names).map((name): Move => [name, (tui) => tui.press(name)]);
const move = fc.oneof(
  { weight: 20, arbitrary: keys(...KEYS) },
  { weight: 8, arbitrary: keys('enter', 'enter', 'escape') },
  {
    weight: 4,
    arbitrary: fc.constantFrom(...TEXTS).map((text): Move => [`paste ${text}`, (tui) => tui.paste(text)]),
  },
  {
    weight: 2,
    arbitrary: fc
      .tuple(fc.constantFrom(1, 10, 24, 25, 31, 40, 66, 72, 96, 100, 160), fc.constantFrom(2, 7, 8, 10, 15, 20, 24, 50))
      .map(([columns, rows]): Move => [`${columns}x${rows}`, (tui) => tui.resize(columns, rows)]),
  },
  {
    weight: 1,
    arbitrary: fc
      .constantFrom(5, 1500, 40_000, -3600)
      .map((seconds): Move => [`wait ${seconds}`, (tui) => tui.at(tui.dash.context.now() + seconds)]),
  },
  {
    weight: 1,
    arbitrary: fc
      .constantFrom(...COMMANDS)
      .map((line): Move => [line, (tui) => tui.box.todo(line).then(() => tui.dash.reload())]),
  },
);

function faultsOf(tui: HeadlessDashboard): string[] {
  const { columns, rows, notice, dialogs } = tui.dash.ui;
  const lines = tui.screen.split('\n');
  const said = [notice?.text, ...dialogs.map((each) => each.kind === 'form' && each.error)];
  return [
    ...said.filter((text) => typeof text === 'string').filter((text) => text.includes('Unexpected failure')),
    ...lines.filter((line) => stringWidth(line) > columns || /\p{Cc}|NaN|undefined|Infinity|ERROR/u.test(line)),
    ...(lines.length > rows - 1 ? [`${lines.length} rows in ${rows}`] : []),
  ];
}

test.each(['the demo', 'an empty store'])('in %s, no keys, pastes or resizes break a frame', async (start) => {
  for (const moves of fc.sample(fc.array(move, { minLength: 150, maxLength: 150 }), runs(2))) {
    const box = new Sandbox().at('15:00');
    if (start === 'the demo') fillDemo(box.context());
    const tui = new HeadlessDashboard(box, { columns: 40 });
    const made: string[] = [];
    for (const [name, make] of moves) {
      made.push(name);
      await make(tui);
      expect(faultsOf(tui), `after ${JSON.stringify(made)}`).toEqual([]);
    }
  }
});
