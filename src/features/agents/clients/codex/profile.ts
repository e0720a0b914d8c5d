import path from 'node:path';
import { projectDirectories, textAt, within } from '../../audit/load.ts';
import { addOwnFiles, commentedFile, type OwnFile, removeOwnFiles } from '../../config-files/own-file.ts';
import { valueAt } from '../../config-files/settings.ts';
import { ALLOWED_COMMANDS, ASKED_COMMANDS } from '../../permissions.generated.ts';
import { looseYaml } from '../../profile/front-matter.ts';
import { handoffSkill } from '../../profile/handoff.ts';
import type { Profile } from '../../profile/profile.ts';
import { storeToAllow } from '../../profile/sandbox.ts';
import type { SubAgent } from '../../profile/sub-agents.ts';
import { ALLOWED_TOPIC } from '../../setup/allowed.ts';
import type { Place } from '../../setup/places.ts';
import { addWritableRoot, removeWritableRoot } from './writable-roots.ts';

export const codexConfig = ({ directory }: Place): string => path.join(directory, 'config.toml');

const rule = (decision: string) => (command: string) =>
  `prefix_rule(pattern = ["${command.replaceAll(' ', '", "')}"], decision = "${decision}")`;

const RULES_FILE: OwnFile = {
  name: 'rules/todo-tui.rules',
  text: commentedFile(...ALLOWED_COMMANDS.map(rule('allow')), ...ASKED_COMMANDS.map(rule('prompt'))),
};

const OVERRIDE = 'AGENTS.override.md';

/** Codex has no aliases that would outlive a model. */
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

export const codex: Profile = {
  movedDirectory: (env) => env.CODEX_HOME,
  hooks: {
    file: 'hooks.json',
    events: 'SessionStart UserPromptSubmit PostToolUse PermissionRequest Stop SessionEnd Interrupt'.split(' '),
    laterEvents: ['SubagentStart', 'SubagentStop'],
    asyncEvents: ['PostToolUse'],
    label: { statusMessage: 'todo-tui' },
    promptEvent: 'UserPromptSubmit',
    // It gives some events three seconds at most.
    timeout: 3,
    offSwitch: { key: 'disableAllHooks', value: true },
  },
  permissions: {
    add: ({ plan, place }) => addOwnFiles(plan, place.directory, ALLOWED_TOPIC, [RULES_FILE]),
    remove: ({ plan, place }) => removeOwnFiles(plan, place.directory, ALLOWED_TOPIC, [RULES_FILE]),
  },
  sandbox: {
    add: (job) => addWritableRoot(job.plan, codexConfig(job.place), storeToAllow(job, '~')),
    remove: ({ plan, place }) => removeWritableRoot(plan, codexConfig(place)),
  },
  rulesName: 'AGENTS.md',
  rulesNames: ({ isProject, read }) => [!isProject && read(OVERRIDE)?.trim() ? OVERRIDE : 'AGENTS.md', 'AGENTS.md'],
  handoff: [
    handoffSkill(),
    { name: 'skills/handoff/agents/openai.yaml', text: commentedFile('policy:', '  allow_implicit_invocation: false') },
  ],
  subAgentFile,
  audit: {
    instructionFiles: ({ host, directory }) =>
      [directory, ...projectDirectories(host)].flatMap(
        (each) => within([each], [OVERRIDE, 'AGENTS.md']).find((file) => textAt(file)?.trim()) ?? [],
      ),
    followsImports: false,
    readsSharedSkills: true,
    isSkillHidden(file) {
      const settings = looseYaml(textAt(path.join(file, '../agents/openai.yaml')) ?? '');
      return valueAt(settings, 'policy', 'allow_implicit_invocation') === false;
    },
    subAgentExtension: '.toml',
    whyNotAgentsMd: `${OVERRIDE} takes its place`,
  },
};
