import fs from 'node:fs';
import path from 'node:path';
import { configDirectory } from '../../app/config-directory.ts';
import type { Host } from '../../app/context.ts';
import { type Finding, fault, note, ok } from '../../app/finding.ts';
import { projectRoot } from '../../app/project.ts';
import type { Client } from '../agents/clients/index.ts';
import { Plan } from '../agents/config-files/plan.ts';
import { readSettings, valueAt } from '../agents/config-files/settings.ts';
import { commandFor, installIn } from '../agents/profile/command.ts';
import { hooksFile, setupCommand, subjectOf } from '../agents/profile/place.ts';
import type { InstalledHook, Place } from '../agents/profile/profile.ts';
import { planClient } from '../agents/setup/client.ts';
import { hookWords, installedHooks } from '../agents/setup/hooks.ts';
import { placeOf } from '../agents/setup/places.ts';
import { shortPath } from '../agents/short-path.ts';
import type { Program } from './program.ts';
import { recordsBeat } from './trial.ts';

function checkCommand(host: Host, place: Place, command: string, program: Program): Finding {
  const subject = subjectOf(place);
  const file = shortPath(host, hooksFile(place));
  const install = installIn(command);
  const rerunSetup = `Run: ${setupCommand(place)}`;
  if (command !== commandFor(hookWords(place), install))
    return fault(subject, `The hook in ${file} is out of date.`, rerunSetup);
  // A repository's settings are untrusted, so never run a program at a path that they name.
  if (install && place.project !== undefined)
    return fault(subject, `A hook in ${file} names one machine's paths, so it was not run.`, rerunSetup);
  const gone = [install?.script, install?.node].find((each) => each !== undefined && !fs.existsSync(each));
  const needsPath = !install || gone === install.script;
  const remedy = install ? rerunSetup : 'Put our todo on PATH.';
  if ((needsPath && program.kind === 'foreign') || !recordsBeat(host, place.profile, command))
    return fault(subject, `The hook in ${file} records no beat${gone ? `: ${gone} is gone` : ''}.`, remedy);
  if (gone) return note(subject, `The hook works, but only through PATH: ${gone} is gone.`, rerunSetup);
  return ok(subject, `The hook in ${file} recorded a trial beat.`);
}

/** Reports what setup would change if it ran again, for the installation that the hooks already use. */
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
  const expected = place.profile.hooks;
  const missing = expected.events.filter((event) => !hooks.some((hook) => hook.event === event));
  const offSwitch = 'offSwitch' in expected ? expected.offSwitch : undefined;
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
    ...(place.profile.trust ? [place.profile.trust.check(files, place, hooks)] : []),
    ...checkCurrent(host, place, hooks),
  ];
}

/** The agent must be able to write the store, and should not be able to read our configuration. */
export function checkAccess(files: Plan, host: Host, client: Client): Finding[] {
  const place = placeOf(host, client, projectRoot(host.cwd));
  const { checkSandbox, kitRules } = place.profile;
  const readable = note(
    client,
    `It keeps no deny rules, so its agent can read ${shortPath(host, configDirectory(host))}.`,
  );
  return [...(checkSandbox?.(files, host, place) ?? []), ...(kitRules ? [] : [readable])];
}
