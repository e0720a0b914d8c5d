// npm run bench [-- SECTION...]. ROUNDS sets how many times each process is run.
import os from 'node:os';
import { attribution } from './attribution.mjs';
import { commands } from './commands.mjs';
import { cost } from './cost.mjs';
import { dashboard, week } from './dashboard.mjs';
import { history } from './history.mjs';
import { kills } from './kills.mjs';
import { machines } from './machines.mjs';
import { peers } from './peers.mjs';
import { sync } from './sync.mjs';
import { turn } from './turn.mjs';

const SECTIONS = { attribution, commands, history, turn, dashboard, week, sync, machines, peers, cost, kills };

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SECTIONS);
const unknown = names.find((name) => !Object.hasOwn(SECTIONS, name));
if (unknown) throw new Error(`There is no section "${unknown}". Pick from: ${Object.keys(SECTIONS).join(', ')}`);

console.log(`Node ${process.version}, ${os.availableParallelism()} cores of ${os.cpus()[0]?.model}`);
for (const name of names) await SECTIONS[name](Number(process.env.ROUNDS ?? 40));
