import { servedStoreOf } from '../../../app/config-directory.ts';
import { type Context, readStore } from '../../../app/context.ts';
import { monthOf } from '../../../base/dates/calendar.ts';
import { dateAt } from '../../../base/dates/calendar-date.ts';
import { parseFirstDay } from '../../../base/dates/when.ts';
import { BadInput, Refusal } from '../../../base/errors/refusal.ts';
import { readOptionalJson } from '../../../base/system/optional-json.ts';
import { parseTaskId } from '../../../format/id.ts';
import { checkedUrl, Rejected } from '../http/http.ts';
import { pluginNames } from '../plugins/directory.ts';
import { requireFreeName } from '../plugins/manage.ts';
import { settingsFile } from '../plugins/settings.ts';
import { Api } from '../services/api.ts';
import type { TypedTarget } from '../services/service.ts';
import { httpFor, type PushSettings, serviceOf, settingsSchema } from './settings.ts';

/** The options of `todo-sync add`, as typed. */
export interface PushChoice extends Omit<TypedTarget, 'title'> {
  readonly task?: string;
  readonly from?: string;
  readonly url?: string;
  readonly allowHttp?: boolean;
}

export const pushSettingsOf = (context: Context, name: string): PushSettings | undefined =>
  readOptionalJson(settingsFile(context, name), settingsSchema);

/** Two plugins that send one task to one server would send its time twice. */
function requireNoOverlap(context: Context, service: string, url: string, folder: number, own: string): void {
  readStore(context, (state) => {
    const pathOf = (id: number) => [...state.ancestors(state.task(id)).map((each) => each.id), id];
    for (const name of pluginNames(context).filter((each) => each !== own)) {
      const other = pushSettingsOf(context, name);
      const sent = other?.service === service && other.url === url ? state.withUid(other.folder) : undefined;
      if (sent && (pathOf(folder).includes(sent.id) || pathOf(sent.id).includes(folder)))
        throw new Refusal(
          'taken',
          `The plugin "${name}" already sends some of that time there.`,
          `Remove it first: todo-sync rm ${name}`,
        );
    }
  });
}

/** The options with which an installed plugin was added, so that adding it again needs only the new token. */
function choiceOf(context: Context, plugin: string, service: string): PushChoice {
  const old = pushSettingsOf(context, plugin);
  if (old?.service !== service) return {};
  const { folder: task, from, url, allowsHttp: allowHttp, user, target } = old;
  return { ...target, task, from, url, allowHttp, user };
}

/**
 * Checks the options with the server, and returns the settings and a summary of what goes where. It asks for the token
 * only after all local checks have passed.
 */
export async function choosePush(
  context: Context,
  plugin: string,
  name: string,
  typed: PushChoice,
  askToken: () => Promise<string>,
): Promise<{ settings: PushSettings; summary: string }> {
  const service = serviceOf({ service: name });
  const choice = { ...choiceOf(context, plugin, name), ...typed };
  const { task, url: address = service.defaultUrl, allowHttp: allowsHttp = false, user } = choice;
  if (task === undefined || address === undefined)
    throw new BadInput(
      'usage',
      `${service.label} needs ${task === undefined ? '--task, the folder to send' : '--url'}.`,
      'See: todo-sync add --help',
    );
  const url = checkedUrl(address, allowsHttp);
  const now = context.now();
  const from = choice.from === undefined ? dateAt(monthOf(now).start) : parseFirstDay(choice.from, now);
  const folder = readStore(context, (state) => state.task(parseTaskId(state, task)));
  const old = pushSettingsOf(context, plugin);
  // Adding the same folder and server again only replaces the token.
  if (old?.service !== name || old.url !== url || old.folder !== folder.uid) requireFreeName(context, plugin);
  requireNoOverlap(context, name, url, folder.id, plugin);
  const token = (await askToken()).trim();
  if (!/^[!-~]+$/.test(token))
    throw new BadInput('usage', 'A token is one word of plain characters.', service.tokenHint);
  const login = { service: name, url, allowsHttp, token, user };
  const http = httpFor(login, context.env);
  const { target, summary } = await service.choose(new Api(http), { ...choice, title: folder.title }).catch((error) => {
    throw error instanceof Rejected && error.status === 403 ? http.loginFailure(error.status, error.reason) : error;
  });
  return {
    settings: { ...login, folder: folder.uid, from, target, ...servedStoreOf(context) },
    summary: `"${folder.title}" from ${from} on to ${summary}`,
  };
}
