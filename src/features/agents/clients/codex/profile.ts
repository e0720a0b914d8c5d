import path from 'node:path';
import { addOwnFiles, commentedFile, type OwnFile, removeOwnFiles } from '../../config-files/own-file.ts';
import { valueAt } from '../../config-files/settings.ts';
import { ALLOWED_COMMANDS, ASKED_COMMANDS } from '../../permissions.generated.ts';
import type { AddOnSources, AuditSearch } from '../../profile/audit.ts';
import { COMMON_PLUGIN_FORMAT } from '../../profile/audit.ts';
import { looseYaml } from '../../profile/front-matter.ts';
import { handoffSkill } from '../../profile/handoff.ts';
import { ALLOWED_TOPIC } from '../../profile/permissions.ts';
import type { Profile, SetupPart } from '../../profile/profile.ts';
import { storeToAllow } from '../../profile/sandbox.ts';
import {
  existingFiles,
  joinAll,
  parseIfPossible,
  pathsIn,
  projectDirectories,
  readIfPossible,
} from '../../profile/search.ts';
import type { SubAgent } from '../../profile/sub-agents.ts';
import { checkCodexSandbox, checkTrust } from './checks.ts';
import { codexHistory, codexTranscript } from './logs.ts';
import { codexUsage } from './usage.ts';
import { addWritableRoot, configFile, removeWritableRoot } from './writable-roots.ts';

const rule = (decision: string) => (command: string) =>
  `prefix_rule(pattern = ["${command.replaceAll(' ', '", "')}"], decision = "${decision}")`;

const RULES_FILE: OwnFile = {
  name: 'rules/todo-tui.rules',
  text: commentedFile(...ALLOWED_COMMANDS.map(rule('allow')), ...ASKED_COMMANDS.map(rule('prompt'))),
};

const permissions: SetupPart = {
  add: ({ plan, place }) => addOwnFiles(plan, place.directory, ALLOWED_TOPIC, [RULES_FILE]),
  remove: ({ plan, place }) => removeOwnFiles(plan, place.directory, ALLOWED_TOPIC, [RULES_FILE]),
};

const sandbox: SetupPart = {
  add: (job) => addWritableRoot(job.plan, configFile(job.place.directory), storeToAllow(job, '~')),
  remove: ({ plan, place }) => removeWritableRoot(plan, configFile(place.directory)),
};

const OVERRIDE = 'AGENTS.override.md';

/** Codex has no model aliases, so these need updating when a model is retired. */
const MODELS = { small: 'gpt-6-luna', middle: 'gpt-6.2-sol' };

function subAgentFile({ name, description, size, may, prompt }: SubAgent): OwnFile {
  const fields = {
    name,
    description,
    model: MODELS[size],
    ...(may.includes('run') ? {} : { sandbox_mode: 'read-only' }),
  };
  const lines = Object.entries(fields).map(([key, value]) => `${key} = "${value}"`);
  return { name: `agents/${name}.toml`, text: commentedFile(...lines, `developer_instructions = '''\n${prompt}\n'''`) };
}

function sources({ userDirectory, projectDirectory }: AuditSearch): AddOnSources {
  const listed = valueAt(parseIfPossible(configFile(userDirectory)), 'plugins');
  const plugins = Object.keys(listed ?? {})
    .filter((name) => valueAt(listed, name, 'enabled') !== false)
    .flatMap((name) => pathsIn(path.join(userDirectory, 'plugins/cache', ...name.split('@').reverse())).slice(-1));
  return {
    settings: joinAll([userDirectory, projectDirectory], 'hooks.json', 'config.toml'),
    serverKeys: [['mcp_servers']],
    plugins,
  };
}

export const codexProfile: Profile = {
  directoryFromEnv: (env) => env.CODEX_HOME,
  hooks: {
    file: 'hooks.json',
    events: [
      'SessionStart',
      'UserPromptSubmit',
      'PostToolUse',
      'PermissionRequest',
      'Stop',
      'SessionEnd',
      'Interrupt',
      'SubagentStart',
      'SubagentStop',
    ],
    asyncEvents: ['PostToolUse'],
    label: { statusMessage: 'todo-tui' },
    promptEvent: 'UserPromptSubmit',
    // Codex allows some events at most three seconds.
    timeout: 3,
    offSwitch: { key: 'disableAllHooks', value: true },
  },
  parts: [permissions, sandbox],
  rulesName: 'AGENTS.md',
  rulesNames: ({ isProject, read }) => [!isProject && read(OVERRIDE)?.trim() ? OVERRIDE : 'AGENTS.md', 'AGENTS.md'],
  handoff: [
    handoffSkill(),
    { name: 'skills/handoff/agents/openai.yaml', text: commentedFile('policy:', '  allow_implicit_invocation: false') },
  ],
  subAgentFile,
  trust: {
    step: 'Codex runs no hook until you trust it: start codex and accept ours in its review dialog.',
    check: checkTrust,
  },
  checkSandbox: checkCodexSandbox,
  launch: {
    // The shared daemon gives hooks the environment of whichever launch started it, and they would miss ours.
    start: (prompt) => ['--no-daemon', '--', prompt],
    resume: (session) => ['resume', '--no-daemon', session],
    worktree: () => ['--worktree'],
  },
  usage: codexUsage,
  audit: {
    instructionFiles: ({ host, userDirectory: directory }) =>
      [directory, ...projectDirectories(host)].flatMap(
        (each) => existingFiles([each], [OVERRIDE, 'AGENTS.md']).find((file) => readIfPossible(file)?.trim()) ?? [],
      ),
    readsSharedSkills: true,
    isSkillHidden(file) {
      const settings = looseYaml(readIfPossible(path.join(file, '../agents/openai.yaml')) ?? '');
      return valueAt(settings, 'policy', 'allow_implicit_invocation') === false;
    },
    subAgentExtension: '.toml',
    whyNotAgentsMd: `${OVERRIDE} takes its place`,
    sources,
    plugin: COMMON_PLUGIN_FORMAT,
  },
  transcript: codexTranscript,
  history: codexHistory,
};
