import fs from 'node:fs';
import { expect, test } from 'vitest';
import { archivesOf, compactNow, copiesOf } from '../support/compacting.ts';
import { HeadlessDashboard } from '../support/headless-dashboard.ts';
import { importHours, numbered } from '../support/history.ts';
import { Sandbox } from '../support/sandbox.ts';

/** 40 closed tasks of an hour each, which ended a month ago, beside one open task. */
async function withHistory() {
  const box = new Sandbox();
  await importHours(box, numbered(40, 'Client / Old / Task'), 30);
  await box.ok('task close 2 --force', 'task add Open --parent 1');
  compactNow(box);
  return box;
}

function loseClosedTasks(box) {
  const closed = archivesOf(box, 'tasks').filter((name) => box.files()[`archive/${name}`].includes('closedAt'));
  for (const file of closed.flatMap((name) => copiesOf(box, name))) fs.rmSync(file);
}

test('the dashboard opens without reading tasks that were closed long ago, and counts their time', async () => {
  const box = await withHistory();
  loseClosedTasks(box);
  const { text } = new HeadlessDashboard(box, { columns: 120 });
  expect(text).toMatch(/Client.*40h 00m/);
  expect(text).toMatch(/the rest 40h 00m/);
});

test('those tasks are there when closed ones are shown, in an old report, and for a picker', async () => {
  const screen = new HeadlessDashboard(await withHistory());
  expect(screen.press('c').text).toContain('Task 3');
  expect(screen.press('c 3 i h h h h h').text).toContain('Task 3');
  expect(screen.press('f').type('Old').dialog.join()).toMatch(/Old.*Client/);
});

test('a view that needs a lost file says so, and the others go on', async () => {
  const box = await withHistory();
  loseClosedTasks(box);
  const screen = new HeadlessDashboard(box).press('3 i F').type('task').press('enter');
  expect(screen.text).toMatch(/is missing\..*todo restore/);
  expect(screen.press('1').text).toContain('Open');
});

test('5,000 gaps of format 2 that all overlap are one', async () => {
  const box = new Sandbox();
  await box.ok('task add One --bind', '12:00', 'task pause --credit later', 'task unbind');
  const head = box.head();
  const [task] = head.tasks;
  const copy = (id) => ({ ...task, id, periods: [], gaps: [{ ...task.gaps[0], id }] });
  const tasks = Array.from({ length: 5000 }, (_, index) => copy(index + 1));
  fs.writeFileSync(box.path('store.json'), JSON.stringify({ ...head, format: 2, tasks }));
  expect((await box.json('report today')).openGaps).toHaveLength(1);
  expect(new HeadlessDashboard(box).press('g').dialog[0]).toBe('Gap in "One"');
});
