import * as v from 'valibot';
import { servedEntries } from '../../../app/config-directory.ts';
import type { Env } from '../../../app/context.ts';
import { hashOf } from '../../../base/hash.ts';
import { Http } from '../http/http.ts';
import { Api } from '../services/api.ts';
import { SERVICES } from '../services/index.ts';
import { type Service, targetSchema } from '../services/service.ts';

export const settingsSchema = v.object({
  service: v.picklist(SERVICES.map(({ name }) => name)),
  url: v.string(),
  /** Kept for when the plugin is added again. */
  allowsHttp: v.boolean(),
  token: v.string(),
  /** The user name that goes with the token, if the service needs one. */
  user: v.optional(v.string()),
  /** The uid of the folder to send. */
  folder: v.string(),
  from: v.string(),
  target: targetSchema,
  ...servedEntries,
});
export type PushSettings = v.InferOutput<typeof settingsSchema>;

/** The schema admits only names that are in the list. */
export const serviceOf = ({ service }: Pick<PushSettings, 'service'>): Service =>
  SERVICES.find(({ name }) => name === service) as Service;

export function httpFor(login: Pick<PushSettings, 'service' | 'url' | 'token' | 'user'>, env: Env): Http {
  const service = serviceOf(login);
  return new Http({
    url: service.apiUrl(login.url, login.user),
    credential: service.credential(login.token, login.user),
    code: 'tracker',
    loginRemedy: `${service.tokenHint} To replace it, add the plugin again.`,
    env,
  });
}

export const trackerFor = (settings: PushSettings, env: Env) =>
  serviceOf(settings).open(new Api(httpFor(settings, env)), settings.target);

/** A key that is equal for two plugins that would send the same entries to the same place. */
export const destinationOf = ({ service, url, folder, target }: PushSettings): string =>
  `${service}-${hashOf(`${url} ${target.workspace} ${folder}`).toString(36)}`;
