import path from 'node:path';
import { type Host, storeHome } from '../../../app/context.ts';
import { HEAD_NAME } from '../../../store/directory.ts';
import { realPath } from '../config-files/plan.ts';
import type { SetupJob, SetupPart } from './profile.ts';

const TOPIC = 'sandbox access';
const DEFAULT_STORE = '.local/share/todo';

/** Resolves links, because a sandbox checks the real path. */
const storeDirectory = (host: Host): string => path.dirname(realPath(path.join(storeHome(host), HEAD_NAME)));

const usualStore = ({ host, place }: SetupJob, home: string): string =>
  path.join(place.project === undefined ? host.userHome : home, DEFAULT_STORE);

/** A project's settings must work for everyone, so they use `home`: the client's notation for the home directory. */
export const storeToAllow = (job: SetupJob, home: string): string =>
  job.place.project === undefined ? storeDirectory(job.host) : usualStore(job, home);

/** For a client whose JSON settings have a list of writable directories at `keys`. */
export const sandboxList = (keys: string[], home: string): SetupPart => ({
  add(job) {
    const { settings, manifest, wasSetUp } = job;
    const store = storeToAllow(job, home);
    const [earlier = usualStore(job, home)] = manifest.take('store');
    const hasMoved = wasSetUp && earlier !== store;
    settings.include(TOPIC, keys, store, !wasSetUp || hasMoved);
    if (hasMoved) settings.exclude(TOPIC, keys, earlier);
    // Record the path: JSON has no comments to mark it with, and --remove may run with another TODO_HOME.
    if (store !== usualStore(job, home)) manifest.add(`store ${store}`);
  },
  remove(job) {
    if (job.wasSetUp) job.settings.exclude(TOPIC, keys, job.manifest.take('store')[0] ?? usualStore(job, home));
  },
});
