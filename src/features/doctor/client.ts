import fs from 'node:fs';
import path from 'node:path';
import type { Host } from '../../app/context.ts';
import { type Finding, fault, note, ok } from '../../app/finding.ts';
import { checkTrust } from '../agents/clients/codex/checks.ts';
import { Plan } from '../agents/config-files/plan.ts';
import { readSettings, valueAt } from '../agents/config-files/settings.ts';
import { installIn } from '../agents/profile/command.ts';
import { PROFILES } from '../agents/profiles/profiles.ts';
import { planClient } from '../agents/setup/client.ts';
import { type InstalledHook, installedHooks } from '../agents/setup/hooks.ts';
import { hooksFile, type Place, setupCommand } from '../agents/setup/places.ts';
import { shortPath } from '../agents/short-path.ts';
import type { Program } from './program.ts';
import { beatLands } from './trial.ts';

export const subjectOf = ({ client, project }: Place): string =>
  project === undefined ? client : `${client} (project)`;

function checkCommand(host: Host, place: Place, command: string, program: Program): Finding {
  const subject = subjectOf(place);
  const file = shortPath(host, hooksFile(place));
  const install = installIn(command);
  const again = `Run: ${setupCommand(place)}`;
  // Anyone can have written a repository's settings.
  if (install && place.project !== undefined)
    return fault(subject, `A hook in ${file} names one machine's paths, so it was not run.`, again);
  const gone = [install?.script, install?.node].find((each) => each !== undefined && !fs.existsSync(each));
  const needsPath = !install || gone === install.script;
  const remedy = install ? again : 'Put our todo on PATH.';
  if ((needsPath && program.kind === 'foreign') || !beatLands(host, place.client, command))
    return fault(subject, `The hook in ${file} records no beat${gone ? `: ${gone} is gone` : ''}.`, remedy);
  if (gone) return note(subject, `The hook works, but only through PATH: ${gone} is gone.`, again);
  return ok(subject, `The hook in ${file} recorded a trial beat.`);
}

/** What setup would do now, with the installation that the hooks already name. */
function checkCurrent(host: Host, place: Place, hooks: readonly InstalledHook[]): Finding[] {
  const plan = new Plan();
  const install = installIn(hooks[0]?.command ?? '') ?? {
    node: host.node,
    script: path.join(host.programs, 'todo.cjs'),
  };
  planClient(plan, host, place, install, false);
  const topics = [...new Set(plan.changes.flatMap((change) => change.topics))];
  if (topics.length === 0) return [];
  return [note(subjectOf(place), `Setup would add or renew: ${topics.join(', ')}.`, `Run: ${setupCommand(place)}`)];
}

export function checkHooks(files: Plan, host: Host, place: Place, program: Program): Finding[] {
  const subject = subjectOf(place);
  const hooks = installedHooks(files, place);
  if (hooks.length === 0) return [];
  const profile = PROFILES[place.client].hooks;
  const missing = profile.events.filter((event) => !hooks.some((hook) => hook.event === event));
  const offSwitch = 'offSwitch' in profile ? profile.offSwitch : undefined;
  const isOff =
    offSwitch && valueAt(readSettings(files, hooksFile(place)), ...offSwitch.key.split('.')) === offSwitch.value;
  return [
    ...[...new Set(hooks.map(({ command }) => command))].map((command) => checkCommand(host, place, command, program)),
    ...(missing.length > 0
      ? [fault(subject, `There is no hook for ${missing.join(', ')}.`, `Run: ${setupCommand(place)}`)]
      : []),
    ...(isOff
      ? [fault(subject, 'All hooks are turned off.', `Take ${offSwitch.key} out of ${hooksFile(place)}.`)]
      : []),
    ...(place.client === 'codex' ? [checkTrust(files, host, place, hooks, subject)] : []),
    ...checkCurrent(host, place, hooks),
  ];
}
