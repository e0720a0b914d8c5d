import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export const DIST = path.resolve(import.meta.dirname, '../../dist');
export const TODO = path.join(DIST, 'todo.cjs');
export const SCRATCH = fs.mkdtempSync(path.join(os.tmpdir(), 'todo-bench-'));
process.on('exit', () => fs.rmSync(SCRATCH, { recursive: true, force: true }));

const PERIODS = 10;
const TYPES = ['feature', 'bug', 'chore', 'research', 'docs', 'review'];
/** A new task every eight hours, so that 10,000 of them are about ten years. */
const TASK_SECONDS = 8 * 3600;
const FOLDER_SIZE = 25;
const OPEN_TASKS = 60;

/** An empty HOME, and only the variables that a program cannot do without: others can double Node's start. */
export function emptyHome() {
  const HOME = fs.mkdtempSync(path.join(SCRATCH, 'home-'));
  const PATH = `${path.dirname(process.execPath)}:/usr/bin:/bin`;
  return {
    HOME,
    PATH,
    TODO_HOME: path.join(HOME, 'store'),
    TZ: 'Europe/Berlin',
    LANG: 'C.UTF-8',
    TERM: 'xterm-256color',
  };
}

export const todo = (env, args, input) =>
  execFileSync(process.execPath, [TODO, ...args], { env, cwd: env.HOME, input, encoding: 'utf8', maxBuffer: 1 << 30 });

export const promptPayload = (env, session = 'bench') =>
  JSON.stringify({
    session_id: session,
    cwd: env.HOME,
    hook_event_name: 'UserPromptSubmit',
    prompt: 'Carry on, please.',
  });

/** `count` tasks with ten periods each, in folders under five clients. The latest are open. `inParallel`, each overlaps the next. */
export function history(count, inParallel = false) {
  const first = Math.floor(Date.now() / 1000) - 2 * 3600 - count * TASK_SECONDS;
  const tasks = [];
  const add = (fields) =>
    tasks.push({
      id: tasks.length + 1,
      rev: 1,
      type: 'task',
      created: first,
      clock: null,
      items: [],
      gaps: [],
      periods: [],
      ...fields,
    });
  for (let client = 1; client <= 5; client++) add({ title: `Client ${client}`, parent: null });
  let folder;
  for (let index = 0; index < count; index++) {
    const start = first + index * TASK_SECONDS;
    const closedAt = (at) => (at < count - OPEN_TASKS ? start + TASK_SECONDS : undefined);
    if (index % FOLDER_SIZE === 0)
      folder = add({
        title: `Project ${index / FOLDER_SIZE}`,
        parent: 1 + ((index / FOLDER_SIZE) % 5),
        closedAt: closedAt(index + FOLDER_SIZE - 1),
      });
    const periods = Array.from({ length: PERIODS }, (_, each) => {
      const from = start + each * (inParallel ? 3500 : TASK_SECONDS / PERIODS);
      return [index * PERIODS + each + 1, from, from + 1500, 'tracked', from + 1200];
    });
    const items = [{ id: index + 1, text: 'Write a failing test', status: closedAt(index) ? 'done' : 'pending' }];
    add({
      title: `Task ${index}: mend the thing that broke`,
      type: TYPES[index % TYPES.length],
      parent: folder,
      created: start,
      closedAt: closedAt(index),
      periods,
      items,
    });
  }
  return tasks;
}

/** A compacted store with that history, and three agents at work in it. */
export function buildStore(count, inParallel = false) {
  const env = emptyHome();
  const tasks = history(count, inParallel);
  fs.mkdirSync(env.TODO_HOME);
  const next = { task: tasks.length + 1, item: count + 1, period: count * PERIODS + 1, gap: 1 };
  const head = {
    format: 1,
    storeId: 'bench',
    rev: 1,
    next,
    settings: { window: 1200, weekStart: 1 },
    archive: null,
    clients: {},
  };
  const lists = { sessions: [], unassigned: [], work: [], places: [], deleted: [], tasks };
  fs.writeFileSync(path.join(env.TODO_HOME, 'store.json'), JSON.stringify({ ...head, ...lists }));
  const open = tasks
    .filter((task) => task.periods.length > 0)
    .slice(-OPEN_TASKS)
    .map(({ id }) => String(id));
  for (const session of ['second', 'third', 'bench']) {
    todo(env, ['task', 'bind', open.pop(), '--session', session]);
    todo(env, ['hook', 'claude'], promptPayload(env, session));
  }
  return { env, count, tasks, archived: open };
}
