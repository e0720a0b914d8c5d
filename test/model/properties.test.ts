import fc from 'fast-check';
import { expect, test } from 'vitest';
import { periodsAt } from '../../src/model/clock/clock.ts';
import { buildTree, flatten, totalsAt } from '../../src/model/tasks/tree.ts';
import { timelineOf } from '../../src/model/timeline/timeline.ts';
import { stateAt } from '../../src/model/upkeep.ts';
import { span } from '../support/instants.ts';
import { FORWARD, moveOf, opening, outcomeOf, perform, plans, SESSIONS, visible } from '../support/moves.ts';
import { Oracle, secondsIn } from '../support/oracle.ts';
import { runs } from '../support/sampling.ts';
import { miscounted } from '../support/seconds.ts';
import { World } from '../support/world.ts';

/** Plays random sequences. `start` is called for each, and returns what to do after every move. */
function forAllSequences(count, start, waits) {
  fc.assert(
    fc.property(plans(waits), (sequence) => {
      const world = new World();
      world.do(opening, 'local', false);
      const check = start(world);
      for (const plan of sequence) {
        world.now += plan.wait;
        const before = world.state;
        const steps = world.stepsOf(plan.session).length;
        const move = moveOf(plan, stateAt(before, world.now), world.now);
        const play = () => world.do((draft) => perform(draft, move), move.session, move.kind !== 'beat');
        const outcome = outcomeOf(play);
        check({ plan, move, before, outcome, play, madeStep: world.stepsOf(plan.session).length > steps });
      }
    }),
    runs(count),
  );
}

const isDisjoint = (ranges) =>
  ranges.every((range, index) => range.start < range.end && range.start >= (ranges[index - 1]?.end ?? 0));

/** What each task has, whatever the ids of its periods and gaps. */
const timeOf = (world) => world.state.tasks().map(({ id, title }) => ({ title, ...world.look(id) }));

function faultsOf({ state, now }) {
  const tasks = state.tasks();
  const tree = buildTree(tasks);
  const faults = [...tree.warnings];
  for (const { task, children, parent } of tree.order) {
    const isBound = state.sessionsOn(task.id).length > 0;
    const hasWork = isBound || task.clock || task.periods.length + task.gaps.length > 0;
    const isClosed = task.closedAt !== undefined;
    if (!isDisjoint(task.periods) || !isDisjoint(periodsAt(task, now))) faults.push(`${task.id}: periods overlap`);
    if (!isDisjoint(task.gaps)) faults.push(`${task.id}: gaps overlap`);
    if (children.length > 0 && hasWork) faults.push(`${task.id}: a folder with work`);
    if (isClosed && (isBound || task.clock)) faults.push(`${task.id}: closed and in use`);
    if (!isClosed && parent?.task.closedAt !== undefined) faults.push(`${task.id}: open in a closed folder`);
    if (task.pausedAt !== undefined && task.clock) faults.push(`${task.id}: paused with a clock`);
  }
  for (const session of state.sessions()) {
    if (session.task !== null && !state.find(session.task)) faults.push(`${session.id}: bound to nothing`);
  }
  for (const part of ['periods', 'gaps', 'items']) {
    const ids = [...tasks.flatMap((task) => task[part]), ...(part === 'gaps' ? state.unassigned : [])].map(
      ({ id }) => id,
    );
    if (new Set(ids).size < ids.length) faults.push(`two ${part} share an id`);
  }
  return faults;
}

test("a task's periods never overlap, ids are unique, and only open leaves are worked on", () => {
  forAllSequences(300, (world) => () => expect(faultsOf(world)).toEqual([]));
});

test('no second is lost or counted twice, each absence is one gap, and pause and close ask exactly during one', () => {
  const start = (world) => {
    let oracle = new Oracle();
    return ({ move, outcome }) => {
      oracle = oracle.at(world.now);
      if (['pause', 'close'].includes(move.kind) && !move.answer && !['not-found', 'closed'].includes(outcome)) {
        expect(outcome === 'needs-answer').toBe(oracle.branch(move.task).some((id) => oracle.silence(id).length >= 60));
      }
      if (outcome === 'done') oracle.apply(move);
      const tasks = world.timeline.state.tasks();
      expect(tasks.map((task) => `${task.id}: ${periodsAt(task, world.now).flatMap(secondsIn)}`)).toEqual(
        [...oracle.tasks.keys()].map((id) => `${id}: ${oracle.seconds(id)}`),
      );
      expect(tasks.map((task) => task.gaps.map(span))).toEqual(
        [...oracle.tasks.values()].map(({ gaps }) =>
          gaps.toSorted((a, b) => a[0] - b[0]).map((gap) => span({ start: gap[0], end: gap.at(-1) + 1 })),
        ),
      );
      expect(visible(world.state).bindings).toEqual(SESSIONS.map((id) => oracle.bound.get(id) ?? null));
    };
  };
  forAllSequences(200, start, FORWARD);
});

test('with the time set back too, the timeline has what counting single seconds gives, and no gap lies on work', () => {
  forAllSequences(60, (world) => () => {
    const { timeline } = world;
    expect(miscounted(timeline)).toEqual([]);
    const worked = new Set(timeline.state.tasks().flatMap((task) => periodsAt(task, world.now).flatMap(secondsIn)));
    const absent = timeline.gaps().flatMap(({ task, parts }) => (task ? parts.flatMap(secondsIn) : []));
    expect(absent.filter((second) => worked.has(second))).toEqual([]);
  });
});

test("a parent's total is the sum of its children's, and its range spans theirs", () => {
  forAllSequences(150, (world) => () => {
    const tree = buildTree(world.state.tasks());
    const totals = totalsAt(tree, world.now);
    for (const node of tree.order.filter((each) => each.children.length > 0)) {
      const periods = flatten(node.children).flatMap(({ task }) => periodsAt(task, world.now));
      const [start, end] = [Math.min(...periods.map((p) => p.start)), Math.max(...periods.map((p) => p.end))];
      expect(totals(node)).toEqual({
        totalSeconds: node.children.reduce((sum, child) => sum + totals(child).totalSeconds, 0),
        range: periods.length > 0 ? { start, end } : null,
      });
    }
  });
});

test('neither reading nor a later change alters a state, and a refusal leaves no trace', () => {
  forAllSequences(100, (world) => {
    let saved = JSON.stringify(world.state.head);
    return ({ before, outcome }) => {
      expect(JSON.stringify(before.head)).toBe(saved);
      if (outcome !== 'done') expect(world.state).toBe(before);
      saved = JSON.stringify(world.state.head);
      for (const now of [world.now - 500, world.now, world.now + 5000]) {
        const tree = buildTree(world.state.tasks());
        tree.order.map(totalsAt(tree, now));
        const timeline = timelineOf(stateAt(world.state, now), now);
        timeline.gaps();
        timeline.totalOf(1);
      }
      expect(JSON.stringify(world.state.head)).toBe(saved);
    };
  });
});

test('undo straight after any operation but a bind, which remains a beat, restores what was visible', () => {
  forAllSequences(300, (world) => ({ move, before, madeStep, play }) => {
    if (!madeStep || move.kind === 'bind') return;
    world.undo(move.session);
    expect(visible(world.state)).toEqual(visible(stateAt(before, world.now)));
    play();
  });
});

test('an undo at any later time, whatever others did meanwhile, is refused or leaves a sound store', () => {
  forAllSequences(600, (world) => ({ plan }) => {
    if (plan.ago % 3 > 0) return;
    world.now += plan.seconds % 40;
    const outcome = outcomeOf(() => world.undo(SESSIONS[plan.pick % 3]));
    expect(['done', 'undo-conflict', 'nothing-to-undo']).toContain(outcome);
    expect(faultsOf(world)).toEqual([]);
  });
});

test('a redo restores what was visible before the undo, and the change can be undone again', () => {
  forAllSequences(400, (world) => ({ plan }) => {
    world.now++;
    const [actor, before] = [SESSIONS[plan.pick % 3], visible(world.timeline.state)];
    if (plan.ago % 3 > 0 || outcomeOf(() => world.undo(actor)) !== 'done') return;
    const undone = timeOf(world);
    world.redo(actor);
    expect(visible(world.state)).toEqual(before);
    world.undo(actor);
    expect(timeOf(world)).toEqual(undone);
    world.redo(actor);
  });
});

test('a redo after further beats is refused or leaves a sound store', () => {
  forAllSequences(400, (world) => ({ plan }) => {
    const actor = SESSIONS[plan.pick % 3];
    if (plan.ago % 3 > 0 || outcomeOf(() => world.undo(actor)) !== 'done') return;
    world.now += plan.seconds;
    world.beat(plan.session);
    expect(['done', 'undo-conflict']).toContain(outcomeOf(() => world.redo(actor)));
    expect(faultsOf(world)).toEqual([]);
  });
});
