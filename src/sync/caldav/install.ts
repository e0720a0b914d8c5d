import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { quote } from 'shlex';
import type { Context } from '../../app/context.ts';
import { hashOf } from '../../core/hash.ts';
import { BadInput, listSome, Refusal } from '../../core/refusal.ts';
import { replaceFile } from '../../platform/files.ts';
import { resolveLinks } from '../../platform/paths.ts';
import { installPlugin, settingsFile } from '../manage.ts';
import { Calendar, calendarsOf, type Login } from './calendar.ts';

export function checkedUrl(text: string, allowsHttp: boolean): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !['http:', 'https:'].includes(url.protocol) || url.username || url.search) {
    throw new BadInput(
      'bad-url',
      '--url is not a plain http or https address.',
      'Write it like https://cloud.example.com/remote.php/dav/, with the login in --user.',
    );
  }
  const isLoopback = /^(localhost|127\.\d+\.\d+\.\d+|\[::1\])$/.test(url.hostname);
  if (url.protocol === 'http:' && !isLoopback && !allowsHttp)
    throw new BadInput(
      'bad-url',
      'Over http the password would travel unencrypted.',
      'Use https, or add --allow-http.',
    );
  return url.origin + url.pathname.replace(/\/?$/, '/');
}

async function findCalendar(login: Login, wanted: string | undefined): Promise<string> {
  if (wanted === undefined && (await new Calendar(login).exists())) return login.url;
  const calendars = await calendarsOf(login);
  const found = calendars.find(({ name }) => name.toLowerCase() === wanted?.toLowerCase());
  if (found) return found.url;
  throw new Refusal(
    'no-calendar',
    wanted === undefined ? 'That address is not one calendar.' : `There is no calendar "${wanted}".`,
    calendars.length > 0
      ? `Pick one with --calendar: ${listSome(calendars.map(({ name }) => `"${name}"`))}`
      : 'Make a calendar on the server first.',
  );
}

export interface CaldavChoice extends Login {
  readonly name: string;
  readonly calendar?: string;
  readonly allowsHttp: boolean;
}

/** Nothing is installed until the server has accepted the login. Returns the calendar's address. */
export async function addCaldav(
  context: Context,
  { name, calendar, allowsHttp, ...login }: CaldavChoice,
): Promise<string> {
  const url = checkedUrl(await findCalendar(login, calendar), allowsHttp);
  fs.mkdirSync(context.store.directory, { recursive: true, mode: 0o700 });
  const store = resolveLinks(context.store.directory);
  // The same again after `rm` and `add`, so that the events already there are recognised.
  const tag = hashOf(`${os.hostname()} ${store}`).toString(36);
  const file = settingsFile(context, name);
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  replaceFile(file, `${JSON.stringify({ ...login, url, tag, store }, null, 2)}\n`, 0o600);
  installPlugin(context, name, `#!/bin/sh\nexec todo-sync caldav ${quote(file)}\n`);
  return url;
}
