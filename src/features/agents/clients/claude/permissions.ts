import { listAt } from '../../config-files/settings.ts';
import { ALLOWED_COMMANDS } from '../../permissions.generated.ts';
import {
  ALLOWED_TOPIC,
  configToDeny,
  DEFAULT_CONFIG,
  DENIED_TOPIC,
  KIT_RULES_TOPIC,
  SECRET_DIRECTORIES,
  SECRET_FILES,
  SECRET_NAMES,
} from '../../profile/permissions.ts';
import type { SetupPart } from '../../profile/profile.ts';

const ALLOW_LIST = ['permissions', 'allow'];
const DENY_LIST = ['permissions', 'deny'];
const ALLOW_RULES = ALLOWED_COMMANDS.map((command) => `Bash(${command} *)`);

/** An absolute path needs two leading slashes: one would make it relative to the settings file. */
const denyRules = (directory: string) =>
  ['Read', 'Edit'].map((tool) => `${tool}(${directory.replace(/^\//, '//')}/**)`);

export const claudePermissions: SetupPart = {
  add(job) {
    const { place, plan, settings, manifest, wasSetUp } = job;
    for (const rule of ALLOW_RULES) settings.include(ALLOWED_TOPIC, ALLOW_LIST, rule, !wasSetUp);
    const config = configToDeny(job);
    for (const rule of denyRules(config)) settings.include(DENIED_TOPIC, DENY_LIST, rule, !wasSetUp);
    if (config !== DEFAULT_CONFIG) manifest.add(`config ${config}`);
    if (place.project !== undefined && !wasSetUp)
      plan.notes.push("Claude heeds a project's allow rules only once its directory is trusted.");
  },
  remove({ settings, manifest, wasSetUp }) {
    if (!wasSetUp) return;
    for (const rule of [DEFAULT_CONFIG, ...manifest.take('config')].flatMap(denyRules).toReversed())
      settings.exclude(DENIED_TOPIC, DENY_LIST, rule);
    for (const rule of ALLOW_RULES.toReversed()) settings.exclude(ALLOWED_TOPIC, ALLOW_LIST, rule);
  },
};

const KIT_RULES = [
  ...['Read', 'Grep', 'Glob'].map((rule) => ({ list: ALLOW_LIST, rule })),
  ...[
    ...SECRET_DIRECTORIES.map((name) => `~/${name}/**`),
    ...SECRET_FILES.map((name) => `~/${name}`),
    ...SECRET_NAMES.map((name) => `//**/${name}`),
  ].map((pattern) => ({ list: DENY_LIST, rule: `Read(${pattern})` })),
];

/** The person may already have some of these rules, so the manifest records which ones we added. */
export const claudeKitRules: SetupPart = {
  add({ settings, manifest }) {
    for (const { list, rule } of KIT_RULES) {
      if (listAt(settings.values, ...list).includes(rule)) continue;
      settings.add(KIT_RULES_TOPIC, list, rule);
      manifest.add(`added ${rule}`);
    }
  },
  remove({ settings, manifest }) {
    const added = manifest.take('added');
    for (const { list, rule } of KIT_RULES.toReversed())
      if (added.includes(rule)) settings.exclude(KIT_RULES_TOPIC, list, rule);
  },
};
