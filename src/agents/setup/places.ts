import path from 'node:path';
import type { Host } from '../../app/context.ts';
import type { Client } from '../clients.ts';

/** Where one client keeps its configuration, for the person or for one repository. */
export interface Place {
  readonly client: Client;
  readonly directory: string;
  /** The repository's root, when these are its committed settings. */
  readonly project?: string;
}

function userDirectory({ env, cwd, userHome }: Host, client: Client): string {
  const chosen = {
    claude: env.CLAUDE_CONFIG_DIR,
    codex: env.CODEX_HOME,
    // Unlike the other two, this one stands in for the home directory.
    gemini: env.GEMINI_CLI_HOME && path.join(env.GEMINI_CLI_HOME, '.gemini'),
  }[client];
  return chosen
    ? path.resolve(
        cwd,
        chosen.replace(/^~(?=\/|$)/, () => userHome),
      )
    : path.join(userHome, `.${client}`);
}

export const placeOf = (host: Host, client: Client, project?: string): Place => ({
  client,
  project,
  directory: project === undefined ? userDirectory(host, client) : path.join(project, `.${client}`),
});

export const hooksFile = ({ client, directory }: Place): string =>
  path.join(directory, client === 'codex' ? 'hooks.json' : 'settings.json');

export const setupCommand = ({ client, project }: Place): string =>
  `todo setup ${client}${project === undefined ? '' : ' --project'}`;

/** A path as people write it. */
export const shortPath = ({ userHome }: Host, file: string): string =>
  file.startsWith(`${userHome}/`) ? `~${file.slice(userHome.length)}` : file;
