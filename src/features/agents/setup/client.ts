import type { Host } from '../../../app/context.ts';
import { statusLine } from '../clients/claude/status-line.ts';
import { Manifest } from '../config-files/manifest.ts';
import { addOwnFiles, removeOwnFiles } from '../config-files/own-file.ts';
import type { Plan } from '../config-files/plan.ts';
import { Settings } from '../config-files/settings.ts';
import type { Install } from '../profile/command.ts';
import { PROFILES } from '../profiles/profiles.ts';
import { hooksPart, installedHooks } from './hooks.ts';
import { kit } from './kit.ts';
import type { Job, Part } from './part.ts';
import { hooksFile, type Place } from './places.ts';
import { addRules, removeRules } from './rules.ts';

const rules: Part = {
  add: ({ plan, host, place }) => addRules(plan, host, place),
  remove: ({ plan, host, place }) => removeRules(plan, host, place),
};

const handoff: Part = {
  add: ({ plan, place }) => addOwnFiles(plan, place.directory, 'handoff command', PROFILES[place.client].handoff),
  remove: ({ plan, place }) => removeOwnFiles(plan, place.directory, 'handoff command', PROFILES[place.client].handoff),
};

function partsFor({ client }: Place): Part[] {
  const { permissions, sandbox } = PROFILES[client];
  return [hooksPart, statusLine, permissions, sandbox, rules, handoff].filter((part) => part !== undefined);
}

function jobFor(plan: Plan, host: Host, place: Place, install?: Install): Job {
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
