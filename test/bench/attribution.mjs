import { runSource } from './bundled.mjs';
import { printRow } from './timing.mjs';

const percent = (part) => `${(100 * part).toFixed(1)}%`;

export async function attribution() {
  console.log('\nThe part of a simulated day that is put on the wrong task: your time, and equal shares');
  for (const { name, focus, share } of await runSource('days', { TZ: 'UTC' }))
    printRow(name, `${percent(focus)}  ${percent(share).padStart(5)}`);
}
