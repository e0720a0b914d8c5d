import { stripVTControlCharacters } from 'node:util';
import { expect, test } from 'vitest';
import type { Theme } from '../../components/ui/theme.ts';
import { fillDemo } from '../../src/features/demo/demo.ts';
import { HeadlessDashboard } from '../support/headless-dashboard.ts';
import { Sandbox } from '../support/sandbox.ts';

const VIEWS = [
  '1',
  'i',
  '2',
  '3',
  'enter',
  'escape v end',
  '1 ?',
  '?',
  'escape g',
  'escape /',
  'escape a',
  'escape 4',
  'enter',
  'escape escape S',
  ':',
];

/** Every view and dialog of the demo, narrow and wide. */
function tour(theme: Theme): string {
  const box = new Sandbox().at('15:00');
  fillDemo(box.context());
  const screens = [40, 120].flatMap((columns) => {
    const tui = new HeadlessDashboard(box, { columns, theme });
    return VIEWS.map((keys) => tui.press(keys).screen);
  });
  return screens.join('\n');
}

const codesIn = (screen: string) =>
  [
    ...new Set(
      screen
        .split('\x1b[')
        .slice(1)
        .map((rest) => Number.parseInt(rest, 10)),
    ),
  ].sort((a, b) => a - b);

const plain = (screen: string) => stripVTControlCharacters(screen).replace(/ +$/gm, '');

test('ASCII mode draws nothing but ASCII', () => {
  expect(tour({ styles: 'none', ascii: true }).match(/[^\n -~]/gu)).toBeNull();
});

test('with NO_COLOR there is only bold, dim, inverse and a link’s underline, and every word is still there', () => {
  const screens = tour({ styles: 'mono', ascii: false });
  expect(codesIn(screens)).toEqual([1, 2, 4, 7, 22, 24, 27]);
  expect(plain(screens)).toBe(plain(tour({ styles: 'colour', ascii: false })));
});

test("there are four hues, all from the terminal's own palette: red, green, yellow and cyan", () => {
  const colours = codesIn(tour({ styles: 'colour', ascii: false })).filter((code) => code >= 30);
  expect(colours).toEqual([31, 32, 33, 36, 39]);
});
