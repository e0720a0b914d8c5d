import { ALLOWED_COMMANDS, ASKED_COMMANDS } from './allowed.ts';
import { addOwnFiles, commentedFile, type OwnFile, removeOwnFiles } from './own-file.ts';
import type { Part } from './part.ts';

const TOPIC = 'allow rules';

const CLAUDE_LIST = ['permissions', 'allow'];
const CLAUDE_RULES = ALLOWED_COMMANDS.map((command) => `Bash(${command} *)`);

const codexRule = (decision: string) => (command: string) =>
  `prefix_rule(pattern = ["${command.replaceAll(' ', '", "')}"], decision = "${decision}")`;

const FILES: Record<'codex' | 'gemini', OwnFile> = {
  codex: {
    name: 'rules/todo-tui.rules',
    text: commentedFile(...ALLOWED_COMMANDS.map(codexRule('allow')), ...ASKED_COMMANDS.map(codexRule('prompt'))),
  },
  gemini: {
    name: 'policies/todo-tui.toml',
    text: commentedFile(
      '[[rule]]',
      'toolName = "run_shell_command"',
      'commandPrefix = [',
      ...ALLOWED_COMMANDS.map((command) => `  "${command}",`),
      ']',
      'decision = "allow"',
      'priority = 100',
    ),
  },
};

export const permissions: Part = {
  add({ place: { client, directory, project }, plan, settings, wasSetUp }) {
    if (client === 'claude') for (const rule of CLAUDE_RULES) settings.include(TOPIC, CLAUDE_LIST, rule, !wasSetUp);
    else if (client === 'gemini' && project !== undefined)
      plan.notes.push('Gemini takes no allow rules from a project. Each person gets them with: todo setup gemini');
    else addOwnFiles(plan, directory, TOPIC, [FILES[client]]);
    if (client === 'claude' && project !== undefined && !wasSetUp)
      plan.notes.push("Claude heeds a project's allow rules only once its directory is trusted.");
  },
  remove({ place: { client, directory }, plan, settings, wasSetUp }) {
    if (client !== 'claude') removeOwnFiles(plan, directory, TOPIC, [FILES[client]]);
    else if (wasSetUp) for (const rule of CLAUDE_RULES.toReversed()) settings.exclude(TOPIC, CLAUDE_LIST, rule);
  },
};
