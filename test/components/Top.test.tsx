import { expect, test } from 'vitest';
import { stripSpans } from '../../components/charts/band.ts';
import { Tabs, TopRows } from '../../components/shell/Top.tsx';
import { dim, Line, span } from '../../components/ui/Line.tsx';
import { MARKS } from '../../components/ui/marks.tsx';
import { draw } from '../support/drawing.tsx';
import { between, instant } from '../support/instants.ts';

test.each([
  [40, ' Tasks [Today] Hours  Money      5h 10m'],
  [24, ' 1 [Today] 3  4  5h 10m'],
])("at %i columns the tabs and today's time share one row", (width, row) => {
  const names = ['Tasks', 'Today', 'Hours', 'Money'];
  expect(draw(<Tabs names={names} active={1} today="5h 10m" width={width} />)).toEqual([row]);
});

test("the day's strip has its work, its gaps and a mark for now, between its first hour and its last", () => {
  const strokes = [
    { ...between('09:00', '11:00'), texture: 'observed' },
    { ...between('11:00', '13:00'), texture: 'gap' },
    { ...between('13:00', '14:00'), texture: 'observed' },
  ];
  const strip = { window: between('08:00', '16:00'), now: instant('14:00'), strokes };
  expect(draw(<Line spans={stripSpans(strip, 40)} />)).toEqual([' 08 ····████████░░░░░░░░████│        16']);
});

const ROWS = [
  { key: 'a', mark: MARKS.waits, name: span('Audit'), figures: [span('waits 4m')], summary: [[dim('acme')]] },
  {
    key: 'b',
    mark: MARKS.going,
    name: span('Fix OAuth refresh'),
    figures: [span('1h 42m')],
    summary: [[dim('api')], [span('claude, working'), dim('stops in 14m')]],
  },
];

test('at 40 columns a row at the top has a mark, a name and a figure', () => {
  expect(draw(<TopRows rows={ROWS} selected="b" width={40} />)).toEqual([
    ' ◐ Audit                       waits 4m',
    '❯● Fix OAuth refresh             1h 42m',
  ]);
});

test('with room, their facts follow the names and line up', () => {
  expect(draw(<TopRows rows={ROWS} width={70} />)).toEqual([
    ' ◐ Audit              acme                                   waits 4m',
    ' ● Fix OAuth refresh  api · claude, working · stops in 14m     1h 42m',
  ]);
});
