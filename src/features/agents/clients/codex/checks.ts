import type { Host } from '../../../../app/context.ts';
import { type Finding, fault, ok } from '../../../../app/finding.ts';
import { type Plan, realPath } from '../../config-files/plan.ts';
import { valueAt } from '../../config-files/settings.ts';
import type { InstalledHook } from '../../setup/hooks.ts';
import { hooksFile, type Place, placeOf } from '../../setup/places.ts';
import { codexConfig } from './profile.ts';
import { parseToml } from './writable-roots.ts';

const snakeCase = (name: string) => name.replace(/\B[A-Z]/g, '_$&').toLowerCase();

/** Codex skips a hook that has not been accepted, and says nothing. How it hashes one is its own affair. */
export function checkTrust(
  files: Plan,
  host: Host,
  place: Place,
  hooks: readonly InstalledHook[],
  subject: string,
): Finding {
  const config = codexConfig(placeOf(host, 'codex'));
  const states = valueAt(parseToml(config, files.read(config) ?? ''), 'hooks', 'state');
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
