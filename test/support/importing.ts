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

function describedTasks(box: Sandbox) {
  const tasks = box.context().store.read((state) => state.tasks());
  const pathOf = ({ title, parent }) =>
    parent === null ? title : `${pathOf(tasks.find(({ id }) => id === parent))} / ${title}`;
  return tasks.map((task) => ({
    ...task,
    path: pathOf(task),
    items: task.items.map(({ status, text }) => `[${status === 'done' ? 'x' : ' '}] ${text}`),
    needs: (task.needs ?? []).map((uid) => tasks.find((each) => each.uid === uid).title),
  }));
}

/** The first task with this title. Its items are written like "[x] text", and what it needs as titles. */
export const taskTitled = (box: Sandbox, title: string) => describedTasks(box).find((task) => task.title === title);

/** Each task's path, with " x" after those that are closed. */
export const outline = (box: Sandbox): string[] =>
  describedTasks(box)
    .map((task) => (task.closedAt === undefined ? task.path : `${task.path} x`))
    .sort();

/** Writes a file in the sandbox and imports it without naming a source. Returns the summary or the error. */
export async function importFile(box: Sandbox, name: string, content: string | Uint8Array, flags = '') {
  fs.writeFileSync(path.join(box.home, name), content);
  return JSON.parse((await box.todo(`import ${name} --json ${flags}`)).out);
}
