import { expect, test } from 'vitest';
import { ReportView } from '../../components/time/ReportView.tsx';
import { buildReport } from '../../src/model/reports/report.ts';
import { addTime } from '../../src/model/timeline/edit.ts';
import { draw } from '../support/drawing.tsx';
import { between } from '../support/instants.ts';
import { worldWith } from '../support/world.ts';

function view(width: number) {
  const world = worldWith('acme').at('15:00');
  const [login, limits] = [world.add('Login', 1), world.add('Limits', 1)];
  world.do((draft) => addTime(draft, login, between('2026-06-09T09:00Z', '2026-06-09T11:00Z')));
  world.do((draft) => addTime(draft, login, between('09:00', '10:00')));
  world.do((draft) => addTime(draft, limits, between('09:00', '10:00')));
  const { state, now } = world;
  const request = { range: between('2026-06-09T00:00Z', '2026-06-11T00:00Z'), split: 'focus' };
  const report = buildReport(state, request, now);
  return draw(<ReportView report={report} name="" heat={[]} now={now} selected="all" width={width} height={30} />);
}

test('at 40 columns it has one figure, a bar for each day, and the tree', () => {
  expect(view(40).slice(0, 10)).toEqual([
    ' ‹ Jun 9–10 ›',
    '❯Your time                       3h 00m',
    '',
    ' Tue 9     ▆▆▆▆▆▆▆▆▆▆▆▆▆▆▆▆▆▆▆   2h 00m',
    ' Wed 10    ▆▆▆▆▆▆▆▆▆▆            1h 00m',
    '',
    ' Tasks',
    ' acme                            3h 00m',
    '  Login                          2h 30m',
    '  Limits                            30m',
  ]);
});

test('with room, the charts stand beside the figures', () => {
  expect(view(100)[1]).toMatch(/^❯Your time +3h 00m +Tue 9 +▆+ +2h 00m$/);
});
