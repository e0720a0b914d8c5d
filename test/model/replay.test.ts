import fc from 'fast-check';
import { expect, test } from 'vitest';
import { union } from '../../src/base/range.ts';
import { closeTask } from '../../src/features/tasks/close.ts';
import { bind, unbind } from '../../src/model/binding/bind.ts';
import { holdTask } from '../../src/model/binding/hold.ts';
import { pauseTask } from '../../src/model/binding/pause.ts';
import { bindAt, pauseTasksAt } from '../../src/model/binding/repair.ts';
import { periodsAt, silenceOf, spanOfUnassigned } from '../../src/model/clock/clock.ts';
import { beat } from '../../src/model/sessions/beat.ts';
import { changeSettings } from '../../src/model/state/settings.ts';
import { addTime } from '../../src/model/timeline/edit.ts';
import { timelineOf } from '../../src/model/timeline/timeline.ts';
import { stateAt } from '../../src/model/upkeep.ts';
import { span } from '../support/instants.ts';
import { opening, outcomeOf, SESSIONS } from '../support/moves.ts';
import { runs } from '../support/sampling.ts';
import { World } from '../support/world.ts';

// Two worlds are given the same events but for one change, and must end up looking the same.

const LATER = { kind: 'later' };

const ACTS = {
  beat: (draft, { session }) => beat(draft, session),
  message: (draft, { session }) => beat(draft, session, { project: '/project' }),
  bind: (draft, { session, task }) => bind(draft, session, task),
  unbind: (draft, { session }) => unbind(draft, session),
  pause: (draft, { task }) => pauseTask(draft, task, LATER),
  pauseAndCredit: (draft, { task }) => pauseTask(draft, task, { kind: 'all' }),
  close: (draft, { task }) => closeTask(draft, task, { answer: LATER }),
  window: (draft, { seconds }) => changeSettings(draft, { window: 60 + seconds }),
  hold: (draft, { task, seconds }) => holdTask(draft, task, draft.now + 2 * seconds),
  addTime: (draft, { task, seconds }) => addTime(draft, task, { start: draft.now - seconds, end: draft.now }),
  bindAt: (draft, { session, task, seconds }) => bindAt(draft, session, task, draft.now - 3 * seconds),
  pauseAt: (draft, { task, seconds }) => pauseTasksAt(draft, [draft.task(task)], draft.now - 3 * seconds, LATER),
};

const event = (...kinds) =>
  fc.record({
    kind: fc.constantFrom(...kinds),
    wait: fc.constantFrom(1, 10, 30, 30, 59, 60, 61, 100, 200),
    session: fc.constantFrom(...SESSIONS),
    task: fc.integer({ min: 1, max: 3 }),
    seconds: fc.integer({ min: 1, max: 90 }),
  });
const events = (...kinds) => fc.array(event(...kinds), { maxLength: 14, size: 'max' });

const BEATS = ['beat', 'beat', 'message'];
const ANY = events(...BEATS, 'bind', 'bind', 'bind', 'unbind', 'pause', 'window', 'hold');

function play(world, list, actor = 'other') {
  for (const each of list) {
    world.now += each.wait;
    outcomeOf(() => world.do((draft) => ACTS[each.kind](draft, each), actor));
  }
  return world;
}

function opened(list) {
  const world = new World();
  world.do(opening, 'local', false);
  return play(world, list);
}

/** All that follows from the store, now and when every clock has run out. */
const picture = (world, withFocus = true) =>
  [world.now, world.now + 1000].map((now) => {
    const state = stateAt(world.state, now);
    return {
      tasks: state.tasks().map((task) => ({
        time: union(periodsAt(task, now)).map(span),
        gaps: task.gaps.map(span),
        silence: silenceOf(task, now),
        isPaused: task.pausedAt !== undefined,
        focus: withFocus && timelineOf(state, now).secondsOn(task.id),
      })),
      bindings: SESSIONS.map((id) => state.session(id)?.task ?? null),
      unassigned: state.unassigned.map((each) => `${each.session} ${span(spanOfUnassigned(each))}`).sort(),
      window: state.settings.window,
    };
  });

/** Returns how the undo ended. */
function compareUndo(before, change, after) {
  const [undone, never] = [opened(before), opened(before)];
  if (play(undone, [change], 'undoer').stepsOf('undoer').length === 0) return 'done';
  play(
    never,
    [{ ...change, kind: change.kind.startsWith('bind') ? 'beat' : 'nothing' }].filter(({ kind }) => kind in ACTS),
  );
  never.now = undone.now;
  for (const world of [undone, never]) play(world, after).now += 5;
  const outcome = outcomeOf(() => undone.undo('undoer'));
  if (outcome === 'done') expect(picture(undone)).toEqual(picture(never));
  return outcome;
}

const CHANGE = event(...Object.keys(ACTS).filter((kind) => !BEATS.includes(kind)), 'bind', 'bind');

test('after any beats, undoing a change equals never having made it, and an undone bind remains a beat', () => {
  fc.assert(
    fc.property(ANY, CHANGE, events(...BEATS), (before, change, after) => {
      // A hold that runs out while the task to go back to is closed leaves the person on none, and that stays so.
      const start = before.filter(({ kind }) => kind !== 'hold' || change.kind !== 'close');
      expect(compareUndo(start, change, after)).toBe('done');
    }),
    runs(1500),
  );
});

test('it still does while the window changes and other sessions come and go, unless it is refused', () => {
  const outcomes = [];
  fc.assert(
    fc.property(
      // A bind or unbind that changed nothing leaves no move, though it might have without a pause or a hold.
      events(...BEATS, 'bind', 'bind', 'bind', 'unbind', 'window'),
      event('bind', 'bind', 'unbind', 'pause', 'addTime'),
      events(...BEATS, 'window', 'bind', 'unbind'),
      (before, change, after) => {
        const others = after.filter(({ kind, session }) => !kind.endsWith('bind') || session !== change.session);
        outcomes.push(compareUndo(before, change, others));
      },
    ),
    runs(1500),
  );
  expect(new Set(outcomes)).toEqual(new Set(['done', 'undo-conflict']));
  expect(outcomes.filter((each) => each === 'done').length / outcomes.length).toBeGreaterThan(0.8);
});

test('a bind as of an earlier time leaves the periods and gaps that making it then would have', () => {
  const start = events(...BEATS, 'bind', 'bind', 'window');
  fc.assert(
    fc.property(start, event('bind'), event('bind'), events(...BEATS), (before, wrong, { wait, task }, after) => {
      const { session } = wrong;
      const [repaired, right] = [opened([...before, wrong]), opened([...before, wrong])];
      play(right, [{ kind: 'bind', wait, session, task }]);
      const at = right.now;
      repaired.now = at;
      play(right, [...after, { kind: 'beat', wait: 5, session }]);
      play(repaired, after).now += 5;
      repaired.do((draft) => bindAt(draft, session, task, at));
      expect(picture(repaired, false)).toEqual(picture(right, false));
    }),
    runs(1000),
  );
});

test('so does a pause as of an earlier time', () => {
  const start = events('beat', 'bind', 'bind', 'window');
  fc.assert(
    fc.property(start, event('pause'), events('beat'), (before, pause, after) => {
      const [repaired, right] = [opened(before), opened([...before, pause])];
      const at = right.now;
      repaired.now = at;
      for (const world of [repaired, right]) play(world, after).now += 5;
      repaired.do((draft) => pauseTasksAt(draft, [draft.task(pause.task)], at, LATER));
      // Another clock that ran out while this one was thought to run does not become an absence.
      const seen = (world) =>
        picture(world, false).map(({ tasks, ...rest }) => ({
          ...rest,
          paused: tasks[pause.task - 1],
          time: tasks.map(({ time }) => time),
        }));
      expect(seen(repaired)).toEqual(seen(right));
    }),
    runs(1000),
  );
});
