import fs from 'node:fs';
import { DASHBOARD, WITH_DATA } from './dashboard.mjs';
import { buildStore, TODO, todo } from './stores.mjs';
import { Pane } from './terminal.mjs';
import { interleave, median, printRatio } from './timing.mjs';

/** One year's tasks and ten years'. A month has as many in both. */
const COUNTS = [1000, 10_000];
const CLIENTS = ['1', '2', '3', '4', '5'];
const TARGET = 1.25;

const monthsAgo = (months, day) => {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth() - months, day)).toISOString().slice(0, 10);
};

/** The first client has an invoice for each month but the last. The others have never been billed. */
function billedStore(count) {
  const { env } = buildStore(count);
  todo(env, ['config', 'set', 'sender', 'Studio']);
  for (const client of CLIENTS)
    todo(env, ['terms', 'set', client, '--rate', '100', '--currency', 'EUR', '--tax', '0', '--address', 'Here']);
  for (let ago = Math.ceil(count / 90); ago > 1; ago--) {
    const days = ['--task', '1', '--from', monthsAgo(ago, 1), '--to', monthsAgo(ago - 1, 0)];
    if (JSON.parse(todo(env, ['report', ...days, '--json'])).focusSeconds > 0) todo(env, ['invoice', 'issue', ...days]);
  }
  return env;
}

async function untilBillingView(env) {
  const pane = new Pane(DASHBOARD, env);
  await pane.until(WITH_DATA);
  const elapsed = (await pane.until('unbilled', () => pane.script.stdin.write('4'))) - pane.began;
  await pane.close();
  return elapsed;
}

export async function history(rounds) {
  console.log('\nTen years of history, as a multiple of one year');
  const stores = COUNTS.map(billedStore);
  const print = (work, [short, long]) =>
    printRatio(work, median(long) / median(short), TARGET, `${median(long).toFixed(0)} ms`);
  for (const line of ['task ls --json', 'invoice preview last-month --task 1', 'invoice preview last-month --task 2']) {
    const jobs = stores.map((env) => () => ({ args: [TODO, ...line.split(' ')], env }));
    print(line, Object.values(interleave(jobs, Math.ceil(rounds / 2))));
  }
  const frames = stores.map(() => []);
  for (let round = 0; round <= rounds / 4; round++)
    for (const [index, env] of stores.entries()) frames[index].push(await untilBillingView(env));
  print('the dashboard, until the billing view shows', frames);
  for (const { HOME } of stores) fs.rmSync(HOME, { recursive: true });
}
