import fs from 'node:fs';
import path from 'node:path';
import { buildStore, promptPayload, TODO, todo } from './stores.mjs';
import { EMPTY_SCRIPT, interleave, median, printRatio, ratioOf, timeProcess } from './timing.mjs';

/** The most that each may take, as a multiple of an empty Node script, at 1,000 and at 10,000 tasks. */
const TARGETS = {
  beat: [1.3, 1.3],
  'prompt hook': [1.3, 1.3],
  statusline: [1.3, 1.3],
  'task current': [1.3, 1.3],
  'task add': [1.5, 1.5],
  'item done': [1.5, 1.5],
  'task bind, archived': [1.6, 2.2],
  'task ls': [2.5, 7],
  'report week': [2.5, 7],
  'report all': [undefined, 11],
  'report all, every task overlapping': [undefined, 11],
};

function measure(count, rounds) {
  const { env, archived } = buildStore(count);
  const parallel = buildStore(count, true).env;
  const agent = { ...env, CLAUDE_CODE_SESSION_ID: 'bench' };
  const command = (args, input) => () => ({ args: [TODO, ...args], env: agent, input });
  const empty = () => ({ args: [EMPTY_SCRIPT], env: agent });
  const headPath = path.join(env.TODO_HOME, 'store.json');
  const head = fs.readFileSync(headPath);
  const [item] = JSON.parse(todo(agent, ['task', 'current', '--json'])).items;
  // Each write starts from the same head, so that every bind finds its task archived.
  const fresh = (args) => () => {
    fs.writeFileSync(headPath, head);
    return command(args)();
  };
  const groups = [
    {
      beat: command(['beat']),
      'prompt hook': command(['hook', 'claude'], promptPayload(env)),
      statusline: command(['statusline'], promptPayload(env)),
      'task current': command(['task', 'current']),
    },
    {
      'task add': fresh(['task', 'add', 'One more']),
      'item done': fresh(['item', 'done', item.id]),
      'task bind, archived': fresh(['task', 'bind', archived[0]]),
    },
    {
      'task ls': command(['task', 'ls']),
      'report week': command(['report', 'week']),
      'report all': command(['report', 'all']),
      'report all, every task overlapping': () => ({ args: [TODO, 'report', 'all'], env: parallel }),
    },
  ];
  let baseline;
  groups.forEach((jobs, index) => {
    const { base, ...times } = interleave({ base: empty, ...jobs }, index === 2 ? Math.ceil(rounds / 4) : rounds);
    baseline ??= median(base);
    if (index === 0)
      console.log(`\n${count.toLocaleString('en')} tasks; an empty script takes ${baseline.toFixed(1)} ms`);
    for (const [work, own] of Object.entries(times)) {
      printRatio(
        work,
        ratioOf(own, base),
        TARGETS[work][[1000, 10_000].indexOf(count)],
        `${median(own).toFixed(0)} ms`,
      );
    }
  });

  // Enough adds in a row to cross a compaction, with the head at every size on the way.
  const adds = Array.from({ length: 80 }, () => timeProcess(command(['task', 'add', 'One more'])()));
  printRatio(
    'task add, the slowest of 80 (a compaction)',
    Math.max(...adds) / baseline,
    undefined,
    `${Math.max(...adds).toFixed(0)} ms`,
  );
}

export function commands(rounds) {
  for (const count of [100, 1000, 10_000]) measure(count, rounds);
}
