import * as v from 'valibot';
import { servedEntries } from '../../../app/config-directory.ts';
import type { Env } from '../../../app/context.ts';
import { hashOf } from '../../../base/hash.ts';
import { Http } from '../http/http.ts';
import { Api } from '../services/api.ts';
import { clockify } from '../services/clockify.ts';
import { jira } from '../services/jira.ts';
import { redmine } from '../services/redmine.ts';
import { type Service, targetSchema } from '../services/service.ts';
import { toggl } from '../services/toggl.ts';

export const SERVICES = { toggl, clockify, jira, redmine } satisfies Record<string, Service>;
export type ServiceName = keyof typeof SERVICES;

export const settingsSchema = v.object({
  service: v.picklist(Object.keys(SERVICES) as ServiceName[]),
  url: v.string(),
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

export function httpFor(
  {
    service: name,
    url,
    allowsHttp,
    token,
    user,
  }: Pick<PushSettings, 'service' | 'url' | 'allowsHttp' | 'token' | 'user'>,
  env: Env,
): Http {
  const service: Service = SERVICES[name];
  const credential = service.credential(token, user);
  return new Http({
    url: service.apiUrl(url, user),
    allowsHttp,
    credential,
    code: 'tracker',
    loginRemedy: `${service.tokenHint} To replace it, add the plugin again.`,
    env,
  });
}

export const trackerFor = (settings: PushSettings, env: Env) =>
  SERVICES[settings.service].open(new Api(httpFor(settings, env)), settings.target);

/** A key that is equal for two plugins that would send the same entries to the same place. */
export const destinationOf = ({ service, url, folder, target }: PushSettings): string =>
  `${service}-${hashOf(`${url} ${target.workspace} ${folder}`).toString(36)}`;
