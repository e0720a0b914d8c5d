import fs from 'node:fs';
import path from 'node:path';
import type { Sandbox } from './sandbox.ts';

/** Made-up data, exported by Timewarrior 1.4.3 and Taskwarrior 2.6.2 in Europe/Berlin. */
export const sample = (name: string): string => path.resolve(import.meta.dirname, '../fixtures/imports', name);

/** Imports text through stdin, and returns the summary or the error. */
export async function importText(box: Sandbox, source: string, text: string | Buffer, flags = '') {
  return JSON.parse((await box.todo(`import ${source} - --json ${flags}`, {}, text)).out);
}

/** Each task as its path, followed by its periods in UTC. */
export async function contents(box: Sandbox): Promise<string[]> {
  const { tasks } = await box.json('export');
  const pathOf = ({ title, parent }) =>
    parent === null ? title : `${pathOf(tasks.find(({ id }) => id === parent))} / ${title}`;
  const short = (iso) => iso.slice(0, 16).replace('2026-06-10T', '');
  return tasks
    .map((task) => [pathOf(task), ...task.periods.map(({ start, end }) => `${short(start)}-${short(end)}`)].join(' '))
    .sort();
}

/** Leaves the store as release 0.1 would have: with origins and periods, and no records. */
export function forgetRecords(box: Sandbox): void {
  fs.writeFileSync(box.path('store.json'), JSON.stringify({ ...box.head(), imports: undefined, seal: undefined }));
}
