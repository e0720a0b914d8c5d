import type { Host } from '../../../app/context.ts';
import { Manifest } from '../config-files/manifest.ts';
import { addOwnFiles, removeOwnFiles } from '../config-files/own-file.ts';
import type { Plan } from '../config-files/plan.ts';
import { Settings } from '../config-files/settings.ts';
import type { Install } from '../profile/command.ts';
import { hooksFile } from '../profile/place.ts';
import type { Place, SetupJob, SetupPart } from '../profile/profile.ts';
import { hooksPart, installedHooks } from './hooks.ts';
import { kit } from './kit.ts';
import { addRules, removeRules } from './rules.ts';

const rules: SetupPart = {
  add: ({ plan, host, place }) => addRules(plan, host, place),
  remove: ({ plan, host, place }) => removeRules(plan, host, place),
};

const handoff: SetupPart = {
  add: ({ plan, place }) => addOwnFiles(plan, place.directory, 'handoff command', place.profile.handoff),
  remove: ({ plan, place }) => removeOwnFiles(plan, place.directory, 'handoff command', place.profile.handoff),
};

const partsFor = ({ profile }: Place): SetupPart[] => [hooksPart, ...profile.parts, rules, handoff];

function jobFor(plan: Plan, host: Host, place: Place, install?: Install): SetupJob {
  const manifest = new Manifest(plan, place.directory);
  const settings = new Settings(plan, manifest, hooksFile(place));
  const wasSetUp = installedHooks(plan, place).length > 0;
  return { host, place, plan, manifest, settings, install, wasSetUp };
}

export function planClient(plan: Plan, host: Host, place: Place, install: Install, withKit: boolean): void {
  const job = jobFor(plan, host, place, place.project === undefined ? install : undefined);
  // The kit comes first, because it decides which file the rules go to.
  for (const part of [...(withKit ? [kit] : []), ...partsFor(place)]) part.add(job);
  job.manifest.save();
}

export function planClientRemoval(plan: Plan, host: Host, place: Place): void {
  const job = jobFor(plan, host, place);
  for (const part of [kit, ...partsFor(place).toReversed()]) part.remove(job);
  job.manifest.clear();
  job.manifest.save();
}
