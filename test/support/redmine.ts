import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect } from 'vitest';
import { bestEffort } from '../../src/base/system/errors.ts';
import { eventually } from './eventually.ts';
import { freePort } from './server.ts';
import { rowOf, type TestTracker } from './trackers.ts';

const APPLICATION = '/usr/share/redmine';
const seeded = bestEffort(
  () => /database: (.*)/.exec(fs.readFileSync('/etc/redmine/default/database.yml', 'utf8'))?.[1],
);

/** Only root and the web server's group can read Debian's. */
export const hasRedmine = bestEffort(() => fs.readFileSync(seeded ?? '')) !== undefined;

/** A real Redmine on a copy of its seeded database. It takes seconds to start, so the tests of a file share one. */
export async function startRedmine() {
  const directory = fs.mkdtempSync(path.join(os.tmpdir(), 'todo-redmine-'));
  const [database, keyFile, port] = [path.join(directory, 'db'), path.join(directory, 'key'), await freePort()];
  fs.copyFileSync(seeded as string, database);
  const env = { PATH: process.env.PATH, HOME: directory, RAILS_ENV: 'production', DATABASE_URL: `sqlite3:${database}` };
  const child = spawn('ruby', [path.join(import.meta.dirname, 'redmine.rb'), String(port), keyFile], {
    cwd: APPLICATION,
    env,
    stdio: 'ignore',
  });
  const url = `http://127.0.0.1:${port}/`;
  async function call(method: string, address: string, body?: object) {
    const headers = { 'x-redmine-api-key': fs.readFileSync(keyFile, 'utf8'), 'content-type': 'application/json' };
    const response = await fetch(url + address, { method, headers, body: body && JSON.stringify(body) });
    expect(response.ok, `${method} ${address}`).toBe(true);
    return JSON.parse((await response.text()).trim() || '{}');
  }
  await eventually(() => call('GET', 'users/current.json'));
  let projects = 0;

  /** A new project with two issues. */
  async function project(): Promise<TestTracker & { identifier: string }> {
    const identifier = `shop-${++projects}`;
    await call('POST', 'projects.json', { project: { name: identifier, identifier } });
    const issue = async () =>
      (await call('POST', 'issues.json', { issue: { project_id: identifier, subject: 'Work' } })).issue.id;
    const issues = [await issue(), await issue()];
    const [activity] = (await call('GET', 'enumerations/time_entry_activities.json')).time_entry_activities;
    return {
      url,
      identifier,
      token: fs.readFileSync(keyFile, 'utf8'),
      choice: {},
      key: (which) => `#${issues[which - 1]}`,
      rows: async () =>
        (await call('GET', `time_entries.json?project_id=${identifier}&limit=100`)).time_entries
          .map(({ spent_on, hours, comments }) => rowOf(spent_on, hours, comments))
          .sort(),
      addForeign: (spent_on, comments) =>
        call('POST', 'time_entries.json', {
          time_entry: { issue_id: issues[0], spent_on, comments, hours: 1, activity_id: activity.id },
        }),
    };
  }

  async function stop(): Promise<void> {
    if (child.kill('SIGKILL')) await once(child, 'exit');
    fs.rmSync(directory, { recursive: true, force: true });
  }
  return { project, call, stop };
}
