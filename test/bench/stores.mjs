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
const DAY = 86_400;
/** A new task every eight hours, so that 10,000 of them are about ten years. More than that share the ten years. */
const taskSeconds = (count) => Math.min(8 * 3600, Math.floor((8 * 3600 * 10_000) / count));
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

/** A tracked period. Its beats are evenly spread, and the last fifth of it is the tail. */
function tracked(id, start, seconds, beats) {
  if (beats === 0) return [id, start, start + seconds, 'imported'];
  const window = Math.floor(seconds / 5);
  const at = Array.from({ length: beats }, (_, each) => start + Math.floor((each * (seconds - window)) / (beats - 1)));
  return [id, start, start + seconds, 'tracked', at.at(-1), { beats: [{ session: 'bench', window, at }] }];
}

const dateIn = (days) => new Date(Date.now() + days * DAY * 1000).toISOString().slice(0, 10);

/** Every task has an estimate and a tag, and some have dates and a priority. */
const planOf = (index) => ({
  estimateSeconds: 3600 * (1 + (index % 6)),
  tags: [`tag${index % 7}`],
  due: index % 3 === 0 ? dateIn((index % 10) - 2) : undefined,
  planned: index % 10 === 0 ? dateIn(0) : undefined,
  priority: index % 5 === 0 ? 'high' : undefined,
});

/**
 * `count` tasks with ten periods each and two beats in each period, in folders under five clients. The latest are open.
 * `overlapping`, each task overlaps the next; `beatsADay` raises the number of beats; `imported`, there are none.
 */
export function history(count, { overlapping = false, beatsADay = 0, imported = false } = {}) {
  const spacing = taskSeconds(count);
  const beats = imported ? 0 : Math.max(2, Math.round((beatsADay * spacing) / DAY / PERIODS));
  const first = Math.floor(Date.now() / 1000) - 2 * 3600 - count * spacing;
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
    const start = first + index * spacing;
    const closedAt = (at) => (at < count - OPEN_TASKS ? start + spacing : undefined);
    if (index % FOLDER_SIZE === 0)
      folder = add({
        title: `Project ${index / FOLDER_SIZE}`,
        parent: 1 + ((index / FOLDER_SIZE) % 5),
        closedAt: closedAt(index + FOLDER_SIZE - 1),
      });
    const periods = Array.from({ length: PERIODS }, (_, each) => {
      const from = start + Math.floor((each * spacing) / (overlapping ? 8.2 : PERIODS));
      return tracked(index * PERIODS + each + 1, from, Math.floor(spacing / 19.2), beats);
    });
    const items = [{ id: index + 1, text: 'Write a failing test', status: closedAt(index) ? 'done' : 'pending' }];
    add({
      title: `Task ${index}: mend the thing that broke`,
      type: TYPES[index % TYPES.length],
      parent: folder,
      created: start,
      closedAt: closedAt(index),
      ...planOf(index),
      periods,
      items,
    });
  }
  return tasks;
}

/** Puts three periods a day before a task's own, as ten years of stand-ups would. */
function lengthen(task, periods, firstId) {
  const start = (index) => task.periods[0][1] - (periods - index) * 8 * 3600;
  task.periods.unshift(...Array.from({ length: periods }, (_, each) => tracked(firstId + each, start(each), 900, 2)));
}

/** One an hour until now, each still bound to an open task. */
const pastSessions = (count, open) =>
  Array.from({ length: count }, (_, index) => {
    const seen = Math.floor(Date.now() / 1000) - 3600 * (count - index);
    return { id: `past-${index}`, task: open[index % open.length].id, seen, lastBeat: seen, client: 'claude' };
  });

/**
 * A compacted store with that history, and three agents at work in it. Its `shape` is that of `history`, and may give
 * the agents' tasks more `boundPeriods`, or the store more `sessions`.
 */
export function buildStore(count, shape = {}) {
  const { boundPeriods = 0, sessions = 0 } = shape;
  const env = emptyHome();
  const tasks = history(count, shape);
  const open = tasks.filter((task) => task.periods.length > 0).slice(-OPEN_TASKS);
  lengthen(open.at(-3), boundPeriods, count * PERIODS + 1);
  fs.mkdirSync(env.TODO_HOME);
  const next = { task: tasks.length + 1, item: count + 1, period: count * PERIODS + boundPeriods + 1, gap: 1 };
  const head = {
    format: 2,
    storeId: 'bench',
    rev: 1,
    next,
    settings: { window: 1200, weekStart: 1 },
    archive: null,
    clients: {},
  };
  const lists = { sessions: pastSessions(sessions, open), unassigned: [], work: [], places: [], deleted: [], tasks };
  fs.writeFileSync(path.join(env.TODO_HOME, 'store.json'), JSON.stringify({ ...head, ...lists }));
  const archived = open.map(({ id }) => String(id));
  for (const session of ['second', 'third', 'bench']) {
    todo(env, ['task', 'bind', archived.pop(), '--session', session]);
    todo(env, ['hook', 'claude'], promptPayload(env, session));
  }
  return { env, count, tasks, archived };
}
