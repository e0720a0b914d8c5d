import path from 'node:path';
import { configDirectory } from '../../../app/config-directory.ts';
import { abbreviateHome } from '../../../base/system/paths.ts';
import type { SetupJob } from './profile.ts';

export const ALLOWED_TOPIC = 'allow rules';
export const DENIED_TOPIC = 'deny rules';
export const KIT_RULES_TOPIC = 'rules for reads and credential files';

export const DEFAULT_CONFIG = '~/.config/todo';

/**
 * Our configuration directory, which holds the plugins' credentials. A project's settings can name only the default
 * one.
 */
export const configToDeny = ({ host, place }: Pick<SetupJob, 'host' | 'place'>): string =>
  place.project === undefined ? abbreviateHome(path.resolve(configDirectory(host)), host.userHome) : DEFAULT_CONFIG;

/** Under the home directory. */
export const SECRET_DIRECTORIES = ['.ssh', '.gnupg', '.aws', '.azure', '.kube', '.config/gcloud', '.config/gh'];
export const SECRET_FILES = ['.netrc', '.npmrc', '.pypirc', '.git-credentials', '.docker/config.json'];
/** In any directory. Samples such as .env.example stay readable. */
export const SECRET_NAMES = ['.env', '.env.local', '.env.production', '.env.development'];
