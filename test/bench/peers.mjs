import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { DASHBOARD, WITH_DATA } from './dashboard.mjs';
import { buildStore, TODO } from './stores.mjs';
import { intervalsOf } from './sync.mjs';
import { firstFrame } from './terminal.mjs';
import { interleave, median, onPath, printRatio, printRow, ratioOf } from './timing.mjs';

const COUNT = 1000;

function timewarrior(program, { env: ours }, rounds) {
  const env = { ...ours, TIMEWARRIORDB: path.join(ours.HOME, 'timew') };
  fs.mkdirSync(path.join(env.TIMEWARRIORDB, 'data'), { recursive: true });
  fs.writeFileSync(path.join(env.TIMEWARRIORDB, 'timewarrior.cfg'), '');
  for (const { start, end, tags } of intervalsOf(COUNT)) {
    fs.appendFileSync(
      path.join(env.TIMEWARRIORDB, 'data', `${start.slice(0, 4)}-${start.slice(4, 6)}.data`),
      `inc ${start} - ${end} # "${tags}"\n`,
    );
  }
  const { report, summary, single } = interleave(
    {
      report: () => ({ args: [TODO, 'report', 'all'], env }),
      summary: () => ({ program, args: ['summary', ':all'], env }),
      single: () => ({ program, args: ['get', 'dom.active'], env }),
    },
    rounds,
  );
  printRow('timew summary :all', `${median(summary).toFixed(0)} ms`);
  printRatio('report all (of that)', ratioOf(report, summary), 0.4, `${median(report).toFixed(0)} ms`);
  printRow('timew get dom.active', `${median(single).toFixed(0)} ms`);
}

function taskwarrior(program, { env: ours, tasks }, rounds) {
  const env = { ...ours, TASKDATA: path.join(ours.HOME, 'task'), TASKRC: path.join(ours.HOME, 'taskrc') };
  fs.writeFileSync(env.TASKRC, '');
  const input = JSON.stringify(
    tasks.map(({ title, closedAt }) => ({ description: title, status: closedAt ? 'completed' : 'pending' })),
  );
  execFileSync(program, ['import', '-'], { env, input, stdio: ['pipe', 'ignore', 'ignore'] });
  const { add } = interleave({ add: () => ({ program, args: ['add', 'One more'], env }) }, rounds);
  printRow('task add (Taskwarrior)', `${median(add).toFixed(0)} ms`);
}

async function backlog(program, { env, tasks }, rounds) {
  const cwd = path.join(env.HOME, 'board');
  fs.mkdirSync(cwd);
  execFileSync('git', ['init', '-q'], { env, cwd });
  execFileSync(program, ['init', 'bench', '--defaults', '--integration-mode', 'none'], { env, cwd, stdio: 'ignore' });
  for (const { id, title, closedAt } of tasks.slice(-COUNT)) {
    const text = `---\nid: task-${id}\ntitle: "${WITH_DATA}, ${title}"\nstatus: ${closedAt ? 'Done' : 'To Do'}\nassignee: []\ncreated_date: '2026-01-01'\nlabels: []\ndependencies: []\n---\n`;
    fs.writeFileSync(path.join(cwd, 'backlog/tasks', `task-${id} - Task.md`), text);
  }
  const [theirs, ours] = [[], []];
  for (let round = 0; round < rounds; round++) {
    theirs.push(await firstFrame([program, 'board'], env, 'mend', cwd));
    ours.push(await firstFrame(DASHBOARD, env, WITH_DATA));
  }
  printRow('backlog board, first frame', `${median(theirs).toFixed(0)} ms`);
  printRatio('our first frame (of that)', ratioOf(ours, theirs), 0.2, `${median(ours).toFixed(0)} ms`);
}

export async function peers(rounds) {
  console.log('\nPeers, with the same 1,000 tasks and 10,000 periods');
  const store = buildStore(COUNT);
  for (const [name, compare] of Object.entries({ timew: timewarrior, task: taskwarrior, backlog })) {
    if (onPath(name)) await compare(onPath(name), store, Math.ceil(rounds / 5));
    else console.log(`${name} is not on PATH: skipped`);
  }
}
