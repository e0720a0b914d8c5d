import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { buildStore, todo } from './stores.mjs';
import { median, printRow } from './timing.mjs';

const EVENTS = ['UserPromptSubmit', ...Array(50).fill('PostToolUse'), 'Stop'];
/** Far less than a real model takes between two calls. */
const MODEL_MS = 100;

/** Runs the installed hooks of one turn as a client does, and returns how long it waited for them. */
async function waitedIn(env, hooks, heedsAsync) {
  let waited = 0;
  const running = [];
  for (const event of EVENTS) {
    const [hook] = hooks[event][0].hooks;
    const start = performance.now();
    const child = spawn('/bin/sh', ['-c', hook.command], { env, cwd: env.HOME, stdio: ['pipe', 'ignore', 'ignore'] });
    child.stdin.end(JSON.stringify({ session_id: 'bench', cwd: env.HOME, hook_event_name: event, prompt: 'Go on.' }));
    running.push(once(child, 'close'));
    if (!(hook.async && heedsAsync)) await running.at(-1);
    waited += performance.now() - start;
    await delay(MODEL_MS);
  }
  await Promise.all(running);
  return waited;
}

export async function turn(rounds) {
  const { env } = buildStore(10_000);
  todo(env, ['setup', 'claude']);
  const { hooks } = JSON.parse(fs.readFileSync(path.join(env.HOME, '.claude/settings.json'), 'utf8'));
  const [waiting, installed] = [[], []];
  for (let round = 0; round < rounds / 8; round++) {
    waiting.push(await waitedIn(env, hooks, false));
    installed.push(await waitedIn(env, hooks, true));
  }
  console.log('\nThe delay that hooks add to a turn of 50 tool calls');
  printRow('waiting for every hook', `${median(waiting).toFixed(0)} ms`);
  printRow('with tool hooks in the background', `${median(installed).toFixed(0)} ms`);
}
