// What `todo hub init --standalone` copies into a repository, as docs/hub.mjs.
import childProcess from 'node:child_process';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { composeBrief } from '../features/agents/hub/brief.ts';
import { HUB, headingsOf, readHubFile } from '../features/agents/hub/files.ts';
import { checkPage } from '../features/agents/hub/page.ts';

const root = path.resolve(fileURLToPath(import.meta.url), '../..');

function run(command: string): number {
  if (command !== 'check' && command !== 'brief') {
    console.error('Usage: node docs/hub.mjs check|brief');
    return 2;
  }
  const page = readHubFile(root, HUB);
  if (page === undefined) throw new Error(`There is no ${HUB}.`);
  if (command === 'brief') {
    console.log(composeBrief({ env: process.env, childProcess: () => childProcess }, root));
    return 0;
  }
  const { faults, warnings } = checkPage(page, headingsOf(root));
  for (const line of [...faults, ...warnings.map((each) => `warning: ${each}`)]) console.error(`${HUB}: ${line}`);
  if (faults.length === 0) console.log(`${HUB} is within its limits.`);
  return Number(faults.length > 0);
}

try {
  process.exitCode = run(process.argv[2] ?? 'check');
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
