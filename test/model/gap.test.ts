import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { closeTask } from '../../src/features/tasks/close.ts';
import { holdTask } from '../../src/model/binding/hold.ts';
import { pauseTask } from '../../src/model/binding/pause.ts';
import { isNight } from '../../src/model/clock/night.ts';
import { beat } from '../../src/model/sessions/beat.ts';
import { changeSettings } from '../../src/model/state/settings.ts';
import { markNotWork } from '../../src/model/time/unassigned.ts';
import { answerGap, discardNights } from '../../src/model/timeline/answer.ts';
import { addTime, removePeriod } from '../../src/model/timeline/edit.ts';
import { nightsIn } from '../../src/model/timeline/gaps.ts';
import { stateAt } from '../../src/model/upkeep.ts';
import { between, instant, inZone, span } from '../support/instants.ts';
import { moveOf, opening, outcomeOf, perform, plans } from '../support/moves.ts';
import { runs } from '../support/sampling.ts';
import { refusalOf, World, worldWith } from '../support/world.ts';

const [ALL, NONE] = [{ kind: 'all' }, { kind: 'none' }];

const answer = (world, credit, to, index = 0) =>
  world.do((draft) => answerGap(draft, world.timeline.gaps()[index], credit, to));
const worked = (world, task, from, to) => world.do((draft) => addTime(draft, task, between(from, to)));
const states = (world) => world.state.tasks().map(({ id }) => world.look(id).state);

/** Sends a beat every five minutes, at both ends too. */
function write(world, session, from, to, project) {
  for (world.at(from); ; world.now += 300) {
    world.do((draft) => beat(draft, session, { project }), session, false);
    if (world.now >= instant(to)) return world;
  }
}

/** Three clocks run out at 09:20, 09:25 and 09:30. */
function lunch() {
  const world = worldWith('One', 'Two', 'Three');
  return world.bind(1, 'a').at('09:05').bind(2, 'b').at('09:10').bind(3, 'c').at('13:00');
}

describe('an absence', () => {
  test('is one gap, of the task whose clock ran out last, and the others are idle', () => {
    expect([lunch().gaps(), states(lunch())]).toEqual([['09:30-13:00 on 3'], ['idle', 'idle', 'silent']]);
  });

  test('keeps its id when it ends, whichever task the person comes back to', () => {
    const world = lunch();
    const [{ id }] = world.timeline.gaps();
    world.at('13:01').beat('loose').at('13:05').beat('a').beat('b');
    expect(world.timeline.gaps()).toMatchObject([{ id, task: 3, end: instant('13:05') }]);
    expect(states(world)).toEqual(['running', 'running', 'idle']);
  });

  test('is never time on another task', () => {
    const world = worldWith('One', 'Two').bind(1, 'x').bind(2, 'y');
    for (let turn = 0; turn < 20; turn++) {
      world.now += 11 * 60;
      expect(world.beat(turn % 2 ? 'x' : 'y').gaps()).toEqual([]);
    }
  });

  test('ends where other work began, and none follows a pause', () => {
    const world = worldWith('One', 'Two').bind(1, 'x').at('09:30').bind(2, 'y');
    write(world, 'y', '09:35', '11:00').do((draft) => pauseTask(draft, 2));
    expect(world.at('11:30').beat('x').gaps()).toEqual(['09:20-09:30 on 1']);
    answer(world, ALL);
    expect(world.minutes()).toEqual([30, 90]);
  });

  test('does not follow the end of a hold', () => {
    const world = worldWith('One', 'Call').bind(1, 'x');
    world.do((draft) => holdTask(draft, 2, instant('10:00')));
    expect([world.at('12:00').gaps(), states(world)]).toEqual([[], ['idle', 'idle']]);
  });

  test('is one gap when two clocks ran out in the same second, and either task asks about it', () => {
    for (const id of [1, 2]) {
      const world = worldWith('One', 'Two').bind(1, 'a').bind(2, 'b').at('13:00');
      expect(world.gaps()).toEqual(['09:20-13:00 on 1']);
      expect(refusalOf(() => world.do((draft) => pauseTask(draft, id))).code).toBe('needs-answer');
      world.do((draft) => pauseTask(draft, id, { kind: 'later' }));
      expect(world.at('14:00').gaps()).toEqual([`09:20-13:00 on ${id}`]);
    }
  });

  test.each([
    ['09:20:59', []],
    ['09:21', ['09:20-09:21 on 1']],
  ])('is asked about from a minute on: until %s', (back, gaps) => {
    const world = worldWith('One').bind(1).at(back);
    expect(world.gaps()).toEqual(gaps);
    expect(
      outcomeOf(() =>
        worldWith('One')
          .bind(1)
          .at(back)
          .do((draft) => pauseTask(draft, 1)),
      ),
    ).toBe(gaps[0] ? 'needs-answer' : 'done');
    expect(world.beat().gaps()).toEqual(gaps);
  });

  test('gives way to time that is stated for any task', () => {
    const world = worldWith('One', 'Two').bind(1).at('13:00').beat();
    worked(world, 2, '10:00', '11:00');
    expect(world.gaps()).toEqual(['09:20-10:00 on 1', '11:00-13:00 on 1']);
    worked(world, 2, '09:00', '13:00');
    expect([world.gaps(), world.look(1).gaps]).toEqual([[], []]);
  });

  test('never expires', () => {
    const world = worldWith('One').bind(1).at('13:00');
    world.do((draft) => pauseTask(draft, 1, { kind: 'later' }));
    expect(world.at('2027-06-10T09:00Z').gaps()).toEqual(['09:20-13:00 on 1']);
  });

  test('leaves a task that lapsed weeks ago idle, to be closed without a question', () => {
    const world = worldWith('Old', 'New').bind(1, 'x').at('09:10').bind(2, 'y').at('2026-07-05T09:00Z').beat('y');
    expect(world.look(1).state).toBe('idle');
    expect(outcomeOf(() => world.do((draft) => closeTask(draft, 1)))).toBe('done');
  });
});

describe('an answer', () => {
  test('credits one task and settles the absence for all', () => {
    const world = lunch();
    answer(world, ALL, 2);
    expect([1, 2, 3].map((id) => world.look(id))).toMatchObject([
      { state: 'idle', minutes: 20, gaps: [] },
      { state: 'idle', minutes: 230, gaps: [] },
      { state: 'idle', minutes: 20, gaps: [] },
    ]);
    expect(world.gaps()).toEqual([]);
  });

  test.each([
    ['all', ALL, ['09:00-09:20', '09:20-13:00']],
    [
      'some ranges',
      { kind: 'ranges', ranges: [between('09:00', '10:00'), between('11:00', '13:00')] },
      ['09:00-09:20', '09:20-10:00', '11:00-13:00'],
    ],
    ['the last 30m', { kind: 'last', seconds: 1800 }, ['09:00-09:20', '12:30-13:00']],
    ['nothing', NONE, ['09:00-09:20']],
  ])('that credits %s leaves no gap', (_, credit, time) => {
    const world = worldWith('One').bind(1).at('13:00').beat();
    answer(world, credit);
    expect(world.look(1)).toMatchObject({ time, gaps: [] });
  });

  test('that credits more than the gap is refused', () => {
    expect(refusalOf(() => answer(lunch(), { kind: 'first', seconds: 4 * 3600 })).code).toBe('more-than-gap');
  });

  test('to one of two absences leaves the other to be asked', () => {
    const world = worldWith('One', 'Two').bind(1, 'a').at('11:00').bind(2, 'b').at('13:00');
    answer(world, NONE, undefined, 1);
    expect(world.gaps()).toEqual(['09:20-11:00 on 1']);
  });

  test('"I left at the last message" takes off the tail, and gives it to no other clock', () => {
    const world = lunch();
    expect(world.minutes()).toEqual([5, 5, 20]);
    answer(world, { kind: 'left' });
    expect([world.minutes(), world.gaps()]).toEqual([[5, 5, 0], []]);
  });

  test('is one step to undo', () => {
    const world = lunch();
    answer(world, ALL, 2);
    world.undo();
    expect([world.gaps(), world.look(2).minutes]).toEqual([lunch().gaps(), 20]);
  });
});

describe('messages with no task', () => {
  /** The person's clock is on task 1 from 09:00 to 11:00, and from 10:00 to 10:30 they write elsewhere. */
  function withHobby(project) {
    const world = write(worldWith('Client', 'Other').bind(1, 'x'), 'x', '09:05', '09:55');
    write(world, 'loose', '10:00', '10:10', project).beat('loose');
    world.at('10:12').beat('x');
    write(world, 'second', '10:14', '10:29', project).at('10:31').beat('x');
    write(world, 'x', '10:35', '11:00').do((draft) => pauseTask(draft, 1));
    return world;
  }

  test('gather into one gap, whoever sent them, which takes its seconds by the nearest beat', () => {
    const world = withHobby();
    expect([world.gaps(), world.timeline.gaps()[0].seconds / 60, world.minutes()]).toEqual([
      ['10:00-10:30 on none'],
      28,
      [92, 0],
    ]);
  });

  test.each([
    ['credited to the task that ran beside them', ALL, 1, [120, 0]],
    ['credited to another', ALL, 2, [92, 28]],
    ['credited in part', { kind: 'first', seconds: 900 }, 2, [92, 15]],
    ['discarded', NONE, undefined, [92, 0]],
  ])('can be %s', (_, credit, to, minutes) => {
    const world = withHobby();
    answer(world, credit, to);
    expect([world.minutes(), world.gaps()]).toEqual([minutes, []]);
    world.undo();
    expect([world.minutes(), world.gaps()]).toEqual([[92, 0], ['10:00-10:30 on none']]);
  });

  test.each([
    ['09:14:59', [], 20],
    ['09:15', ['09:10-09:20 on none'], 10],
  ])('are a side question while they span under five minutes: from 09:10 to %s', (last, gaps, minutes) => {
    const world = worldWith('One').bind(1, 'x').at('09:10').beat('loose').at(last).beat('loose').at('09:20');
    expect([world.gaps(), world.minutes()]).toEqual([gaps, [minutes]]);
  });

  test('end an absence, which a side question does not', () => {
    const world = worldWith('One').bind(1, 'x').at('10:00').beat('loose').at('10:02');
    expect(world.gaps()).toEqual(['09:20-10:02 on 1']);
    expect(world.at('10:06').beat('loose').gaps()).toEqual(['09:20-10:00 on 1', '10:00-10:06 on none']);
  });

  test("are nobody's time in a project that is not work, then and later", () => {
    const world = withHobby('/blog');
    world.do((draft) => markNotWork(draft, '/blog'));
    write(world.at('12:00').bind(1, 'x'), 'loose', '12:00:30', '12:10:30', '/blog').at('12:15');
    expect([world.gaps(), world.minutes()]).toEqual([[], [92.5, 0]]);
  });

  test("do not gain the seconds that are taken off a task, which are nobody's", () => {
    const world = withHobby();
    const before = world.timeline.gaps();
    world.do((draft) => removePeriod(draft, draft.task(1).periods[0].id));
    expect([world.timeline.gaps(), world.minutes()]).toEqual([before, [0, 0]]);
  });

  test('that are credited leave their task the absence after them, with its tail', () => {
    const world = write(worldWith('One', 'Two'), 'loose', '09:00', '09:30').at('11:00').bind(2);
    answer(world, ALL, 1);
    expect([world.gaps(), world.minutes()]).toEqual([['09:50-11:00 on 1'], [50, 0]]);
    answer(world, { kind: 'left' });
    expect([world.gaps(), world.minutes()]).toEqual([[], [30, 0]]);
  });

  test('of other projects stay open when one is marked as not work', () => {
    const world = write(write(worldWith('One'), 'a', '09:00', '09:30', '/blog'), 'b', '09:40', '10:00', '/shop');
    world.at('12:00').do((draft) => markNotWork(draft, '/blog'));
    expect(world.gaps()).toEqual(['09:40-10:20 on none']);
  });
});

describe('a night', () => {
  // 2026-06-10 is a Wednesday.
  test.each([
    ['from the evening on', '06-10T15:00', '06-11T09:00', true],
    ['from just before', '06-10T14:59', '06-11T09:00', false],
    ['from after midnight', '06-11T01:00', '06-11T09:00', true],
    ['from dawn', '06-11T05:00', '06-11T11:01', true],
    ['from after dawn', '06-11T05:01', '06-11T12:00', false],
    ['of just six hours', '06-10T23:00', '06-11T05:00', false],
    ['that ends before dawn', '06-10T18:00', '06-11T04:59', false],
    ['over a weekend', '06-12T17:00', '06-15T09:00', true],
    ['with a whole weekday in it', '06-11T17:00', '06-15T09:00', false],
    ['with most of a weekday in it', '06-10T17:00', '06-11T23:00', true],
  ])('%s, %s to %s: %s', (_, start, end, is) => {
    inZone('Europe/Berlin');
    expect(isNight(between(`2026-${start}+02:00`, `2026-${end}+02:00`), {})).toBe(is);
  });

  test('begins at the hour that the person has set', () => {
    const world = worldWith('One').at('16:00').bind(1).at('2026-06-11T09:00Z').beat();
    expect(world.gaps()).toEqual([]);
    world.do((draft) => changeSettings(draft, { evening: 18 * 60 }));
    expect(world.gaps()).toEqual(['16:20-2026-06-11T09:00Z on 1']);
  });

  test('is asked about only by a pause or a close in it', () => {
    const world = worldWith('One').at('18:00').bind(1).at('2026-06-11T09:00Z');
    expect([world.gaps(), outcomeOf(() => world.do((draft) => pauseTask(draft, 1)))]).toEqual([[], 'needs-answer']);
  });

  test('can be discarded with all the others, which spares the gaps', () => {
    const world = worldWith('One').at('18:00').bind(1).at('2026-06-11T09:00Z').beat().at('2026-06-11T18:00Z').beat();
    expect(world.at('2026-06-12T09:00Z').do(discardNights)).toBe(2);
    expect([nightsIn(stateAt(world.state, world.now), world.now), world.look(1)]).toMatchObject([
      [],
      { state: 'idle', gaps: ['2026-06-11T09:20Z-2026-06-11T18:00Z'] },
    ]);
  });
});

test('after any sequence, discarding a gap settles all of it and no other, and changes no time', () => {
  const property = fc.property(plans([0, 10, 30, 61, 100, 200]), fc.nat(), (sequence, pick) => {
    const world = new World();
    world.do(opening);
    for (const plan of sequence) {
      world.now += plan.wait;
      const move = moveOf(plan, world.state, world.now);
      outcomeOf(() => world.do((draft) => perform(draft, move), move.session, false));
    }
    const minutes = world.minutes();
    for (let open = world.timeline.gaps(); open.length > 0; open = world.timeline.gaps()) {
      answer(world, NONE, undefined, pick % open.length);
      expect(world.timeline.gaps().map(span)).toEqual(open.toSpliced(pick % open.length, 1).map(span));
    }
    expect(world.minutes()).toEqual(minutes);
  });
  fc.assert(property, runs(200));
});
