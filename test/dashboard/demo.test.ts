import { expect, test } from 'vitest';
import { fillDemo } from '../../src/features/demo/demo.ts';
import { HeadlessDashboard } from '../support/headless-dashboard.ts';
import { inZone } from '../support/instants.ts';
import { Sandbox } from '../support/sandbox.ts';

test.each([
  ['UTC', '15:00'],
  ['UTC', '00:00'],
  ['UTC', '03:10'],
  ['UTC', '23:59:59'],
  ['Europe/Berlin', '2026-03-29T01:30Z'],
  ['Europe/Berlin', '2026-10-25T22:30Z'],
  ['America/Los_Angeles', '2026-06-08T07:05Z'],
  ['America/Santiago', '2026-09-06T04:00Z'],
  ['Pacific/Kiritimati', '2026-12-31T11:00Z'],
  ['Asia/Kathmandu', '2026-06-14T06:00Z'],
])('in %s at %s the demo has three clients, two agents at work, a gap and a late invoice', async (zone, now) => {
  inZone(zone);
  const box = new Sandbox().at(now);
  fillDemo(box.context());
  const tasks = await box.json('task ls --all');
  const titles = (state: string) => tasks.filter((task) => task.state === state).map(({ title }) => title);
  expect(titles('folder')).toEqual(['acme', 'api', 'web', 'globex', 'initech']);
  expect(titles('running')).toEqual(['Fix OAuth refresh', 'Slow search']);
  expect(titles('idle')).toContain('Rate limits');
  expect(tasks.filter(({ range }) => range && range.end > box.env.TODO_NOW)).toEqual([]);

  const tui = new HeadlessDashboard(box, { columns: 40 });
  expect(tui.top).toEqual([
    '◐ Slow search waits 4m',
    expect.stringMatching(/^● Fix OAuth refresh /),
    expect.stringMatching(/^░ .* 1h 15m g$/),
  ]);
  expect(tui.press('2').body.join()).toMatch(/\$ 2026-001 globex \d days late/);
  expect(tui.press('u').text).toContain('There is nothing of yours to undo.');
  expect(tui.press('g').dialog[0]).toMatch(/^(1\/\d )?Gap in "Rate limits"$/);
  expect(tui.press('escape 3 enter [').text).toContain('█');
});
