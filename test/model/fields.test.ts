import { expect, test } from 'vitest';
import { Refusal } from '../../src/base/errors/refusal.ts';
import { describeFailure } from '../../src/dashboard/state/failure.ts';
import { hintOf } from '../../src/format/remedy.ts';
import { editTask } from '../../src/model/tasks/edit.ts';
import { addItems } from '../../src/model/tasks/item.ts';
import { addTime, splitPeriod } from '../../src/model/timeline/edit.ts';
import { between, instant } from '../support/instants.ts';
import { refusalOf, worldWith } from '../support/world.ts';

const changed = (world, id, fields) => world.do((draft) => draft.put({ ...draft.task(id), ...fields }));

test('a task that becomes a folder keeps its note, its link and unknown fields, and hands on its work', () => {
  const world = worldWith('A').bind(1);
  world.do((draft) => [editTask(draft, 1, { note: 'Why', link: 'https://example.com' }), addItems(draft, 1, ['Step'])]);
  changed(world, 1, { mood: 'only-once', origin: 'csv A' });
  world.at('09:10').add('Child', 1);
  const fields = (id) => ['title', 'note', 'link', 'mood', 'origin'].map((name) => world.state.task(id)[name]);
  expect(fields(1)).toEqual(['A', 'Why', 'https://example.com', 'only-once', undefined]);
  expect(fields(3)).toEqual(['A', undefined, undefined, undefined, 'csv A']);
  expect([1, 3].map((id) => world.state.task(id).items.length)).toEqual([0, 1]);
});

test('the second half of a period has its kind and author, and none of the fields that are not known to be copied', () => {
  const world = worldWith('A').at('12:00');
  const [period] = world.do((draft) => addTime(draft, 1, between('09:00', '10:00')), 'agent').periods;
  changed(world, 1, { periods: [{ ...period, mood: 'only-once' }] });
  const { periods } = world.do((draft) => splitPeriod(draft, 1, instant('09:30')));
  expect(periods.map(({ id, kind, by, mood }) => [id, kind, by, mood])).toEqual([
    [1, 'manual', 'agent', 'only-once'],
    [2, 'manual', 'agent', undefined],
  ]);
});

test.each([
  ['not-storable', 2, { periods: [between('09:00', '10:00'), between('09:30', '11:00')] }],
  ['folder', 1, { periods: [between('09:00', '10:00')] }],
  ['loop', 1, { parent: 2 }],
  ['not-found', 2, { parent: 9 }],
  ['closed', 1, { closedAt: 1 }],
])('any write that breaks an invariant is refused, here as %s', (code, id, fields) => {
  const world = worldWith('Folder');
  world.add('Child', 1);
  expect(refusalOf(() => changed(world, id, fields)).code).toBe(code);
});

test('a remedy names a command on the command line, and a key in the dashboard', () => {
  const refusal = new Refusal('closed', 'It is closed.', { step: 'reopen', task: 3 });
  expect([hintOf(refusal), describeFailure(refusal)]).toEqual([
    'Reopen it first: todo task reopen 3',
    'It is closed. In Tasks, c shows closed tasks and x reopens one.',
  ]);
});
