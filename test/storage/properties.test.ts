import fs from 'node:fs';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { BEAT_WRITE, EDIT_WRITE, transact, undo } from '../../src/app/transact.ts';
import { compactNow } from '../support/compacting.ts';
import { moveOf, opening, outcomeOf, perform, plans, runs, SESSIONS, visible } from '../support/moves.ts';
import { Sandbox } from '../support/sandbox.ts';
import { World } from '../support/world.ts';

const ids = (list) => list.map(({ id }) => id).sort();

/** Asked before anything parses the whole archive, so that its text search has to answer. */
const lookups = (state, tasks) => ({
  clocked: ids(state.clocked()),
  each: tasks.map((task) => ({
    title: state.find(task.id)?.title,
    children: ids(state.children(task)),
    sessions: ids(state.sessionsOn(task.id)),
    owners: ['periods', 'gaps', 'items'].map((part) => state.ownerOf(part, task[part][0]?.id ?? 0)?.id),
  })),
});

test('a store that is compacted at any moment always reads the same as the model in memory', () => {
  const flush = vi.spyOn(fs, 'fsyncSync').mockImplementation(() => {});
  onTestFinished(() => flush.mockRestore());
  const EIGHT_DAYS = 8 * 86_400;
  fc.assert(
    fc.property(plans([0, 1, 30, 30, 60, 61, 200, -20, EIGHT_DAYS]), (sequence) => {
      const box = new Sandbox();
      const world = new World();
      world.do(opening, 'local', false);
      transact(box.context(), opening, BEAT_WRITE);
      for (const plan of sequence) {
        world.now += plan.wait;
        const context = box.at(world.now).context(plan.session);
        const move = moveOf(plan, world.state, world.now);
        const change = (draft) => perform(draft, move);
        const isBeat = move.kind === 'beat';
        expect(outcomeOf(() => transact(context, change, isBeat ? BEAT_WRITE : EDIT_WRITE))).toBe(
          outcomeOf(() => world.do(change, move.session, !isBeat)),
        );
        if (plan.ago % 3 === 0) compactNow(box);
        // A session that was away for a week has lost its undo steps.
        const known = SESSIONS.filter((id) => box.head().sessions.some((each) => each.id === id && each.undo));
        if (plan.seconds % 5 === 0 && known.includes(plan.session)) {
          expect(outcomeOf(() => undo(box.context(plan.session)))).toBe(outcomeOf(() => world.undo(plan.session)));
        }
        const tasks = world.state.tasks();
        expect(box.context().store.read((state) => lookups(state, tasks))).toEqual(lookups(world.state, tasks));
        expect(box.context().store.read(visible)).toEqual(visible(world.state));
      }
      box.remove();
    }),
    runs(40),
  );
});
