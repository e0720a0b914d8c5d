import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { inboxOf, keyOf, spentDuring, staleSpansOf } from '../../src/core/time/absence.ts';
import { pauseTask } from '../../src/core/time/pause.ts';
import { addTime } from '../../src/core/time/period.ts';
import { subtract, union } from '../../src/core/time/range.ts';
import { discardStale, settle } from '../../src/core/time/settle.ts';
import { between, span } from '../support/instants.ts';
import { moveOf, opening, outcomeOf, perform, plans, runs } from '../support/moves.ts';
import { refusalOf, World, worldWith } from '../support/world.ts';

const inbox = ({ state, now }) => inboxOf(state, state.tasks(), now);
const asked = (world) =>
  inbox(world).questions.map((each) => [span(each), each.spans.map(keyOf).join(), each.absent.map(span).join()]);
const answer = (world, verdict, index = 0) =>
  world.do((draft) => settle(draft, inbox(world).questions[index], verdict)) / 60;
const worked = (world, task, from, to) => world.do((draft) => addTime(draft, task, between(from, to)));

const [ALL, NONE] = [{ kind: 'all' }, { kind: 'none' }];

/** Three agents fall silent at 09:20, 09:25 and 09:30. */
function lunch() {
  const world = worldWith('One', 'Two', 'Three');
  return world.bind(1, 'a').at('09:05').bind(2, 'b').at('09:10').bind(3, 'c').at('13:00');
}

/** Task 1 has the gap 09:20-13:00, and task 2 has 10:00-11:00. */
function interrupted() {
  const world = worldWith('One', 'Two').bind(1).at('13:00').beat();
  worked(world, 2, '10:00', '11:00');
  return world;
}

/** Task 1 is silent from 09:20, and task 2 earns 11:00-11:20 and is silent after that. */
const twoAbsences = () => worldWith('One', 'Two').bind(1, 'a').at('11:00').bind(2, 'b').at('13:00');

describe('the inbox', () => {
  test('asks once about an absence in which three tasks fell silent', () => {
    expect(asked(lunch())).toEqual([['09:30-13:00', 'silence 3,silence 2,silence 1', '09:30-13:00']]);
  });

  test('asks the same once beats have made gaps of the silences', () => {
    expect(asked(lunch().beat('a').beat('b'))).toEqual([['09:30-13:00', 'silence 3,gap 2,gap 1', '09:30-13:00']]);
  });

  test('asks once about a gap that other work interrupts, and knows what that work was', () => {
    const world = interrupted();
    expect(asked(world)).toEqual([['09:20-13:00', 'gap 1', '09:20-10:00,11:00-13:00']]);
    const spent = spentDuring(between('09:20', '13:00'), world.state.tasks(), world.now);
    expect(spent.map(({ task, seconds }) => [task.id, seconds])).toEqual([[2, 3600]]);
  });

  test('does not ask about a gap that other tasks cover completely', () => {
    const world = interrupted();
    worked(world, 2, '09:00', '13:00');
    expect([asked(world), world.look(1).gaps]).toEqual([[], ['09:20-13:00']]);
  });

  test('asks about the newest absence first', () => {
    expect(asked(twoAbsences())).toEqual([
      ['11:20-13:00', 'silence 2,silence 1', '11:20-13:00'],
      ['09:20-11:00', 'silence 1', '09:20-11:00'],
    ]);
  });

  test('never lets one question enclose another', () => {
    const world = worldWith('One', 'Two').bind(1, 'a').at('10:00').bind(2, 'b').at('11:00').beat('b').at('11:15');
    world.do((draft) => pauseTask(draft, 2));
    expect(asked(world.at('13:00')).map(([range]) => range)).toEqual(['11:15-13:00', '10:20-11:00', '09:20-10:00']);
  });

  test.each([
    ['six hours over midnight', '20:00', '2026-06-11T02:20Z', '2026-06-11T02:20Z', 1],
    ['a second more, which is a night', '20:00', '2026-06-11T02:20:01Z', '2026-06-11T02:20:01Z', 0],
    ['twelve hours within a day', '09:00', '21:20', '21:20', 1],
    ['a gap seven days old', '09:00', '13:00', '2026-06-17T13:00Z', 1],
    ['a gap a second older', '09:00', '13:00', '2026-06-17T13:00:01Z', 0],
  ])('sorts out %s', (_, bound, back, read, questions) => {
    const world = worldWith('One', 'Two').at(bound).bind(1).at(back).bind(2).at(read);
    const isFirstGap = (uncounted) => keyOf(uncounted) === 'gap 1';
    const [open, stale] = [inbox(world).questions, staleSpansOf(world.state, world.now)];
    const counts = [open.flatMap(({ spans }) => spans), stale].map((spans) => spans.filter(isFirstGap).length);
    expect(counts).toEqual([questions, 1 - questions]);
  });

  test.each([
    ['09:04:59', []],
    ['09:05', [['09:00-09:05', 'gap 1', '09:00-09:05']]],
  ])('offers unassigned time from five minutes on: a beat at 09:00, a bind at %s', (bound, questions) => {
    expect(asked(worldWith('One').beat('a').at(bound).bind(1, 'a').at('09:10'))).toEqual(questions);
  });
});

describe('an answer', () => {
  test('credits one task and settles the absence for all', () => {
    const world = lunch();
    expect(answer(world, { credit: ALL, to: 2 })).toBe(210);
    expect([1, 2, 3].map((id) => world.look(id))).toMatchObject([
      { state: 'idle', minutes: 20, gaps: [] },
      { state: 'idle', minutes: 230, gaps: [] },
      { state: 'idle', minutes: 20, gaps: [] },
    ]);
    expect(asked(world)).toEqual([]);
  });

  test.each([
    ['all', { credit: ALL, to: 1 }, 220, ['09:00-09:20', '09:20-13:00']],
    [
      'the uncovered minutes',
      { credit: { kind: 'ranges', ranges: [between('09:20', '10:00'), between('11:00', '13:00')] }, to: 1 },
      160,
      ['09:00-09:20', '09:20-10:00', '11:00-13:00'],
    ],
    ['the last 30m', { credit: { kind: 'last', seconds: 1800 }, to: 1 }, 30, ['09:00-09:20', '12:30-13:00']],
    ['nothing', { credit: NONE }, 0, ['09:00-09:20']],
  ])('that credits %s leaves no gap', (_, verdict, minutes, time) => {
    const world = interrupted();
    expect(answer(world, verdict)).toBe(minutes);
    expect(world.look(1)).toMatchObject({ time, gaps: [] });
  });

  test('that credits more than the question is refused', () => {
    const tooMuch = { credit: { kind: 'first', seconds: 4 * 3600 }, to: 1 };
    expect(refusalOf(() => answer(interrupted(), tooMuch)).code).toBe('more-than-gap');
  });

  test.each([
    [0, [['09:20-11:20', 'gap 2', '09:20-11:00']]],
    [1, [['11:20-13:00', 'silence 2,gap 1', '11:20-13:00']]],
  ])('to one of two absences in a silence (%i) leaves the other to be asked', (index, left) => {
    const world = twoAbsences();
    answer(world, { credit: NONE }, index);
    expect(asked(world)).toEqual(left);
    answer(world, { credit: NONE });
    expect([world.look(1), world.look(2)]).toMatchObject([
      { minutes: 20, gaps: [] },
      { minutes: 20, gaps: [] },
    ]);
  });

  test('gives unassigned time to a task', () => {
    const world = worldWith('One').beat('a').at('10:00');
    expect(answer(world, { credit: ALL, to: 1 })).toBe(20);
    expect([world.look(1).time, asked(world)]).toEqual([['09:00-09:20'], []]);
  });

  test('is one step to undo', () => {
    const world = lunch();
    answer(world, { credit: ALL, to: 2 });
    world.undo();
    expect([asked(world), world.look(2).minutes]).toEqual([asked(lunch()), 20]);
  });
});

test('discarding old gaps takes nights, lasting ones too, and spares the rest', () => {
  const world = worldWith('One', 'Two').at('18:00').bind(1, 'a').bind(2, 'b');
  world.at('2026-06-11T09:00Z').beat('a').at('2026-06-11T10:00Z').beat('a');
  expect(world.do(discardStale)).toBe(2);
  expect([world.look(1), world.look(2)]).toMatchObject([
    { minutes: 40, gaps: ['2026-06-11T09:20Z-2026-06-11T10:00Z'] },
    { minutes: 20, gaps: [], state: 'idle' },
  ]);
});

test('after any sequence, discarding an absence settles all of it and no other', () => {
  const absences = (world) => inbox(world).questions.filter(({ spans }) => spans[0].kind !== 'unassigned');
  const absent = (world) => union(absences(world).flatMap((question) => question.absent));
  const property = fc.property(plans([0, 10, 30, 61, 100, 200]), fc.nat(), (sequence, pick) => {
    const world = new World();
    world.do(opening);
    for (const plan of sequence) {
      world.now += plan.wait;
      const move = moveOf(plan, world.state, world.now);
      outcomeOf(() => world.do((draft) => perform(draft, move), move.session, false));
    }
    for (let open = absences(world); open.length > 0; open = absences(world)) {
      const question = open[pick % open.length];
      const left = absent(world).flatMap((range) => subtract(range, question.absent));
      world.do((draft) => settle(draft, question, { credit: NONE }));
      expect(absent(world).map(span)).toEqual(left.map(span));
    }
  });
  fc.assert(property, runs(200));
});
