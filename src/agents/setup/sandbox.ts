import path from 'node:path';
import { type Host, storeHome } from '../../app/context.ts';
import { HEAD_NAME } from '../../storage/store.ts';
import { addWritableRoot, removeWritableRoot } from './codex-roots.ts';
import type { Job, Part } from './part.ts';
import type { Place } from './places.ts';
import { realPath } from './plan.ts';

const TOPIC = 'sandbox access';
const USUAL_STORE = '.local/share/todo';
const LISTS = { claude: ['sandbox', 'filesystem', 'allowWrite'], gemini: ['tools', 'sandboxAllowedPaths'] };

export const codexConfig = ({ directory }: Place): string => path.join(directory, 'config.toml');

/** With links resolved, because a sandbox judges the directory that is really written. */
const storeDirectory = (host: Host): string => path.dirname(realPath(path.join(storeHome(host), HEAD_NAME)));

/** Gemini expands variables in its settings, and the other two a tilde. */
function usualStore({ host, place }: Job): string {
  const home = place.project === undefined ? host.userHome : place.client === 'gemini' ? '$HOME' : '~';
  return path.join(home, USUAL_STORE);
}

export const sandbox: Part = {
  add(job) {
    const { host, place, plan, settings, manifest, wasSetUp } = job;
    const store = place.project === undefined ? storeDirectory(host) : usualStore(job);
    if (place.client === 'codex') return addWritableRoot(plan, codexConfig(place), store);
    const [earlier = usualStore(job)] = manifest.take('store');
    const hasMoved = wasSetUp && earlier !== store;
    settings.include(TOPIC, LISTS[place.client], store, !wasSetUp || hasMoved);
    if (hasMoved) settings.exclude(TOPIC, LISTS[place.client], earlier);
    // JSON has no place for a mark, and --remove may run with another TODO_HOME.
    if (store !== usualStore(job)) manifest.add(`store ${store}`);
  },
  remove(job) {
    const { place, plan, settings, manifest, wasSetUp } = job;
    if (place.client === 'codex') removeWritableRoot(plan, codexConfig(place));
    else if (wasSetUp) settings.exclude(TOPIC, LISTS[place.client], manifest.take('store')[0] ?? usualStore(job));
  },
};
