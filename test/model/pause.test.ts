import { describe, expect, test } from 'vitest';
import { closeTask, reopenTask } from '../../src/features/tasks/close.ts';
import { parseAnswer } from '../../src/format/answer.ts';
import { pauseTask } from '../../src/model/binding/pause.ts';
import { addTime } from '../../src/model/timeline/edit.ts';
import { between, span } from '../support/instants.ts';
import { refusalOf, worldWith } from '../support/world.ts';

/** Silent from 09:30, and now it is 13:00. */
const afterLunch = () => worldWith('A').bind(1).at('09:10').beat().at('13:00');

describe.each([
  ['pause', 'paused', (draft, answer) => pauseTask(draft, 1, answer)],
  ['close', 'closed', (draft, answer) => closeTask(draft, 1, { answer })],
])('%s', (_, state, stop) => {
  const answer = (world, text) => world.do((draft) => stop(draft, text && parseAnswer(text, world.now)));

  test('ends the period now, up to exactly a window after the last beat', () => {
    const world = afterLunch().at('09:30');
    answer(world);
    expect(world.at('13:00').look(1)).toEqual({ state, minutes: 30, time: ['09:00-09:30'], gaps: [] });
  });

  test('refuses to guess what a silence was', () => {
    const refusal = refusalOf(() => answer(afterLunch()));
    expect([refusal.code, span(refusal.gap)]).toEqual(['needs-answer', '09:30-13:00']);
  });

  test.each([
    ['all', 240, ['09:30-13:00'], []],
    ['none', 30, [], []],
    ['later', 30, [], ['09:30-13:00']],
    ['45m', 75, ['09:30-10:15'], []],
    ['3h30m', 240, ['09:30-13:00'], []],
    ['last:45m', 75, ['12:15-13:00'], []],
    ['until:11:00', 120, ['09:30-11:00'], []],
    ['until:9:30', 30, [], []],
  ])('with the answer %s makes the total %d minutes', (text, minutes, credited, gaps) => {
    const world = afterLunch();
    answer(world, text);
    expect(world.look(1)).toEqual({ state, minutes, time: ['09:00-09:30', ...credited], gaps });
  });

  test.each(['3h31m', 'last:4h', 'until:13:01', 'until:9:00'])('refuses %s, which is more than the gap', (text) => {
    expect(refusalOf(() => answer(afterLunch(), text)).code).toBe('more-than-gap');
  });

  test('refuses an amount when there is no silence', () => {
    expect(refusalOf(() => answer(afterLunch().at('09:20'), '45m')).message).toBe('There is no silence to credit.');
  });

  test('does not ask about a silence that has been filled by hand', () => {
    const world = afterLunch();
    world.do((draft) => addTime(draft, 1, between('09:30', '13:00')));
    answer(world);
    expect(world.look(1)).toMatchObject({ state, minutes: 240 });
  });

  test('keeps the observed time when the clock has been set back', () => {
    const world = afterLunch().at('08:00');
    answer(world);
    expect(world.look(1).time).toEqual(['09:00-09:10']);
  });
});

test('a pause holds for every session until one binds', () => {
  const world = worldWith('A').bind(1, 'a').bind(1, 'b');
  world.at('09:10').do((draft) => pauseTask(draft, 1), 'a');
  expect(world.at('09:15').beat('b').at('09:20').look(1)).toMatchObject({ state: 'paused', minutes: 10 });
  expect(world.bind(1, 'b').at('09:35').beat('a').at('09:50').look(1).minutes).toBe(40);
});

test("close unbinds the task's sessions, and reopening does not bind them again", () => {
  const world = worldWith('A').bind(1, 'a').bind(1, 'b');
  world.do((draft) => closeTask(draft, 1));
  world.do((draft) => reopenTask(draft, 1));
  expect([world.look(1).state, world.state.sessionsOn(1)]).toEqual(['idle', []]);
});

describe('a folder', () => {
  const states = (world) => [1, 2, 3].map((id) => world.look(id).state);
  function folder() {
    const world = worldWith('Folder');
    world.add('Running', 1);
    world.add('Idle', 1);
    return world.bind(2).at('09:10');
  }

  test('pauses the clocks in it', () => {
    const world = folder();
    world.do((draft) => pauseTask(draft, 1));
    expect(states(world)).toEqual(['folder', 'paused', 'idle']);
  });

  test('closes over open tasks only by force, and opens again with any of them', () => {
    const world = folder();
    expect(refusalOf(() => world.do((draft) => closeTask(draft, 1))).code).toBe('open-tasks');
    world.do((draft) => closeTask(draft, 1, { force: true }));
    expect(states(world)).toEqual(['closed', 'closed', 'closed']);
    world.do((draft) => reopenTask(draft, 3));
    expect(states(world)).toEqual(['folder', 'closed', 'idle']);
  });
});
