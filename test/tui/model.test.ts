import fc from 'fast-check';
import { expect, test } from 'vitest';
import { patchTree } from '../../src/core/tasks/tree-patch.ts';
import { dataOf } from '../../src/tui/data.ts';
import { moveOf, opening, outcomeOf, perform, plans, runs } from '../support/moves.ts';
import { World } from '../support/world.ts';

const ids = (nodes) => nodes.map(({ task }) => task.id);

const shape = ({ tree, tasks, recent }) => ({
  nodes: tree.order.map(({ task, parent, children, depth, seconds, start, end }) => [
    task,
    parent?.task.id,
    ids(children),
    depth,
    seconds,
    start,
    end,
  ]),
  roots: ids(tree.roots),
  known: [...tree.byId.keys()].sort(),
  clocked: ids(tree.clocked).sort(),
  tasks: tasks.toSorted((a, b) => a.id - b.id),
  recent,
});

test('a tree that is patched after each write equals one built afresh, and the tree before is left as it was', () => {
  let patches = 0;
  fc.assert(
    fc.property(plans([0, 1, 30, 61, 200]), (sequence) => {
      const world = new World();
      world.do(opening, 'local', false);
      let data = dataOf(world.state, world.now);
      for (const plan of sequence) {
        world.now += plan.wait;
        const move = moveOf(plan, world.state, world.now);
        outcomeOf(() => world.do((draft) => perform(draft, move), move.session, false));
        const [old, before] = [data, shape(data)];
        if (patchTree(old.tree, world.state.head.tasks)) patches++;
        data = dataOf(world.state, world.now, old);
        expect(shape(old)).toEqual(before);
        expect(shape(data)).toEqual(shape(dataOf(world.state, world.now)));
      }
    }),
    runs(100),
  );
  expect(patches).toBeGreaterThan(100);
});
