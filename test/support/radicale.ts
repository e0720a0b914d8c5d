import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { eventually } from './eventually.ts';
import { freePort } from './server.ts';

export const hasRadicale = spawnSync('sh', ['-c', 'command -v radicale']).status === 0;
export const PASSWORD = 'pass wörd$1';

const unescaped = (text: string) => text.replace(/\\(.)/g, (_, mark) => (mark === 'n' ? '\n' : mark));

/** A real CalDAV server on loopback, where "me" has the calendar Work. It goes with the test. */
export class Radicale {
  private readonly directory = fs.mkdtempSync(path.join(os.tmpdir(), 'todo-radicale-'));
  private process?: ChildProcess;
  readonly url: string;
  readonly work: string;

  static async open(): Promise<Radicale> {
    const server = new Radicale(await freePort());
    await server.start();
    await server.makeCalendar('work', 'Work');
    return server;
  }

  private constructor(private readonly port: number) {
    this.url = `http://127.0.0.1:${port}/`;
    this.work = `${this.url}me/work/`;
    fs.writeFileSync(path.join(this.directory, 'users'), `me:${PASSWORD}\n`);
    const config = `[server]\nhosts = 127.0.0.1:${port}
[auth]\ntype = htpasswd\nhtpasswd_filename = users\nhtpasswd_encryption = plain\ndelay = 0
[storage]\nfilesystem_folder = data\n`;
    fs.writeFileSync(path.join(this.directory, 'config'), config);
    onTestFinished(async () => {
      await this.stop();
      fs.rmSync(this.directory, { recursive: true, force: true });
    });
  }

  async start(): Promise<void> {
    const env = { PATH: process.env.PATH, HOME: this.directory };
    this.process = spawn('radicale', ['--config', 'config'], { cwd: this.directory, env, stdio: 'ignore' });
    await eventually(async () => (await once(net.connect(this.port, '127.0.0.1').end(), 'connect')).length);
  }

  async stop(): Promise<void> {
    if (this.process?.kill('SIGKILL')) await once(this.process, 'exit');
  }

  async request(method: string, url: string, body?: string): Promise<string> {
    const authorization = `Basic ${Buffer.from(`me:${PASSWORD}`).toString('base64')}`;
    const response = await fetch(url, { method, body, headers: { authorization, connection: 'close' } });
    if (!response.ok) throw new Error(`${method} ${url} answered ${response.status}`);
    return response.text();
  }

  makeCalendar(slug: string, name: string): Promise<string> {
    const properties = `<set><prop><displayname>${name}</displayname></prop></set>`;
    const body = `<C:mkcalendar xmlns="DAV:" xmlns:C="urn:ietf:params:xml:ns:caldav">${properties}</C:mkcalendar>`;
    return this.request('MKCALENDAR', `${this.url}me/${slug}/`, body);
  }

  /** Each event's properties, as the server has understood them, in order of time. */
  async events(calendar = this.work): Promise<Record<string, string>[]> {
    const text = (await this.request('GET', calendar)).replace(/\r\n[ \t]/g, '');
    const properties = (block: string) =>
      Object.fromEntries(
        [...block.matchAll(/^([A-Z-]+):(.*)/gm)].map(([, name, value = '']) => [name, unescaped(value)]),
      );
    return (text.match(/^BEGIN:VEVENT$.*?^END:VEVENT$/gms) ?? [])
      .map(properties)
      .sort((a, b) => a.DTSTART.localeCompare(b.DTSTART));
  }
}
