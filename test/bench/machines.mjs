import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { buildStore, DIST, emptyHome, promptPayload, SCRATCH, TODO, todo } from './stores.mjs';
import { EMPTY_SCRIPT, interleave, median, printRatio, printRow, ratioOf, timeProcess } from './timing.mjs';

const SYNC = path.join(DIST, 'todo-sync.cjs');
const syncing = (env, ...args) => ({ args: [SYNC, ...args], env });
const empty = (env) => () => ({ args: [EMPTY_SCRIPT], env });
const newPlace = () => fs.mkdtempSync(path.join(SCRATCH, 'place-'));
const took = (times) => `${median(times).toFixed(0)} ms`;

/** A store, an empty one that has joined it, and how long each join took. */
function pair(count, shape, place = newPlace()) {
  const [{ env, tasks }, other] = [buildStore(count, shape), emptyHome()];
  const [first, second] = [env, other].map((each) => timeProcess(syncing(each, 'join', place)));
  return { env, other, tasks, first, second, place };
}

function hook(rounds) {
  const [plain, { env: joined }] = [buildStore(1000).env, pair(1000)];
  const job = (env) => () => ({ args: [TODO, 'hook', 'claude'], env, input: promptPayload(env) });
  const { without, within } = interleave({ without: job(plain), within: job(joined) }, 3 * rounds);
  printRatio('the hook in a joined store (of one that is not)', ratioOf(within, without), 1.05, took(within));
}

function oneEdit(what, { env, other }, edit, rounds) {
  const send = (round) => {
    todo(env, edit(round));
    return syncing(env, 'run');
  };
  const times = interleave({ base: empty(env), sending: send, receiving: () => syncing(other, 'run') }, rounds);
  for (const way of ['sending', 'receiving'])
    printRatio(`${way} ${what}`, ratioOf(times[way], times.base), 15, took(times[way]));
}

/** Each has an edit to send, which knows nothing of those that it receives. */
function crossedEdits(envs, rounds) {
  const edit = (env, index) => (round) => {
    todo(env, ['task', 'edit', `${5001 + index}`, '--title', `Round ${round}`]);
    return syncing(env, 'run');
  };
  const { base, ...times } = interleave({ base: empty(envs[0]), ...envs.map(edit) }, rounds);
  const slowest = base.map((_, round) => Math.max(...Object.values(times).map((each) => each[round])));
  printRatio(`crossed edits, the slowest of ${envs.length} machines`, ratioOf(slowest, base), undefined, took(slowest));
}

function exchanges(rounds) {
  const [small, large] = [pair(1000), pair(10_000)];
  for (const [which, name] of [
    ['first', 'the first join'],
    ['second', 'an empty store joining'],
  ])
    printRatio(`${name}, 10,000 tasks (of 1,000)`, large[which] / small[which], 10, `${large[which].toFixed(0)} ms`);
  const bytes = fs
    .readdirSync(large.place, { recursive: true })
    .reduce((sum, name) => sum + fs.statSync(path.join(large.place, name)).size, 0);
  printRow('the place, for each machine', `${(bytes / 2e6).toFixed(1)} MB`);
  const rename = (round) => ['task', 'edit', '5000', '--title', `Round ${round}`];
  oneEdit('a rename, 10,000 tasks', large, rename, rounds);
  oneEdit('a new task', large, (round) => ['task', 'add', `Round ${round}`], rounds);
  const third = emptyHome();
  timeProcess(syncing(third, 'join', large.place));
  crossedEdits([large.env, large.other, third], rounds);
  const bare = newPlace();
  execFileSync('git', ['init', '--bare', '--quiet', bare], { env: large.env });
  oneEdit('a rename through git', pair(10_000, {}, bare), rename, rounds);
  const long = pair(10_000, { boundPeriods: 10_000 });
  oneEdit(
    'a note on a task of 10,000 periods',
    long,
    (round) => ['task', 'edit', '--note', `${round}`, '--session', 'bench'],
    rounds,
  );
}

export function machines(rounds) {
  console.log('\nSeveral machines');
  exchanges(Math.ceil(rounds / 4));
  hook(rounds);
}
