import { describe, expect, test } from 'vitest';
import { closeTask } from '../../src/features/tasks/close.ts';
import { unbind } from '../../src/model/binding/bind.ts';
import { pauseTask } from '../../src/model/binding/pause.ts';
import { spanOfUnassigned } from '../../src/model/clock/clock.ts';
import { changeSettings } from '../../src/model/state/settings.ts';
import { instant, span } from '../support/instants.ts';
import { refusalOf, worldWith } from '../support/world.ts';

const unassigned = ({ state }) => state.unassigned.map((each) => span(spanOfUnassigned(each)));
const setWindow = (world, minutes) => world.do((draft) => changeSettings(draft, { window: minutes * 60 }));

describe('binding', () => {
  test('is a beat', () => {
    const world = worldWith('A').bind(1).at('09:05');
    expect(world.look(1)).toEqual({ state: 'running', minutes: 5, time: ['09:00-09:05'], gaps: [] });
  });

  test('lifts a pause', () => {
    const world = worldWith('A').bind(1);
    world.at('09:10').do((draft) => pauseTask(draft, 1));
    world.at('10:00').bind(1).at('10:05');
    expect(world.look(1)).toEqual({ state: 'running', minutes: 15, time: ['09:00-09:10', '10:00-10:05'], gaps: [] });
  });

  test('to the same task again does not cut its period', () => {
    expect(worldWith('A').bind(1).at('09:10').bind(1).at('09:15').look(1).time).toEqual(['09:00-09:15']);
  });

  test('to a closed task is refused', () => {
    const world = worldWith('A');
    world.do((draft) => closeTask(draft, 1));
    expect(refusalOf(() => world.bind(1))).toMatchObject({
      code: 'closed',
      remedy: { step: 'reopen', task: 1 },
    });
  });
});

describe('a beat', () => {
  test('starts the clock of a bound task that has none', () => {
    const world = worldWith('A').bind(1, 'a').at('10:00').bind(1, 'b');
    world.at('10:05').do((draft) => unbind(draft, 'b'));
    expect(world.look(1).state).toBe('idle');
    expect(world.at('11:00').beat('a').at('11:05').look(1).time).toEqual(['09:00-09:20', '10:00-10:05', '11:00-11:05']);
  });

  test('is ignored when the time has been set back, and nothing is ever negative', () => {
    const world = worldWith('A').at('10:00').bind(1).at('10:10').beat().at('09:30').beat();
    expect(world.look(1)).toEqual({ state: 'running', minutes: 0, time: [], gaps: [] });
    expect(world.at('10:15').look(1).minutes).toBe(15);
    expect(world.at('11:00').look(1).minutes).toBe(30);
  });

  test('from an unbound session is kept as unassigned time, until the session binds', () => {
    const world = worldWith('A').beat('a').at('09:10').beat('a').at('09:15').bind(1, 'a').at('09:20');
    expect(unassigned(world)).toEqual(['09:00-09:15']);
    expect(world.look(1).time).toEqual(['09:15-09:20']);
  });

  test('on a paused task adds no time, and is kept as unassigned', () => {
    const world = worldWith('A').bind(1, 'a');
    world.at('09:10').do((draft) => pauseTask(draft, 1));
    world.at('09:30').beat('a').at('12:00');
    expect(world.look(1)).toMatchObject({ state: 'paused', minutes: 10 });
    expect(unassigned(world)).toEqual(['09:30-09:50']);
  });

  test('exactly one window after the last does not split', () => {
    const world = worldWith('A').bind(1).at('09:20');
    expect(world.look(1).state).toBe('running');
    expect(world.beat().at('09:25').look(1)).toMatchObject({ time: ['09:00-09:25'], gaps: [] });
  });

  test('one second later splits, and so short a stretch between is no gap', () => {
    const world = worldWith('A').bind(1).at('09:20:01').beat().at('09:25');
    expect(world.look(1)).toMatchObject({ time: ['09:00-09:20', '09:20:01-09:25'], gaps: [] });
  });

  test('after lunch leaves a gap that counts for nothing, and a period that remembers its last beat', () => {
    const world = worldWith('A').bind(1).at('09:10').beat().at('13:00').beat().at('13:05');
    expect(world.look(1)).toMatchObject({ state: 'running', minutes: 35, gaps: ['09:30-13:00'] });
    expect(world.state.task(1).periods).toEqual([
      {
        id: 1,
        start: instant('09:00'),
        end: instant('09:30'),
        kind: 'tracked',
        lastBeat: instant('09:10'),
        beats: [{ session: 'local', window: 1200, at: [instant('09:00'), instant('09:10')] }],
      },
    ]);
  });
});

describe('the cap', () => {
  test('applies on read', () => {
    const world = worldWith('A').bind(1).at('09:10').beat().at('13:00');
    expect(world.look(1)).toEqual({ state: 'silent', minutes: 30, time: ['09:00-09:30'], gaps: [] });
    expect(world.state.task(1).periods).toEqual([]);
  });

  test('keeps the window of the last beat, so a new setting never rewrites the past', () => {
    const world = worldWith('A').bind(1).at('10:00');
    setWindow(world, 120);
    expect(world.look(1)).toMatchObject({ state: 'silent', minutes: 20 });
    expect(world.beat().at('13:00').look(1).time).toEqual(['09:00-09:20', '10:00-12:00']);
  });

  test.each([0.5, 24 * 60 + 1])('cannot be %d minutes', (minutes) => {
    expect(refusalOf(() => setWindow(worldWith(), minutes)).code).toBe('bad-window');
  });
});

describe('switching', () => {
  test('stops the clock of the task that is left', () => {
    const world = worldWith('A', 'B').bind(1).at('09:10').bind(2).at('09:15');
    expect(world.look(1)).toEqual({ state: 'idle', minutes: 10, time: ['09:00-09:10'], gaps: [] });
    expect(world.look(2).time).toEqual(['09:10-09:15']);
  });

  test('never asks: a silence becomes a gap', () => {
    const world = worldWith('A', 'B').bind(1).at('13:00').bind(2);
    expect(world.look(1)).toEqual({ state: 'idle', minutes: 20, time: ['09:00-09:20'], gaps: ['09:20-13:00'] });
  });

  test('twice in one second keeps no empty period', () => {
    const world = worldWith('A', 'B', 'C').bind(1).at('09:10').bind(2).bind(3);
    expect(world.state.task(2)).toMatchObject({ clock: null, periods: [], gaps: [] });
    expect(world.look(3).state).toBe('running');
  });

  test.each([
    ['beat exactly a window ago', '09:20', false, 'running'],
    ['beat longer ago', '09:20:01', false, 'idle'],
    ['has ended', '09:15', true, 'idle'],
  ])('where another session on the task %s, at %s', (_, time, ended, state) => {
    const world = worldWith('A', 'B').bind(1, 'a').at('09:10').bind(1, 'b');
    world.do((draft) => draft.updateSession('a', { ended }));
    expect(world.at(time).bind(2, 'b').look(1).state).toBe(state);
  });
});

test('two sessions on one task share one clock', () => {
  const world = worldWith('A').bind(1, 'a').at('09:10').bind(1, 'b').at('09:15').beat('a').at('09:25').beat('b');
  expect(world.at('12:00').look(1)).toMatchObject({ minutes: 45, time: ['09:00-09:45'] });
});
