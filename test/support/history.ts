import fs from 'node:fs';
import path from 'node:path';
import { instant } from './instants.ts';
import type { Sandbox } from './sandbox.ts';

/**
 * Imports an hour's work for each title, one after another with an hour between them, up to `daysAgo` before the
 * sandbox's first day. A title is a path, and may repeat.
 */
export async function importHours(box: Sandbox, titles: readonly string[], daysAgo = 3): Promise<void> {
  const first = instant('00:00') - daysAgo * 86_400 - titles.length * 7200;
  const written = (seconds: number) => new Date(seconds * 1000).toISOString();
  const rows = titles.map((title, index) => [
    title,
    written(first + index * 7200),
    written(first + index * 7200 + 3600),
  ]);
  const file = path.join(box.home, 'hours.csv');
  fs.writeFileSync(file, ['task,start,end', ...rows].join('\n'));
  await box.ok(['import', 'csv', file]);
}

export const numbered = (count: number, name = 'Task'): string[] =>
  Array.from({ length: count }, (_, index) => `${name} ${index + 1}`);

export const hoursIn = async (box: Sandbox): Promise<number> => (await box.json('report all')).elapsedSeconds / 3600;

export const bytesIn = (box: Sandbox): number => Object.values(box.files()).reduce((sum, text) => sum + text.length, 0);
