import { describe, expect, test } from 'vitest';
import { finishItem } from '../../src/features/proof/model/proof.ts';
import { closeTask, reopenTask } from '../../src/features/tasks/close.ts';
import { bind, unbind } from '../../src/model/binding/bind.ts';
import { pauseTask } from '../../src/model/binding/pause.ts';
import { changeSettings } from '../../src/model/state/settings.ts';
import { editTask } from '../../src/model/tasks/edit.ts';
import { addItems, removeItem } from '../../src/model/tasks/item.ts';
import { addTask, moveTask, removeTask } from '../../src/model/tasks/task.ts';
import { addTime, removePeriod } from '../../src/model/timeline/edit.ts';
import { between, written } from '../support/instants.ts';
import { creditGap, discardGap, refusalOf, worldWith } from '../support/world.ts';

const rename = (title) => (draft) => editTask(draft, 1, { title });

describe('undoing a wrong switch', () => {
  test('gives the time since to the task that was left', () => {
    const world = worldWith('Right', 'Wrong').bind(1).at('09:10').bind(2).at('09:25').beat().at('09:40').beat();
    world.at('09:45').undo();
    expect(world.look(1)).toEqual({ state: 'running', minutes: 45, time: ['09:00-09:45'], gaps: [] });
    expect(world.look(2)).toEqual({ state: 'idle', minutes: 0, time: [], gaps: [] });
    expect(world.state.session('local').task).toBe(1);
  });

  test('hands over a gap as a gap', () => {
    const world = worldWith('Right', 'Wrong').bind(1).at('09:10').bind(2).at('13:00').beat();
    world.at('13:05').undo();
    expect(world.look(1)).toMatchObject({ time: ['09:00-09:30', '13:00-13:05'], gaps: ['09:30-13:00'] });
    expect(world.look(2)).toMatchObject({ time: [], gaps: [] });
  });

  test("that the person made for an agent moves the agent's beats", () => {
    const world = worldWith('Right', 'Wrong').bind(1, 'a');
    world.at('09:10').do((draft) => bind(draft, 'a', 2));
    world.at('09:25').beat('a').at('09:30').undo();
    expect([world.look(1).minutes, world.look(2).minutes]).toEqual([30, 0]);
  });

  test('leaves the other task the time of a session that was already on it', () => {
    const world = worldWith('Right', 'Wrong').bind(1).bind(2, 'a').at('09:10').bind(2).at('09:15').beat('a');
    world.at('09:20').undo();
    expect([world.at('12:00').look(1).time, world.look(2).time]).toEqual([['09:00-09:30'], ['09:00-09:35']]);
  });

  test('leaves a session that has joined since its own beats', () => {
    const world = worldWith('Right', 'Wrong').bind(1).at('09:10').bind(2).at('09:25').beat().at('09:40').bind(2, 'a');
    world.undo();
    expect([world.at('12:00').look(1).time, world.look(2).time]).toEqual([['09:00-09:45'], ['09:40-10:00']]);
  });

  test('takes every one of the beats off a task that another session shares', () => {
    const world = worldWith('A', 'B').bind(1).bind(2, 'x').at('09:15').bind(2);
    for (let beats = 0; beats < 7; beats++) world.at(written(world.now + 900)).beat();
    world.at('11:01').beat('x').at('11:02').undo();
    expect(world.look(1)).toMatchObject({ minutes: 122, gaps: [] });
    expect(world.look(2)).toMatchObject({ minutes: 21, gaps: [] });
  });

  test('plays each beat with the window that it had', () => {
    const world = worldWith('A', 'B').bind(1, 'x').at('09:10').bind(2, 'x').at('11:00').beat('x').at('13:00').beat('x');
    world.at('13:01').do((draft) => changeSettings(draft, { window: 4 * 3600 }));
    world.at('13:02').undo('x');
    expect(world.look(1)).toMatchObject({ minutes: 52, gaps: ['09:30-11:00', '11:20-13:00'] });
  });

  test('does not ask again about a gap that has been discarded since', () => {
    const world = worldWith('Right', 'Wrong').bind(1, 'x').at('09:10').bind(2, 'x').at('13:00').beat('x');
    world.do((draft) => discardGap(draft, 1));
    world.at('13:05').undo('x');
    expect(world.look(1)).toMatchObject({ time: ['09:00-09:30', '13:00-13:05'], gaps: [] });
  });

  test('loses no beats when the time has been set back', () => {
    const world = worldWith('Right', 'Wrong').bind(1).at('09:10').bind(2).at('09:25').beat();
    world.at('08:00').undo();
    expect(world.at('09:40').look(1).time).toEqual(['09:00-09:40']);
  });
});

test.each([
  ['pause', (draft) => pauseTask(draft, 1)],
  ['close', (draft) => closeTask(draft, 1)],
  ['unbind', (draft) => unbind(draft, 'a')],
  ['removal', (draft) => removeTask(draft, 1)],
])('undoing a %s reclaims the beats since', (_, stop) => {
  const world = worldWith('A').bind(1, 'a');
  world.at('09:10').do(stop);
  world.at('09:15').beat('a').at('09:30').beat('a').at('09:45').beat('a').at('09:50').undo();
  expect(world.look(1)).toEqual({ state: 'running', minutes: 50, time: ['09:00-09:50'], gaps: [] });
  expect([world.state.session('a').task, world.state.unassigned]).toEqual([1, []]);
});

test('undoing an answer brings the silence back', () => {
  const world = worldWith('A').bind(1);
  world.at('13:00').do((draft) => pauseTask(draft, 1, { kind: 'all' }));
  world.at('13:01').undo();
  expect(world.look(1)).toEqual({ state: 'silent', minutes: 20, time: ['09:00-09:20'], gaps: [] });
});

test('undoing a first child gives the work back to its parent, with the beats since', () => {
  const world = worldWith('A').bind(1, 'a');
  world.at('09:10').add('Child', 1);
  world.at('09:15').beat('a').at('09:30').undo();
  expect([world.state.tasks().length, world.look(1).time]).toEqual([1, ['09:00-09:30']]);
});

test("undo keeps beats and others' changes to the same task", () => {
  const world = worldWith('Old').bind(1, 'a');
  world.do(rename('New'));
  world.at('09:15').beat('a');
  world.do((draft) => addItems(draft, 1, ['Theirs']), 'a');
  world.do((draft) => editTask(draft, 1, { type: 'bug' }), 'a');
  world.at('09:30').undo();
  expect(world.state.task(1)).toMatchObject({ title: 'Old', type: 'bug', items: [{ text: 'Theirs' }] });
  expect(world.look(1).minutes).toBe(30);
});

test('a bind that is only a beat is no step', () => {
  expect(worldWith('A').bind(1, 'a').at('09:10').bind(1, 'a').at('13:00').bind(1, 'a').stepsOf('a')).toHaveLength(1);
});

/** Folder 2 holds task 3, which has a clock, p1, g1 and i1. Task 4 is closed; it is 10:05. */
function furnished() {
  const world = worldWith('A', 'Folder');
  world.bind(world.add('Child', 2)).at('10:00').beat();
  world.add('Done');
  world.do((draft) => [addItems(draft, 3, ['Step']), closeTask(draft, 4)]);
  return world.at('10:05');
}

const addTo = (parent) => (draft) => addTask(draft, { title: 'New', parent });
const bindAgent = (task) => (draft) => bind(draft, 'a', task);
const reopen = (draft) => reopenTask(draft, 4);
const closeFolder = (draft) => closeTask(draft, 2, { force: true });

test.each([
  ['1 "Theirs" has changed since', rename('Mine'), rename('Theirs')],
  ['1 "Mine" has been removed since', rename('Mine'), (draft) => removeTask(draft, 1)],
  ['6 "New" would be in a folder that is gone', addTo(null), addTo(5)],
  ['5 "New" has changed since', addTo(null), bindAgent(5)],
  ['someone has stopped or started 3 "Child" since', (draft) => pauseTask(draft, 3), bindAgent(3)],
  ['the session has moved to another task since', bindAgent(1), bindAgent(3)],
  ['4 "Done" would be closed while it is worked on', reopen, bindAgent(4)],
  ['4 "Done" would be closed with open tasks in it', reopen, addTo(4)],
  ['2 "Folder" would be closed with open tasks in it', (draft) => removeTask(draft, 3), closeFolder],
  ['2 "Folder" would be a folder with time of its own', (draft) => moveTask(draft, 3, null), bindAgent(2)],
  [
    '3 "Child" would have time that overlaps, or ends before it starts',
    (draft) => removePeriod(draft, 1),
    (draft) => addTime(draft, 3, between('09:00', '09:05')),
  ],
])('undo is refused where %s', (reason, mine, theirs) => {
  const world = furnished();
  world.do(mine);
  world.at('10:10').do(theirs, 'a');
  const { code, message } = refusalOf(() => world.at('10:15').undo());
  expect([code, message.split(': ')[1]]).toEqual(['undo-conflict', `${reason}.`]);
});

test.each([
  ['adding 5 "New"', addTo(3)],
  ['editing 1 "B"', rename('B')],
  ['moving 1 "A"', (draft) => moveTask(draft, 1, 3)],
  ['removing 3 "Child"', (draft) => removeTask(draft, 3)],
  ['the switch to 1 "A"', (draft) => bind(draft, 'local', 1)],
  ['leaving 3 "Child"', (draft) => unbind(draft, 'local')],
  ['pausing 3 "Child"', (draft) => pauseTask(draft, 3)],
  ['closing 3 "Child"', (draft) => closeTask(draft, 3)],
  ['closing 2 "Folder"', closeFolder],
  ['reopening 4 "Done"', reopen],
  ['adding items to 1 "A"', (draft) => addItems(draft, 1, ['Step'])],
  ['a change to an item of 3 "Child"', (draft) => finishItem(draft, 1)],
  ['removing an item from 3 "Child"', (draft) => removeItem(draft, 1)],
  ['settling a gap of 3 "Child"', (draft) => creditGap(draft, 1, { kind: 'all' })],
  ['a change to the time of 3 "Child"', (draft) => removePeriod(draft, 1)],
  ['a change of settings', (draft) => changeSettings(draft, { window: 600 })],
])('undo names what it took back: %s', (label, change) => {
  const world = furnished();
  world.do(change);
  expect(world.undo()).toBe(label);
});

test('a reopening is named for the task that was asked for, not for its folder', () => {
  const world = furnished();
  world.do(closeFolder);
  world.do((draft) => reopenTask(draft, 3));
  expect(world.undo()).toBe('reopening 3 "Child"');
});
