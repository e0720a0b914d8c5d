import fs from 'node:fs';
import path from 'node:path';
import type { Host } from '../../../../app/context.ts';
import { bestEffort } from '../../../../base/system/errors.ts';
import { OWN_MARK } from '../../config-files/own-file.ts';
import { ALLOWED_COMMANDS, ASKED_COMMANDS } from '../../permissions.generated.ts';
import { SECRET_DIRECTORIES, SECRET_FILES, SECRET_NAMES } from '../../profile/permissions.ts';

// opencode has no command hooks, so setup installs a copy of plugin.ts. The plugin also carries our permission rules,
// so the person's configuration file is never edited.

/** For each tool, the decision (allow, ask or deny) for each pattern. */
export type Rules = Record<string, Record<string, string>>;

const withDecision = (patterns: readonly string[], decision: string) =>
  Object.fromEntries(patterns.map((pattern) => [pattern, decision]));

function denyRules(patterns: readonly string[]): Rules {
  const denied = withDecision(patterns, 'deny');
  return { read: denied, edit: denied, external_directory: denied };
}

const copyOfPlugin = ({ programs }: Host, mark: string, command: string | null, rules: Rules) =>
  [
    `// ${mark}`,
    `const COMMAND = ${JSON.stringify(command)};`,
    `const RULES = ${JSON.stringify(rules, null, 2)};`,
    fs.readFileSync(path.join(programs, 'todo-opencode.mjs'), 'utf8'),
  ].join('\n');

export function pluginText(host: Host, command: string, configDirectory: string): string {
  const secret = `*${configDirectory.replace(/^~?\//, '')}`;
  const anyOf = (commands: readonly string[]) => commands.map((each) => `${each} *`);
  const bash = {
    ...withDecision([...anyOf(ALLOWED_COMMANDS), 'todo handoff'], 'allow'),
    ...withDecision(anyOf(ASKED_COMMANDS), 'ask'),
    ...withDecision([`${secret}*`], 'deny'),
  };
  const mark = 'Written by todo setup, which replaces this file each time that it runs.';
  return copyOfPlugin(host, mark, command, { bash, ...denyRules([`${secret}/*`]) });
}

export function commandIn(text: string): unknown {
  return bestEffort(() => JSON.parse(/^const COMMAND = (".*");\r?$/m.exec(text)?.[1] ?? ''));
}

const SECRETS = [
  ...SECRET_DIRECTORIES.map((name) => `*${name}/*`),
  ...[...SECRET_FILES, ...SECRET_NAMES].map((name) => `*${name}`),
];

export const kitPluginText = (host: Host): string => copyOfPlugin(host, OWN_MARK, null, denyRules(SECRETS));
