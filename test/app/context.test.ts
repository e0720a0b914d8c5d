import { expect, test } from 'vitest';
import { createContext, sessionOf, storeHome } from '../../src/app/context.ts';
import { Sandbox } from '../support/sandbox.ts';
import { refusalOf, World } from '../support/world.ts';

test.each([
  [{}, '/home/me/.local/share/todo'],
  [{ XDG_DATA_HOME: '/data' }, '/data/todo'],
  [{ XDG_DATA_HOME: 'relative', TODO_HOME: '' }, '/home/me/.local/share/todo'],
  [{ XDG_DATA_HOME: '/data', TODO_HOME: '/mine' }, '/mine'],
  [{ TODO_HOME: 'here' }, '/project/here'],
  [{ TODO_HOME: '~/tasks' }, '/home/me/tasks'],
])('with %j the store is in %s', (env, directory) => {
  expect(storeHome({ env, cwd: '/project', userHome: '/home/me' })).toBe(directory);
});

test.each([
  ['flag', 'flag', { TODO_SESSION: 'variable', CLAUDE_CODE_SESSION_ID: 'outer' }],
  ['variable', undefined, { TODO_SESSION: 'variable', CLAUDE_CODE_SESSION_ID: 'outer' }],
  ['outer', undefined, { TODO_SESSION: '', CLAUDE_CODE_SESSION_ID: 'outer' }],
  ['inner', undefined, { CLAUDE_CODE_SESSION_ID: 'outer', CODEX_SESSION_ID: 'inner' }],
  ['local', undefined, {}],
])('the session is "%s" given --session %s and %j', (expected, flag, env) => {
  const world = new World();
  world.do((draft) => [draft.updateSession('outer', { heard: 1 }), draft.updateSession('inner', { heard: 2 })]);
  expect(sessionOf(createContext(new Sandbox().host(env), flag), world.state)).toBe(expected);
});

test.each(['yesterday', '2026-06-10T09:00'])('TODO_NOW=%s is refused, not ignored', (TODO_NOW) => {
  expect(refusalOf(() => createContext(new Sandbox().host({ TODO_NOW }))).code).toBe('bad-time');
});
