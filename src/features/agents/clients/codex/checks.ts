import type { Host } from '../../../../app/context.ts';
import { storeHome } from '../../../../app/context.ts';
import { type Finding, fault, ok } from '../../../../app/finding.ts';
import { type Plan, realPath } from '../../config-files/plan.ts';
import { valueAt } from '../../config-files/settings.ts';
import { parseToml } from '../../config-files/toml.ts';
import { hooksFile, subjectOf } from '../../profile/place.ts';
import type { InstalledHook, Place } from '../../profile/profile.ts';
import { configFile, permissionProfile, profileRemedy } from './writable-roots.ts';

const snakeCase = (name: string) => name.replace(/\B[A-Z]/g, '_$&').toLowerCase();

/**
 * Codex silently skips hooks that the person has not accepted. This checks that a hash is recorded, not that it is
 * current: the hashing is private to Codex.
 */
export function checkTrust(plan: Plan, place: Place, hooks: readonly InstalledHook[]): Finding {
  const [config, subject] = [configFile(place.userDirectory), subjectOf(place)];
  const states = valueAt(parseToml(config, plan.read(config) ?? ''), 'hooks', 'state');
  const names = [
    hooksFile(place),
    hooksFile({ ...place, directory: realPath(place.directory) }),
    realPath(hooksFile(place)),
  ];
  const isTrusted = ({ event, group, index }: InstalledHook) =>
    names
      .map((name) => valueAt(states, `${name}:${snakeCase(event)}:${group}:${index}`))
      .some((state) => valueAt(state, 'trusted_hash') !== undefined && valueAt(state, 'enabled') !== false);
  const off = hooks.filter((hook) => !isTrusted(hook)).length;
  if (off === 0) return ok(subject, 'Codex has its trust in the hooks on record; it asks again if they change.');
  return fault(
    subject,
    `Codex will skip ${off} of the ${hooks.length} hooks: they are not trusted, or are turned off.`,
    'Start codex and accept them in its review dialog.',
  );
}

export function checkCodexSandbox(plan: Plan, host: Host, place: Place): Finding[] {
  const file = configFile(place.userDirectory);
  const values = parseToml(file, plan.read(file) ?? '');
  const [profile, store] = [permissionProfile(values), storeHome(host)];
  if (!profile) return [];
  const clash = fault(
    'codex',
    'Both default_permissions and sandbox_workspace_write are set, and Codex takes only one.',
    `Run todo setup codex, and take what is left of sandbox_workspace_write out of ${file}.`,
  );
  const closed = fault(
    'codex',
    `Its permission profile "${profile.name}" keeps the agent from writing the store.`,
    profileRemedy(profile.name, store, file),
  );
  return [...(valueAt(values, 'sandbox_workspace_write') ? [clash] : []), ...(profile.writes(store) ? [] : [closed])];
}
