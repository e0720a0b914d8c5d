import path from 'node:path';
import type { Host } from '../../../app/context.ts';
import { projectRoot } from '../../../app/project.ts';
import { expandHome } from '../../../base/system/paths.ts';
import type { Client } from '../clients/index.ts';
import { CLIENTS, PROFILES } from '../clients/index.ts';
import { realPath } from '../config-files/plan.ts';
import type { Place } from '../profile/profile.ts';

/** The client's place in `project`, or without one its user-level place. */
export function placeOf({ env, cwd, userHome }: Host, client: Client, project?: string): Place {
  const profile = PROFILES[client];
  const { homeName = `.${client}`, projectName = `.${client}` } = profile;
  const fromEnv = profile.directoryFromEnv?.(env);
  const userDirectory = fromEnv ? path.resolve(cwd, expandHome(fromEnv, userHome)) : path.join(userHome, homeName);
  const directory = project === undefined ? userDirectory : path.join(project, projectName);
  return { client, profile, directory, userDirectory, project };
}

/** The user-level place, and then the current project's unless that is the same directory. */
export function placesOf(host: Host, client: Client): Place[] {
  const [user, project] = [placeOf(host, client), placeOf(host, client, projectRoot(host.cwd))];
  return realPath(project.directory) === realPath(user.directory) ? [user] : [user, project];
}

/** The other clients' places at the same level: in the same project, or user-level. */
export const otherPlaces = (host: Host, place: Place): Place[] =>
  CLIENTS.filter((client) => client !== place.client).map((client) => placeOf(host, client, place.project));
