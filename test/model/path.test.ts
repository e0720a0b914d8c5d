import { expect, test } from 'vitest';
import { closeTask } from '../../src/features/tasks/close.ts';
import { Paths, splitPath } from '../../src/model/tasks/path.ts';
import { worldWith } from '../support/world.ts';

const ensure = (world, ...titles) => world.do((draft) => new Paths(draft).ensure(titles));
const outline = (world) => world.state.tasks().map(({ id, title, parent }) => `${id} ${title} in ${parent}`);

test.each([
  ['acme / api', ['acme', 'api']],
  ['acme › api > auth', ['acme', 'api', 'auth']],
  ['CI/CD', ['CI/CD']],
  ['/ acme /', ['acme']],
  ['  ', []],
])('the path "%s" names %j', (text, titles) => {
  expect(splitPath(text)).toEqual(titles);
});

test('only the levels that are missing are added, whatever the letter case or the form of an accent', () => {
  const world = worldWith('Caf\u00e9');
  expect([ensure(world, 'CAFE\u0301', 'api'), ensure(world, 'caf\u00e9', 'API'), ensure(world)]).toEqual([2, 2, null]);
  expect(outline(world)).toEqual(['1 Caf\u00e9 in null', '2 api in 1']);
});

test('of tasks with one title, the oldest open one is meant', () => {
  const world = worldWith('acme', 'acme', 'acme');
  world.do((draft) => closeTask(draft, 1));
  expect(ensure(world, 'acme')).toBe(2);
});

test('the child that inherits the work of a new folder is found, and not added again', () => {
  const world = worldWith('acme').bind(1);
  const found = world.do((draft) => {
    const paths = new Paths(draft);
    return [paths.ensure(['acme', 'api']), paths.ensure(['acme', 'acme'])];
  });
  expect(found).toEqual([2, 3]);
  expect(outline(world)).toEqual(['1 acme in null', '2 api in 1', '3 acme in 1']);
});
