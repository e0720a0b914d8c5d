import { expect, test } from 'vitest';
import { closeTask } from '../../src/features/tasks/close.ts';
import { addItems } from '../../src/model/tasks/item.ts';
import { addTask, moveTask, removeTask } from '../../src/model/tasks/task.ts';
import { buildTree, totalsAt } from '../../src/model/tasks/tree.ts';
import { addTime } from '../../src/model/timeline/edit.ts';
import { between, span } from '../support/instants.ts';
import { refusalOf, worldWith } from '../support/world.ts';

function siblings() {
  const world = worldWith('Parent');
  world.add('Left', 1);
  world.add('Right', 1);
  return world;
}

test('parallel siblings add up in the total, and count once in elapsed time', () => {
  const world = siblings()
    .bind(2, 'a')
    .at('09:10')
    .bind(3, 'b')
    .at('09:15')
    .beat('a')
    .at('09:25')
    .beat('b')
    .at('12:00');
  expect([1, 2, 3].map((id) => world.look(id).minutes)).toEqual([70, 35, 35]);
  expect(world.timeline.totalOf(1).elapsed).toBe(2700);
});

test("a folder's total and range take in every descendant, closed ones too", () => {
  const world = siblings();
  world.bind(world.add('Grandchild', 3));
  world.at('09:10').do((draft) => closeTask(draft, 4));
  world.at('11:00').bind(2).at('11:05');
  const tree = buildTree(world.state.tasks());
  const { totalSeconds, range } = totalsAt(tree, world.now)(tree.byId.get(1));
  expect([totalSeconds, span(range)]).toEqual([900, '09:00-11:05']);
});

test('binding or adding time to a folder is refused with a list of its children', () => {
  const refusal = { code: 'folder', remedy: 'Pick one of its tasks: 2 "Left", 3 "Right"' };
  expect(refusalOf(() => siblings().bind(1))).toMatchObject(refusal);
  expect(refusalOf(() => siblings().do((draft) => addTime(draft, 1, between('08:00', '09:00'))))).toMatchObject(
    refusal,
  );
});

test.each([
  ['added', (draft) => addTask(draft, { title: 'Child', parent: 1 }), 4],
  ['moved in', (draft) => moveTask(draft, 2, 1), 3],
])('when a first child is %s, all the work goes to a further child of the same title', (_, gainChild, id) => {
  const world = worldWith('Login', 'Other').bind(1, 'a').at('10:00').beat('a');
  world.do((draft) => addItems(draft, 1, ['Test it']));
  const { workChild } = world.at('10:05').do(gainChild);
  expect(workChild).toMatchObject({ id, title: 'Login', parent: 1, items: [{ id: 1 }], periods: [{ id: 1 }] });
  expect(world.state.task(1)).toMatchObject({ clock: null, periods: [], gaps: [], items: [] });
  expect(world.state.session('a').task).toBe(id);
  expect(world.look(id)).toMatchObject({ state: 'running', minutes: 25, gaps: ['09:20-10:00'] });
  expect(world.look(1)).toMatchObject({ state: 'folder', minutes: 25 });
});

test('a task with no work becomes a folder with no further child', () => {
  expect(
    siblings()
      .state.tasks()
      .map(({ title }) => title),
  ).toEqual(['Parent', 'Left', 'Right']);
});

test.each([1, 2])('task 1 cannot move under %d, which is in its own branch', (parent) => {
  expect(refusalOf(() => siblings().do((draft) => moveTask(draft, 1, parent))).code).toBe('loop');
});

test('a folder is not removed while it holds tasks', () => {
  expect(refusalOf(() => siblings().do((draft) => removeTask(draft, 1))).code).toBe('folder');
});

test('the tree stops at 32 levels, whether by adding or by moving', () => {
  const world = siblings();
  let deepest = world.add('Level 1');
  for (let level = 2; level <= 32; level++) deepest = world.add(`Level ${level}`, deepest);
  expect(refusalOf(() => world.add('Level 33', deepest)).code).toBe('too-deep');
  expect(refusalOf(() => world.do((draft) => moveTask(draft, 1, deepest - 1))).code).toBe('too-deep');
  expect(world.do((draft) => moveTask(draft, 1, deepest - 2)).task.parent).toBe(33);
});

test('a removed task unbinds its sessions, and its id is never used again', () => {
  const world = worldWith('A', 'B').bind(2);
  world.do((draft) => removeTask(draft, 2));
  expect([world.add('C'), world.state.session('local').task]).toEqual([3, null]);
});
