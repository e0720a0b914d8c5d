import fs from 'node:fs';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { BEAT_WRITE, EDIT_WRITE, transact } from '../../src/app/transact.ts';
import { undo } from '../../src/app/undo.ts';
import { ALL_TIME } from '../../src/base/range.ts';
import { closeTask } from '../../src/features/tasks/close.ts';
import { buildReport } from '../../src/model/reports/report.ts';
import { summaryOf, summaryOfAll } from '../../src/model/reports/summary.ts';
import { outlineOf } from '../../src/model/tasks/outline.ts';
import { addTask } from '../../src/model/tasks/task.ts';
import { buildTree, isFolder, isOpen } from '../../src/model/tasks/tree.ts';
import { addTime } from '../../src/model/timeline/edit.ts';
import { timelineOf } from '../../src/model/timeline/timeline.ts';
import { stateAt } from '../../src/model/upkeep.ts';
import { compactNow } from '../support/compacting.ts';
import { moveOf, opening, outcomeOf, perform, plans, SESSIONS, visible } from '../support/moves.ts';
import { runs } from '../support/sampling.ts';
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

/** The same from the index of sums as from the periods. */
function figures(stored, now) {
  const timeline = timelineOf(stateAt(stored, now), now);
  const days = timeline
    .days(ALL_TIME)
    .map(({ start, elapsed, tasks, folders }) => ({ start, elapsed, tasks, folders }));
  const totals = timeline.state.tasks().map(({ id }) => timeline.totalOf(id));
  const request = { range: timeline.allDays(), split: 'focus' };
  const linesOf = ({ nodes, types, bars, figures: all }) => [
    nodes.map(({ node, seconds }) => [node.task.id, seconds]),
    types,
    bars.map(({ start, seconds }) => [start, seconds]),
    all,
  ];
  const quick = summaryOfAll(timeline.state, request, now);
  if (quick) expect(linesOf(quick)).toEqual(linesOf(summaryOf(buildReport(timeline.state, request, now))));
  return { range: request.range, days, totals, gaps: timeline.gaps(), count: timeline.gapCount() };
}

/** Each of the two draws its own. */
const withoutUids = (state) =>
  JSON.parse(JSON.stringify(visible(state), (key, value) => (key === 'uid' ? typeof value : value)));

/** What `task ls` shows of a tree. */
const openNodes = (tree) =>
  tree.order.filter(isOpen).map((node) => [node.task.id, isFolder(node), node.seconds, node.start, node.end]);

/** Gives the first task enough old periods to have them filed, and closes some old work in folders. */
function longOpening(draft) {
  opening(draft);
  const addHour = (task, days) =>
    addTime(draft, task, { start: draft.now - days * 86_400, end: draft.now - days * 86_400 + 3600 });
  for (let days = 3; days < 163; days++) addHour(1, days);
  const folder = addTask(draft, { title: 'Old', parent: 3 }).task.id;
  addHour(addTask(draft, { title: 'Done', parent: folder }).task.id, 200);
  closeTask(draft, folder, { force: true });
}

test.each([
  ['small tasks', opening],
  ['a long task and closed folders', longOpening],
])(
  'a store of %s that is compacted at any moment, with or without its indexes, reads as the model in memory',
  (_, opening) => {
    const flush = vi.spyOn(fs, 'fsyncSync').mockImplementation(() => {});
    onTestFinished(() => flush.mockRestore());
    const EIGHT_DAYS = 8 * 86_400;
    fc.assert(
      fc.property(plans([0, 1, 30, 30, 60, 61, 200, -20, 86_400, EIGHT_DAYS]), (sequence) => {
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
          if (plan.ago % 7 === 0) fs.rmSync(box.path('index'), { recursive: true, force: true });
          // A session that was away for a week has lost its undo steps.
          const known = SESSIONS.filter((id) => box.head().sessions.some((each) => each.id === id && each.undo));
          if (plan.seconds % 5 === 0 && known.includes(plan.session)) {
            expect(outcomeOf(() => undo(box.context(plan.session)))).toBe(outcomeOf(() => world.undo(plan.session)));
          }
          const tasks = world.state.tasks();
          expect(box.context().store.read((state) => lookups(state, tasks))).toEqual(lookups(world.state, tasks));
          expect(box.context().store.read((state) => openNodes(outlineOf(state)))).toEqual(openNodes(buildTree(tasks)));
          expect(box.context().store.read((state) => figures(state, world.now))).toEqual(
            figures(world.state, world.now),
          );
          expect(box.context().store.read(withoutUids)).toEqual(withoutUids(world.state));
        }
        box.remove();
      }),
      runs(25),
    );
  },
);
