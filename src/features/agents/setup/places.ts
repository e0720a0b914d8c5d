import path from 'node:path';
import type { Host } from '../../../app/context.ts';
import { expandHome } from '../../../base/system/paths.ts';
import type { Client } from '../clients/index.ts';
import { PROFILES } from '../profiles/profiles.ts';

/** Where one client keeps its configuration, for the person or for one repository. */
export interface Place {
  readonly client: Client;
  readonly directory: string;
  /** The repository's root, when these are its committed settings. */
  readonly project?: string;
}

function userDirectory({ env, cwd, userHome }: Host, client: Client): string {
  const chosen = PROFILES[client].movedDirectory(env);
  return chosen
    ? path.resolve(cwd, expandHome(chosen, userHome))
    : path.join(userHome, PROFILES[client].homeName ?? `.${client}`);
}

export const placeOf = (host: Host, client: Client, project?: string): Place => ({
  client,
  project,
  directory:
    project === undefined
      ? userDirectory(host, client)
      : path.join(project, PROFILES[client].projectName ?? `.${client}`),
});

export const hooksFile = ({ client, directory }: Place): string => path.join(directory, PROFILES[client].hooks.file);

export const setupCommand = ({ client, project }: Place): string =>
  `todo setup ${client}${project === undefined ? '' : ' --project'}`;
