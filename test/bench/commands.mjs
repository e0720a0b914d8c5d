import fs from 'node:fs';
import path from 'node:path';
import { buildStore, promptPayload, TODO, todo } from './stores.mjs';
import { EMPTY_SCRIPT, interleave, median, printRatio, ratioOf } from './timing.mjs';

const STORES = {
  '100 tasks': [100],
  '10,000 tasks': [10_000],
  '100,000 tasks': [100_000],
  'a bound task with 10,000 periods': [10_000, { boundPeriods: 10_000 }],
  '1,000 sessions': [10_000, { sessions: 1000 }],
  'every task overlapping': [10_000, { overlapping: true }],
  '200 beats a day': [10_000, { beatsADay: 200 }],
};

/** The most that each may take, as a multiple of an empty Node script, at every size and shape. */
const TARGETS = {
  beat: 1.25,
  'prompt hook': 1.25,
  statusline: 1.15,
  'task current': 1.15,
  'task add': 1.6,
  'item done': 1.6,
  'task bind, archived': 1.6,
  undo: 1.6,
  'task ls': 2,
  'task next': 2,
  'report week': 2,
  'report last-month --task': 2.5,
};
const SLOWEST_TARGET = 3;
/** It prints every task. */
const reportAllTarget = (count) => (count <= 10_000 ? 4 : 15);

/** Returns a function that puts the head back as it is now, and its copy, which would give that away. */
function keepHead({ TODO_HOME }) {
  const files = ['store.json', 'copies/store.json'].map((name) => path.join(TODO_HOME, name));
  const head = fs.readFileSync(files[0]);
  return () => {
    for (const file of files) fs.writeFileSync(file, head);
  };
}

function measure(name, rounds) {
  const { env, archived, count } = buildStore(...STORES[name]);
  const agent = { ...env, CLAUDE_CODE_SESSION_ID: 'bench' };
  const command = (args, input) => () => ({ args: [TODO, ...args], env: agent, input });
  const empty = () => ({ args: [EMPTY_SCRIPT], env: agent });
  const [item] = JSON.parse(todo(agent, ['task', 'current', '--json'])).items;
  const putHeadBack = keepHead(env);
  // Each write starts from the same head, so that every bind finds its task archived.
  const fresh = (args, before) => () => {
    putHeadBack();
    if (before) todo(agent, before);
    return command(args)();
  };
  const compare = (jobs, times) => {
    const { base, ...others } = interleave({ base: empty, ...jobs }, Math.ceil(times));
    for (const [work, own] of Object.entries(others)) {
      const target = TARGETS[work] ?? reportAllTarget(count);
      printRatio(work, ratioOf(own, base), target, `${median(own).toFixed(0)} ms`);
    }
  };

  console.log(`\n${name}`);
  compare(
    {
      beat: command(['beat']),
      'prompt hook': command(['hook', 'claude'], promptPayload(env)),
      statusline: command(['statusline'], promptPayload(env)),
      'task current': command(['task', 'current']),
    },
    rounds,
  );
  compare(
    {
      'task add': fresh(['task', 'add', 'One more']),
      'item done': fresh(['item', 'done', item.id]),
      'task bind, archived': fresh(['task', 'bind', archived[0]]),
      undo: fresh(['undo'], ['task', 'bind', archived[0]]),
    },
    rounds,
  );
  compare(
    {
      'task ls': command(['task', 'ls']),
      'task next': command(['task', 'next']),
      'report week': command(['report', 'week']),
      'report last-month --task': command(['report', 'last-month', '--task', '1']),
    },
    rounds / 2,
  );
  compare({ 'report all': command(['report', 'all']) }, count > 10_000 ? 2 : rounds / 4);

  // Enough adds in a row to cross a compaction, with the head at every size on the way.
  const { base, adds } = interleave({ base: empty, adds: command(['task', 'add', 'One more']) }, 80);
  const slowest = Math.max(...adds);
  printRatio('task add, the slowest of 80', slowest / median(base), SLOWEST_TARGET, `${slowest.toFixed(0)} ms`);
  console.log(`An empty script took ${median(base).toFixed(1)} ms.`);
  fs.rmSync(env.HOME, { recursive: true });
}

/** STORES=100,000 runs only the stores with that in their names. */
export function commands(rounds) {
  for (const name of Object.keys(STORES)) if (name.includes(process.env.STORES ?? '')) measure(name, rounds);
}
