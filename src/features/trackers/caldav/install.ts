import os from 'node:os';
import { servedStoreOf } from '../../../app/config-directory.ts';
import type { Context } from '../../../app/context.ts';
import { listSome, Refusal } from '../../../base/errors/refusal.ts';
import { grouped } from '../../../base/grouped.ts';
import { hashOf } from '../../../base/hash.ts';
import { readOptionalJson } from '../../../base/system/optional-json.ts';
import { allPeriods } from '../../../model/clock/periods.ts';
import { checkedUrl } from '../http/http.ts';
import { installBundled } from '../plugins/bundled.ts';
import { requireFreeName } from '../plugins/manage.ts';
import { settingsFile } from '../plugins/settings.ts';
import { Calendar, calendarsOf, type Login } from './calendar.ts';
import { type Scope, signatureIn, signatureOf, tagIn } from './events.ts';
import { settingsSchema } from './plugin.ts';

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

export interface CaldavChoice extends Omit<Login, 'env'>, Scope {
  readonly name: string;
  readonly calendar?: string;
  readonly allowsHttp: boolean;
}

const SAMPLES = 12;

/**
 * The tag of the events that this store has sent before, even from another host or directory. They are recognised by
 * their signatures. A store that has sent none gets `fresh`.
 */
async function tagFor({ store }: Context, calendar: Calendar, fresh: string): Promise<string> {
  const byTag = grouped(await calendar.names(), tagIn);
  byTag.delete(undefined);
  if (byTag.size === 0 || byTag.has(fresh)) return fresh;
  const own = new Set(
    store.read((state) => state.tasks().flatMap((task) => allPeriods(task).map((period) => signatureOf(task, period)))),
  );
  for (const [tag = fresh, names] of byTag) {
    const step = Math.ceil(names.length / SAMPLES);
    const sample = await Promise.all(names.filter((_, index) => index % step === 0).map((name) => calendar.get(name)));
    if (2 * sample.filter((text) => own.has(signatureIn(text))).length >= sample.length) return tag;
  }
  return fresh;
}

/** Nothing is installed until the server has accepted the login. */
export async function addCaldav(
  context: Context,
  { name, calendar, allowsHttp, ...given }: CaldavChoice,
): Promise<void> {
  const { env } = context;
  const login = { ...given, url: checkedUrl(await findCalendar({ ...given, env }, calendar), allowsHttp) };
  const old = readOptionalJson(settingsFile(context, name), settingsSchema);
  // Adding the same calendar again only replaces its password.
  if (old?.url !== login.url) requireFreeName(context, name);
  const served = servedStoreOf(context);
  const tag = await tagFor(
    context,
    new Calendar({ ...login, env }),
    hashOf(`${os.hostname()} ${served.store}`).toString(36),
  );
  installBundled(context, name, 'caldav', {
    ...login,
    folder: login.folder ?? old?.folder,
    from: login.from ?? old?.from,
    tag,
    ...served,
  });
}
