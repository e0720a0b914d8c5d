import { describe, expect, test } from 'vitest';
import { addTime, editPeriod, removePeriod, splitPeriod } from '../../src/model/timeline/edit.ts';
import { between, instant, span } from '../support/instants.ts';
import { creditGap, discardGap, refusalOf, worldWith } from '../support/world.ts';

/** Task 1 has p1, 09:00-09:20, and g1, 09:20-13:00. Task 2 has run since 13:00; now it is 13:10. */
const withGap = () => worldWith('A', 'B').bind(1).at('13:00').bind(2).at('13:10');
const periods = (world, id) => world.state.task(id).periods.map((each) => `p${each.id} ${span(each)} ${each.kind}`);

describe('added time', () => {
  test('counts once where the task already has it', () => {
    const world = withGap();
    expect(world.do((draft) => addTime(draft, 1, between('08:50', '09:30'))).seconds).toBe(1200);
    expect(periods(world, 1)).toEqual(['p2 08:50-09:00 manual', 'p1 09:00-09:20 tracked', 'p3 09:20-09:30 manual']);
  });

  test('counts once where the running clock has it', () => {
    const world = withGap();
    world.do((draft) => addTime(draft, 2, between('12:50', '13:10')));
    expect(world.look(2).time).toEqual(['12:50-13:00', '13:00-13:10']);
  });

  test('settles the part of a gap that it fills', () => {
    const world = withGap();
    world.do((draft) => addTime(draft, 1, between('10:00', '11:00')));
    expect(world.look(1).gaps).toEqual(['09:20-10:00', '11:00-13:00']);
  });

  test('is marked when an agent vouches for it', () => {
    const add = (actor) => withGap().do((draft) => addTime(draft, 1, between('10:00', '11:00')), actor).periods[0].by;
    expect([add('a'), add('local')]).toEqual(['a', undefined]);
  });

  test.each([
    ['11:00', '10:00', 'ends-before-start'],
    ['10:00', '10:00', 'ends-before-start'],
    ['13:00', '13:10:01', 'future'],
  ])('from %s to %s is refused as %s', (start, end, code) => {
    expect(refusalOf(() => withGap().do((draft) => addTime(draft, 1, between(start, end)))).code).toBe(code);
  });
});

describe('a period', () => {
  test('keeps its id when it moves to another task', () => {
    const world = withGap();
    world.do((draft) => editPeriod(draft, 1, { task: 2 }));
    expect([periods(world, 1), periods(world, 2)]).toEqual([[], ['p1 09:00-09:20 tracked']]);
  });

  test('stays tracked when it shrinks, and what it grows by is manual', () => {
    const world = withGap();
    world.do((draft) => editPeriod(draft, 1, { end: instant('09:15') }));
    expect(periods(world, 1)).toEqual(['p1 09:00-09:15 tracked']);
    world.do((draft) => editPeriod(draft, 1, { start: instant('08:00') }));
    expect(periods(world, 1)).toEqual(['p2 08:00-09:00 manual', 'p1 09:00-09:15 tracked']);
  });

  test('splits only inside itself', () => {
    const world = withGap();
    expect(refusalOf(() => world.do((draft) => splitPeriod(draft, 1, instant('09:20')))).code).toBe('outside');
    world.do((draft) => splitPeriod(draft, 1, instant('09:05')));
    expect(periods(world, 1)).toEqual(['p1 09:00-09:05 tracked', 'p2 09:05-09:20 tracked']);
  });

  test('never hands its id to another', () => {
    const world = withGap();
    world.do((draft) => removePeriod(draft, 1));
    world.do((draft) => addTime(draft, 1, between('09:00', '09:20')));
    expect(periods(world, 1)).toEqual(['p2 09:00-09:20 manual']);
  });
});

describe('a gap', () => {
  test('is gone once part of it is credited', () => {
    const world = withGap();
    world.do((draft) => creditGap(draft, 1, { kind: 'first', seconds: 2700 }));
    expect(periods(world, 1)).toEqual(['p1 09:00-09:20 tracked', 'p2 09:20-10:05 credited']);
    expect(refusalOf(() => world.do((draft) => discardGap(draft, 1))).code).toBe('not-found');
  });

  test('can be credited to another task', () => {
    const world = withGap();
    world.do((draft) => creditGap(draft, 1, { kind: 'all' }, 2));
    expect([world.look(1).minutes, world.look(1).gaps, world.look(2).minutes]).toEqual([20, [], 230]);
  });
});
