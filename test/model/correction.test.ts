import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { dayOf } from '../../src/base/dates/calendar.ts';
import { pauseTasks } from '../../src/model/binding/pause.ts';
import { bindAt, pauseTasksAt } from '../../src/model/binding/repair.ts';
import { removeTask } from '../../src/model/tasks/task.ts';
import { answerGap } from '../../src/model/timeline/answer.ts';
import { addTime, editPeriod, removePeriod, splitPeriod } from '../../src/model/timeline/edit.ts';
import { setDayTime } from '../../src/model/timeline/set-day.ts';
import { isStated } from '../../src/model/timeline/slices.ts';
import { between, instant, span } from '../support/instants.ts';
import { FORWARD, moveOf, opening, outcomeOf, perform, plans } from '../support/moves.ts';
import { runs } from '../support/sampling.ts';
import { miscounted } from '../support/seconds.ts';
import { refusalOf, World, worldWith } from '../support/world.ts';

const LATER = { kind: 'later' };

/** From 09:00 to 11:00 a message goes to A and to B in turn, every six minutes. Each has an hour. */
function inTurn(isPaused = true) {
  const world = worldWith('A', 'B', 'C').bind(1, 'x').at('09:06').bind(2, 'y');
  for (let turn = 0; turn < 19; turn++) {
    world.now += 360;
    world.beat(turn % 2 ? 'y' : 'x');
  }
  if (isPaused) world.do((draft) => pauseTasks(draft, draft.clocked()));
  return world;
}

const periodOf = (world, task) => world.state.task(task).periods[0].id;
const set = (world, task, minutes) =>
  world.do((draft) => setDayTime(draft, task, dayOf(instant('09:00')), minutes * 60));

describe('a correction to A leaves B its hours', () => {
  test.each([
    ['shortening', (draft, id) => editPeriod(draft, id, { end: instant('10:00') }), [33, 57, 0]],
    ['removing', (draft, id) => removePeriod(draft, id), [0, 57, 0]],
    ['giving it to C', (draft, id) => editPeriod(draft, id, { task: 3 }), [0, 57, 63]],
    [
      'giving half to C',
      (draft, id) => editPeriod(draft, splitPeriod(draft, id, instant('10:01')).periods[1].id, { task: 3 }),
      [34, 57, 29],
    ],
  ])('%s', (_, correct, minutes) => {
    const world = inTurn().at('12:00');
    expect(world.minutes()).toEqual([63, 57, 0]);
    world.do((draft) => correct(draft, periodOf(world, 1)));
    expect(world.minutes()).toEqual(minutes);
    world.undo();
    expect([world.minutes(), world.state.tasks().flatMap(({ keptShares = [] }) => keptShares)]).toEqual([
      [63, 57, 0],
      [],
    ]);
  });

  test('a switch as of earlier', () => {
    const world = inTurn(false).at('11:10');
    const [a, b] = world.minutes();
    world.do((draft) => bindAt(draft, 'x', 3, instant('10:05')));
    expect(world.minutes()).toEqual([36, b, a - 36]);
  });

  test('a pause as of earlier', () => {
    const world = inTurn(false).at('11:10');
    world.do((draft) => pauseTasksAt(draft, [draft.task(1)], instant('11:01'), LATER));
    expect(world.minutes()).toEqual([64, 57, 0]);
  });
});

test("time that has become nobody's can be given to the task that ran beside it", () => {
  const world = inTurn().at('12:00');
  world.do((draft) => editPeriod(draft, periodOf(world, 1), { end: instant('10:00') }));
  world.do((draft) => addTime(draft, 2, between('10:00', '11:00')));
  expect(world.minutes()).toEqual([33, 87, 0]);
});

test("stated time takes tracked time, nobody's too, and removing it or its task gives that back", () => {
  const world = inTurn().at('12:00');
  world.do((draft) => editPeriod(draft, periodOf(world, 1), { end: instant('10:00') }));
  for (const remove of [(draft) => removePeriod(draft, periodOf(world, 3)), (draft) => removeTask(draft, 3)]) {
    world.do((draft) => addTime(draft, 3, between('09:30', '10:30')));
    expect(world.minutes()).toEqual([18, 27, 60]);
    world.do(remove);
    expect(world.minutes().slice(0, 2)).toEqual([33, 57]);
  }
});

describe("setting a day's hours", () => {
  test('takes less off the end, restores that first, and adds the rest with no time of day', () => {
    const world = inTurn().at('18:00');
    const steps = [20, 40, 63, 90, 70, 0, 63].map((minutes) => {
      set(world, 1, minutes);
      const { periods } = world.state.task(1);
      return [
        world.minutes(),
        periods.filter(({ dateOnly }) => dateOnly).map(span),
        periods.findLast(({ dateOnly }) => !dateOnly)?.end,
      ];
    });
    expect(steps).toEqual([
      [[20, 57, 0], [], instant('09:35')],
      [[40, 57, 0], [], instant('10:13')],
      [[63, 57, 0], [], instant('11:00')],
      [[90, 57, 0], ['11:00-11:27'], instant('11:00')],
      [[70, 57, 0], ['11:00-11:07'], instant('11:00')],
      [[0, 57, 0], [], undefined],
      [[63, 57, 0], [], instant('11:00')],
    ]);
  });

  test('gives nothing back to the tracked time that stated time had taken', () => {
    const world = inTurn().at('12:00');
    world.do((draft) => addTime(draft, 3, between('09:00', '10:00')));
    set(world, 3, 15);
    expect(world.minutes()).toEqual([30, 30, 15]);
  });

  test('leaves a running clock running', () => {
    const world = inTurn(false).at('11:05');
    set(world, 1, 30);
    expect([world.minutes(), world.look(1).state]).toEqual([[30, 57, 0], 'running']);
    expect(world.at('11:10').beat('x').minutes()).toEqual([35, 57, 0]);
  });

  test('keeps added hours out of the gaps', () => {
    const world = worldWith('A', 'B').bind(1).at('10:00').beat().at('18:00');
    const gaps = world.gaps();
    set(world, 2, 120);
    expect([world.minutes(), world.gaps()]).toEqual([[40, 120], gaps]);
  });

  test('is refused where the day has no room', () => {
    expect(refusalOf(() => set(inTurn().at('12:00'), 3, 11 * 60)).code).toBe('too-much');
  });
});

const CORRECTIONS = {
  shorten(draft, { task, pick, seconds }) {
    const period = task.periods.filter((each) => !isStated(each))[pick % 3];
    if (period) editPeriod(draft, period.id, { end: Math.max(period.start + 1, period.end - seconds) });
    return [task.id];
  },
  remove(draft, { task, pick }) {
    const period = task.periods.filter((each) => !isStated(each))[pick % 3];
    if (period) removePeriod(draft, period.id);
    return [task.id];
  },
  give(draft, { task, other, pick }) {
    if (task.periods[pick % 3]) editPeriod(draft, task.periods[pick % 3].id, { task: other.id });
    return [task.id, other.id];
  },
  set(draft, { task, seconds }, world) {
    const day = dayOf(draft.now);
    const wanted = Math.max(0, world.timeline.secondsOn(task.id, day) + 2 * seconds - 120);
    setDayTime(draft, task.id, day, wanted);
    return [task.id, { wanted }];
  },
  credit(draft, { task, pick }, world) {
    const gap = world.timeline.gaps()[pick % 2];
    if (gap) answerGap(draft, gap, { kind: 'all' }, task.id);
    return [task.id];
  },
  pauseAt(draft, { task, seconds }) {
    pauseTasksAt(draft, [task], draft.now - 3 * seconds, LATER);
    return [task.id];
  },
  bindAt(draft, { task, seconds }) {
    const left = draft.session('a')?.moves?.map((move) => move.task) ?? [];
    bindAt(draft, 'a', task.id, draft.now - 3 * seconds);
    return [task.id, ...left];
  },
};

test('after any sequence, no run of corrections moves a third task by more than a shared second, and each can be undone', () => {
  const correction = fc.record({
    kind: fc.constantFrom(...Object.keys(CORRECTIONS)),
    pick: fc.nat(11),
    other: fc.nat(11),
    seconds: fc.integer({ min: 1, max: 120 }),
  });
  const property = fc.property(
    plans(FORWARD),
    fc.array(correction, { minLength: 1, maxLength: 5 }),
    (sequence, corrections) => {
      const world = new World();
      world.do(opening);
      for (const plan of sequence.filter(({ kind }) => !['add', 'mv', 'rm', 'close'].includes(kind))) {
        world.now += plan.wait;
        const move = moveOf(plan, world.timeline.state, world.now);
        outcomeOf(() => world.do((draft) => perform(draft, move), move.session, false));
      }
      const seconds = () => [1, 2, 3].map((id) => world.timeline.secondsOn(id));
      for (const { kind, ...choice } of corrections) {
        world.now += 1;
        const [before, steps] = [seconds(), world.stepsOf('local').length];
        const play = (draft) =>
          CORRECTIONS[kind](
            draft,
            { ...choice, task: draft.task(1 + (choice.pick % 3)), other: draft.task(1 + (choice.other % 3)) },
            world,
          );
        let parties = [];
        if (outcomeOf(() => (parties = world.do(play))) !== 'done') continue;
        for (const [index, after] of seconds().entries())
          if (!parties.includes(index + 1)) expect(Math.abs(after - before[index])).toBeLessThanOrEqual(1);
        if (kind === 'set') expect(seconds()[parties[0] - 1]).toBe(parties[1].wanted);
        expect(miscounted(world.timeline)).toEqual([]);
        // An undone bind remains a beat.
        if (kind === 'bindAt' || world.stepsOf('local').length === steps) continue;
        world.undo();
        expect(seconds()).toEqual(before);
        world.redo();
      }
    },
  );
  fc.assert(property, runs(300));
});
