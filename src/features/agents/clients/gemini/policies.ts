import { addOwnFiles, commentedFile, type OwnFile, removeOwnFiles } from '../../config-files/own-file.ts';
import { ALLOWED_COMMANDS } from '../../permissions.generated.ts';
import {
  ALLOWED_TOPIC,
  configToDeny,
  DENIED_TOPIC,
  KIT_RULES_TOPIC,
  SECRET_DIRECTORIES,
  SECRET_FILES,
  SECRET_NAMES,
} from '../../profile/permissions.ts';
import type { SetupPart } from '../../profile/profile.ts';

const rule = (decision: 'allow' | 'deny', ...lines: string[]) => [
  '[[rule]]',
  ...lines,
  `decision = "${decision}"`,
  `priority = ${decision === 'allow' ? 100 : 200}`,
];

const SHELL = 'toolName = "run_shell_command"';

/** Gemini matches `commandRegex` against the call's arguments as JSON, so a closing quote marks the command's end. */
const ALLOWED: OwnFile = {
  name: 'policies/todo-tui.toml',
  text: commentedFile(
    ...rule('allow', SHELL, 'commandPrefix = [', ...ALLOWED_COMMANDS.map((command) => `  "${command}",`), ']'),
    ...rule('allow', SHELL, String.raw`commandRegex = 'todo handoff --session [\w-]+"'`),
  ),
};

const escapeRegex = (text: string) => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');

function denyRules(names: readonly string[]): string[] {
  const pattern = String.raw`"(command|file_path|dir_path|include)":[^,]*(${names.map(escapeRegex).join('|')})[^\w.-]`;
  return rule('deny', 'toolName = "*"', `argsPattern = ${JSON.stringify(pattern)}`);
}

const denied = (config: string): OwnFile => ({
  name: 'policies/todo-tui-deny.toml',
  text: commentedFile(...denyRules([config.replace(/^~\//, '')])),
});

export const geminiPermissions: SetupPart = {
  add(job) {
    const { plan, place } = job;
    if (place.project !== undefined) {
      plan.notes.push('Gemini takes no allow rules from a project. Each person gets them with: todo setup gemini');
      return;
    }
    addOwnFiles(plan, place.directory, ALLOWED_TOPIC, [ALLOWED]);
    addOwnFiles(plan, place.directory, DENIED_TOPIC, [denied(configToDeny(job))]);
  },
  remove({ plan, place }) {
    removeOwnFiles(plan, place.directory, ALLOWED_TOPIC, [ALLOWED]);
    removeOwnFiles(plan, place.directory, DENIED_TOPIC, [denied('')]);
  },
};

const KIT: OwnFile = {
  name: 'policies/todo-tui-kit.toml',
  text: commentedFile(
    ...rule('allow', 'toolName = ["read_file", "read_many_files", "list_directory", "glob", "grep_search"]'),
    ...denyRules([...SECRET_DIRECTORIES, ...SECRET_FILES, ...SECRET_NAMES]),
  ),
};

export const geminiKitRules: SetupPart = {
  add: ({ plan, place }) => addOwnFiles(plan, place.directory, KIT_RULES_TOPIC, [KIT]),
  remove: ({ plan, place }) => removeOwnFiles(plan, place.directory, KIT_RULES_TOPIC, [KIT]),
};
