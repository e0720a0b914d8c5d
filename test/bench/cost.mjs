// Compares `todo cost` with ccusage, which must be on PATH: npm i -g ccusage@20.0.24
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { emptyHome, TODO, todo } from './stores.mjs';
import { EMPTY_SCRIPT, interleave, median, onPath, printRatio, printRow, ratioOf } from './timing.mjs';

const BYTES = 200e6;
const CONVERSATIONS = 200;
const APART_MS = 3 * 3_600_000;
const WORDS = 'The quick "brown" fox jumps over the lazy dog.\n'.repeat(400);

/** A tool's result, and a reply of two blocks that each repeat its figures. */
function exchangeOf(session, index, ms) {
  const common = { sessionId: session, timestamp: new Date(ms).toISOString(), cwd: '/project', gitBranch: 'main' };
  const usage = {
    input_tokens: 3 + (index % 50),
    output_tokens: 100 + (index % 900),
    cache_read_input_tokens: 20_000 + 400 * (index % 300),
    cache_creation_input_tokens: index % 3000,
  };
  const result = { type: 'tool_result', content: WORDS.slice(0, 200 + ((index * 7919) % 12_000)) };
  const block = (text) => ({
    ...common,
    type: 'assistant',
    requestId: `req_${session}_${index}`,
    message: { id: `msg_${session}_${index}`, model: 'claude-sonnet-4-5', content: [{ type: 'text', text }], usage },
  });
  const rows = [
    { ...common, type: 'user', message: { content: [result] } },
    block(WORDS.slice(0, 300)),
    block(WORDS.slice(0, 900)),
  ];
  return rows.map((row) => `${JSON.stringify(row)}\n`).join('');
}

function writeTranscripts({ HOME }) {
  const directory = path.join(HOME, '.claude/projects/project');
  fs.mkdirSync(directory, { recursive: true });
  for (let each = 0; each < CONVERSATIONS; each++) {
    const start = Date.now() - (each + 1) * APART_MS;
    let text = '';
    for (let index = 0; text.length < BYTES / CONVERSATIONS; index++)
      text += exchangeOf(`s${each}`, index, start + index * 10_000);
    fs.writeFileSync(path.join(directory, `s${each}.jsonl`), text);
  }
  return path.join(directory, 's0.jsonl');
}

function peakMegabytes(env, args) {
  const probe = path.join(env.HOME, 'probe.cjs');
  fs.writeFileSync(
    probe,
    "process.on('exit', () => require('fs').writeSync(2, String(process.resourceUsage().maxRSS)));",
  );
  return Number(spawnSync(process.execPath, ['-r', probe, TODO, ...args], { env, encoding: 'utf8' }).stderr) / 1024;
}

export function cost(rounds) {
  console.log('\nCost, on 200 MB of transcripts');
  const program = onPath('ccusage');
  if (!program) return console.log('ccusage is not on PATH: skipped');
  const env = emptyHome();
  const latest = writeTranscripts(env);
  const fresh = (name) => ({ ...env, TODO_HOME: path.join(env.HOME, `store-${name}`) });
  const [theirs, ours] = [
    ['claude', 'daily', '--offline', '--json'],
    ['cost', 'all', '--json'],
  ];
  todo(env, ['--session', 's0', 'task', 'add', 'Ship', '--bind']);
  const times = interleave(
    {
      empty: () => ({ args: [EMPTY_SCRIPT], env }),
      ccusage: () => ({ program, args: theirs, env }),
      first: (round) => ({ args: [TODO, ...ours], env: fresh(round) }),
      grown(round) {
        fs.appendFileSync(latest, exchangeOf('s0', 1000 + round, Date.now()));
        return { args: [TODO, ...ours], env };
      },
      same: () => ({ args: [TODO, ...ours], env }),
    },
    Math.ceil(rounds / 5),
  );
  const ms = (name) => `${median(times[name]).toFixed(0)} ms`;
  printRow('an empty Node script', ms('empty'));
  printRow('ccusage claude daily', ms('ccusage'));
  printRatio('first reading (of that)', ratioOf(times.first, times.ccusage), 1, ms('first'));
  printRatio('later reading, with a new request', ratioOf(times.grown, times.ccusage), 0.1, ms('grown'));
  printRatio('later reading, with nothing new', ratioOf(times.same, times.ccusage), 0.1, ms('same'));
  const peak = peakMegabytes(fresh('peak'), ours);
  printRow('first reading, peak memory', `${peak.toFixed(0)} MB`, '150 MB', peak <= 150);
  const { totals } = JSON.parse(execFileSync(program, theirs, { env, encoding: 'utf8' }));
  const expected = [totals.inputTokens, totals.outputTokens, totals.cacheReadTokens, totals.cacheCreationTokens];
  const isEqual = Object.values(JSON.parse(todo(env, ours)).tokens).join() === expected.join();
  printRow('tokens of each kind', isEqual ? 'equal' : 'DIFFERENT', "ccusage's", isEqual);
}
